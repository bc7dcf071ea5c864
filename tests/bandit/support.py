import numpy as np
import pytest
from hypothesis import strategies as st

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.batch import Batch
from slotgame.bandit.halls import HALLS
from slotgame.bandit.hashing import run_seeds
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape

CLASSIC, JACKPOT, PACHISLOT = HALLS["classic"], HALLS["jackpot"], HALLS["pachislot"]
NORMAL = HALLS["normal"]

every_hall = pytest.mark.parametrize("hall", HALLS.values(), ids=HALLS)
every_agent = pytest.mark.parametrize("agent", AGENTS.values(), ids=AGENTS)


def game_length(hall):
    """The pulls of a hall's default game, or of a shorter one that is quick to test."""
    return min(hall.pulls, 100)


def dealt(hall, games, machines=5, seed=1, means=None):
    return Tape(hall, machines, run_seeds(seed, range(games)), means)


def play(agent, tape, pulls):
    """The finished batch, and the (pulls, games) machines that it pulled."""
    batch = Batch(agent, tape, pulls)
    return batch, np.array([batch.step() for _ in range(pulls)]) // len(tape.seeds)


def means_after(tape, pulls):
    return tape.true_means.at(np.array([pulls]))[0]


def one_game(tally, game):
    return Tally(tally.pulls[:, game, None], tally.sums[:, :, game, None])


def assert_mean(samples, expected, rounding=0.0):
    """Along the last axis, within four standard errors."""
    samples = np.asarray(samples, np.float64)
    se = samples.std(axis=-1, ddof=1) / np.sqrt(samples.shape[-1])
    np.testing.assert_array_less(abs(samples.mean(axis=-1) - expected), 4 * se + rounding + 1e-12)


def up_to(most):
    """Small numbers as often as huge ones."""
    return st.integers(0, len(str(most))).flatmap(lambda size: st.integers(0, min(10**size, most)))


@st.composite
def records(draw, most_coins):
    pulls = max(draw(up_to(10**9)), 1)
    coins = draw(up_to(pulls * most_coins))
    return draw(st.sampled_from([coins, pulls * most_coins - coins])), pulls


# A hall, and any (coins, pulls) records that it accepts.
tables = st.one_of(
    st.tuples(st.just(hall), st.lists(records(most_coins), min_size=2, max_size=6))
    for hall, most_coins in (("classic", 1), ("jackpot", 10**6))
)

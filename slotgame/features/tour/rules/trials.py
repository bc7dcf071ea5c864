"""How a strategy does over many games, all on the same tapes."""

from functools import cache
from typing import NamedTuple

import numpy as np

from slotgame.bandit.agents import AGENTS, Agent, ucb_agent
from slotgame.bandit.batch import Batch
from slotgame.bandit.halls import Hall
from slotgame.bandit.hashing import run_seeds
from slotgame.bandit.tape import Tape

GAMES, MACHINES = 1_000, 5
LONG_GAME, SHORT_GAME = 500, 30  # pulls
VARIANCES = (0, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8)
_SEED = 1


class Trial(NamedTuple):
    regret: float  # the mean over the games
    misled: int  # games in which the machine pulled most was not the best


@cache
def _trial(hall: Hall, name: str, variance: float | None, pulls: int) -> Trial:
    agent: Agent = AGENTS[name] if variance is None else ucb_agent(variance)
    batch = Batch(agent, Tape(hall, MACHINES, run_seeds(_SEED, range(GAMES))), pulls)
    for _ in range(pulls):
        batch.step()
    favourites = batch.own_pulls.argmax(axis=0)
    misled = np.count_nonzero(batch.tape.gaps[favourites, np.arange(GAMES)])
    return Trial(float(batch.regrets.mean()), int(misled))


def long_games(hall: Hall, variance: float | None) -> Trial:
    """Play UCB with a constant V, or with the advisor's own V_i if that is None."""
    return _trial(hall, "ucb", variance, LONG_GAME)


def short_games(hall: Hall, agent: str) -> Trial:
    return _trial(hall, agent, None, SHORT_GAME)


def least_regret_v(hall: Hall) -> float:
    """Return the one of `VARIANCES` that has the least regret."""
    return min(VARIANCES, key=lambda variance: long_games(hall, variance).regret)

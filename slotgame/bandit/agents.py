"""The strategies. Each maps what a player may know to a score a machine; the highest is pulled.

The same function plays one live game and thousands of simulated ones.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property, partial

import numpy as np

from slotgame.bandit.arrays import Bools, Floats, Ints
from slotgame.bandit.gittins import gittins_index
from slotgame.bandit.halls import Hall
from slotgame.bandit.tally import Tally

DEFAULT_EPSILON = 0.1
_WALK_SDS, _WALK_FADE = 1.2, 0.7  # tuned, for `gittins` among machines that move


@dataclass
class Situation:
    """This is all that an agent may know about a batch of games."""

    hall: Hall
    tally: Tally
    left: Ints | int  # pulls, this one included
    horizon: int  # pulls in the whole game
    rng_seeds: Sequence[int] = (0,)  # one for each game
    memory: Memory | None = None
    as_typed: Ints | None = None  # each place's cell, if the machines are not in the order typed

    @cached_property
    def rng(self) -> np.random.Generator:
        """One generator serves the whole batch."""
        return np.random.default_rng(self.rng_seeds[0])


class Memory(ABC):
    """An agent that needs more than the tally keeps it in one of these, made for each batch."""

    # The figures behind its latest choice, as (machines, games), if it has any to show.
    own_scores: Floats | None = None

    @abstractmethod
    def scores(self, now: Situation) -> Floats:
        """Score each machine in each game."""

    @abstractmethod
    def observe(self, cells: Ints, coins: Floats) -> None:
        """Learn which cell each game pulled, and what it paid."""


def from_memory(now: Situation) -> Floats:
    """This is the `score` of every agent that has a memory."""
    assert now.memory, "an agent with a memory can be asked only by its batch"
    return now.memory.scores(now)


def payout_variance(hall: Hall, tally: Tally, constant: float | None) -> Floats | float:
    """Return V_i by the hall's own rule, unless a constant is asked for."""
    return hall.variance(tally) if constant is None else constant * hall.variance_unit


def ucb_index(mean: Floats, noise: Floats, total: Floats, variance: Floats | float) -> Floats:
    """Return m_i + sqrt(V_i / n_i * ln n): the mean so far, plus the benefit of the doubt.

    `noise` is 1 / sqrt(n_i), and `total` is n.
    """
    index: Floats = np.sqrt(variance * np.log(total)) * noise
    index += mean  # in place, since this is the simulator's busiest line
    return index


def ucb_of(hall: Hall, tally: Tally, variance: float | None) -> Floats:
    return ucb_index(tally.mean, tally.noise, tally.total, payout_variance(hall, tally, variance))


def ucb(now: Situation, variance: float | None = None) -> Floats:
    return ucb_of(now.hall, now.hall.evidence(now.tally), variance)


def ucb1(now: Situation) -> Floats:
    """The original never forgets, even where machines move."""
    return ucb_of(now.hall, now.tally, 2.0)


def kl_ucb(now: Situation) -> Floats:
    """Score by the highest x with n_i * kl(m_i, x) <= ln n (Garivier and Cappé 2011)."""
    tally = now.tally
    return now.hall.highest_mean(tally.mean, np.log(tally.total) / tally.pulls, rough=True)


def imed(now: Situation) -> Floats:
    """Score by -(n_i * kl(m_i, m_L) + ln n_i), which is the 1/n rule (Honda and Takemura 2015)."""
    tally = now.tally
    return -(tally.pulls * now.hall.kl(tally.mean, tally.mean.max(axis=0)) + np.log(tally.pulls))


def thompson(now: Situation) -> Floats:
    return now.hall.draw(now.tally, now.rng)


def gittins(now: Situation) -> Floats:
    """No index is optimal where idle machines move. There the bonus is a rule of thumb."""
    if now.hall.walk:
        mean, sd, _ = now.hall.belief(now.tally)
        index: Floats = mean + _WALK_SDS * (1 - _WALK_FADE ** (now.left - 1)) * sd
        return index
    return gittins_index(now.hall, now.tally, now.left, now.horizon)


def greedy(now: Situation) -> Floats:
    return now.tally.mean


def at_random(now: Situation) -> Floats:
    return now.rng.random(now.tally.mean.shape)


def sometimes_at_random(estimates: Floats, epsilon: float, rng: np.random.Generator) -> Floats:
    """Score by the estimates, but in a share `epsilon` of the games put a random machine on top."""
    machines, games = estimates.shape
    (exploring,) = (rng.random((games,)) < epsilon).nonzero()
    if not len(exploring):
        return estimates
    scores = estimates.copy()
    scores[rng.integers(machines, size=len(exploring)), exploring] = np.inf
    return scores


def epsilon_greedy(now: Situation, epsilon: float = DEFAULT_EPSILON) -> Floats:
    return sometimes_at_random(now.tally.mean, epsilon, now.rng)


class Reason(Enum):
    """This says why an agent may pass over the highest mean. `text/` puts it into words."""

    RANDOM = auto()
    SOMETIMES_RANDOM = auto()
    OPTIMISM = auto()
    DOUBT = auto()
    POSTERIOR_DRAW = auto()
    TIE = auto()
    RECENT_UCB = auto()
    PLAN = auto()
    ESTIMATE = auto()
    PREFERENCE = auto()
    SCHEDULE = auto()
    USERS_CODE = auto()


@dataclass(frozen=True)
class Agent:
    name: str
    score: Callable[[Situation], Floats]
    blurb: str
    reason: Reason
    tries_each_first: bool = True
    samples: bool = False  # it draws from the batch's generator, so a game alone goes differently
    new_memory: Callable[[Situation], Memory] | None = None
    can_jump: bool = False  # it stays for long, and `jumps` may ask it about many moments at once
    # Given means are in one order in every game, which must not reward a liking for one place.
    needs_shuffling: bool = False

    def scores(self, now: Situation) -> Floats:
        """Score each machine in each game, with the unplayed first if that is its rule."""
        if now.tally.all_tried or not self.tries_each_first:
            return self.score(now)
        untried: Bools = now.tally.pulls == 0
        opening = untried.any(axis=0)
        if opening.all():
            return untried.astype(np.float64)
        with np.errstate(divide="ignore", invalid="ignore"):  # in the games still opening
            return np.where(opening, untried, self.score(now))


# Roughly from the weakest to the strongest, in the default game.
AGENTS = {
    agent.name: agent
    for agent in (
        Agent(
            "random",
            at_random,
            "pulls at random",
            Reason.RANDOM,
            tries_each_first=False,
            samples=True,
        ),
        Agent("ucb1", ucb1, "the original UCB, with V = 2", Reason.OPTIMISM, can_jump=True),
        Agent(
            "epsilon-greedy",
            epsilon_greedy,
            "the highest mean, but sometimes at random",
            Reason.SOMETIMES_RANDOM,
            samples=True,
        ),
        Agent("imed", imed, "follows the 1/n rule", Reason.DOUBT, can_jump=True),
        Agent(
            "thompson",
            thompson,
            "picks each machine as often as it is best",
            Reason.POSTERIOR_DRAW,
            can_jump=True,
            tries_each_first=False,
            samples=True,
        ),
        Agent("kl-ucb", kl_ucb, "UCB with a KL interval", Reason.OPTIMISM, can_jump=True),
        Agent(
            "ucb", ucb, "the mean, plus the benefit of the doubt", Reason.OPTIMISM, can_jump=True
        ),
        Agent("greedy", greedy, "always the highest mean so far", Reason.TIE, can_jump=True),
        Agent(
            "gittins",
            gittins,
            "plans for the pulls that are left",
            Reason.PLAN,
            can_jump=True,
            tries_each_first=False,
        ),
    )
}


def ucb_agent(variance: float) -> Agent:
    """Make `ucb` with a constant V."""
    return replace(
        AGENTS["ucb"],
        name=f"ucb:{variance:.15g}",
        score=partial(ucb, variance=variance),
        blurb=f"UCB with V = {variance:.15g}",
    )


def uses_filter(agent: Agent) -> bool:
    """Say whether an agent goes by the hall's filter, if it has one, and not by plain means."""
    return getattr(agent.score, "func", agent.score) in (ucb, thompson, gittins)


def with_variance(agent: Agent, variance: float | None) -> Agent:
    """`ucb` is the advisor's index, so it takes the advisor's V."""
    return ucb_agent(variance) if agent.score is ucb and variance is not None else agent


def advisor_agent(hall: Hall, variance: float | None = None) -> Agent:
    """Return the agent that always follows the advice. It is the default rival."""
    return with_variance(AGENTS[hall.advised_by], variance)

"""The strategies. Each maps what a player may know to a score a machine; the highest is pulled.

The same function plays one live game and thousands of simulated ones.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from slotgame.bandit.arrays import Bools, Floats, Ints
from slotgame.bandit.gittins import gittins_index
from slotgame.bandit.halls import Hall
from slotgame.bandit.tally import Tally


@dataclass
class Situation:
    """What a player may know."""

    hall: Hall
    tally: Tally
    left: Ints | int  # pulls, this one included
    horizon: int  # pulls in the whole game
    luck: int = 0  # seeds `rng`

    @cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.luck)


def payout_variance(hall: Hall, tally: Tally, constant: float | None) -> Floats | float:
    """V_i: the hall's own rule, unless a constant is asked for."""
    return hall.variance(tally) if constant is None else constant * hall.variance_unit


def ucb_index(mean: Floats, noise: Floats, total: Floats, variance: Floats | float) -> Floats:
    """m_i + sqrt(V_i / n_i * ln n): the mean so far, plus the benefit of the doubt.

    `noise` is 1 / sqrt(n_i), and `total` is n.
    """
    return mean + np.sqrt(variance * np.log(total)) * noise


def ucb(now: Situation, variance: float | None = None) -> Floats:
    tally = now.tally
    v = payout_variance(now.hall, tally, variance)
    return ucb_index(tally.mean, tally.noise, tally.total, v)


def kl_ucb(now: Situation) -> Floats:
    """The highest x with n_i * kl(m_i, x) <= ln n (Garivier and Cappé 2011)."""
    tally = now.tally
    return now.hall.highest_mean(tally.mean, np.log(tally.total) / tally.pulls, rough=True)


def imed(now: Situation) -> Floats:
    """-(n_i * kl(m_i, m_L) + ln n_i): the 1/n rule as a strategy (Honda and Takemura 2015)."""
    tally = now.tally
    return -(tally.pulls * now.hall.kl(tally.mean, tally.mean.max(axis=0)) + np.log(tally.pulls))


def thompson(now: Situation) -> Floats:
    return now.hall.draw(now.tally, now.rng)


def gittins(now: Situation) -> Floats:
    return gittins_index(now.hall, now.tally, now.left, now.horizon)


def greedy(now: Situation) -> Floats:
    return now.tally.mean


def noise(now: Situation) -> Floats:
    return now.rng.random(now.tally.mean.shape)


def epsilon_greedy(now: Situation, epsilon: float = 0.1) -> Floats:
    machines, games = now.tally.mean.shape
    exploring = np.flatnonzero(now.rng.random(games) < epsilon)
    scores = now.tally.mean.copy()
    scores[now.rng.integers(machines, size=len(exploring)), exploring] = np.inf
    return scores


@dataclass(frozen=True)
class Agent:
    name: str
    score: Callable[[Situation], Floats]
    blurb: str
    # Why it passed over the best mean. May use {machine}, {score}, {p_best}, {kl_bound} and {left}.
    reason: str
    tries_each_first: bool = True
    samples: bool = False

    def scores(self, now: Situation) -> Floats:
        if now.tally.all_tried or not self.tries_each_first:
            return self.score(now)
        untried: Bools = now.tally.pulls == 0
        opening = untried.any(axis=0)
        if opening.all():
            return untried.astype(np.float64)
        with np.errstate(divide="ignore", invalid="ignore"):  # in the games still opening
            return np.where(opening, untried, self.score(now))


_UPSIDE = "its upside, {score}, is the highest"

# Roughly from the weakest to the strongest, in the default game.
AGENTS = {
    agent.name: agent
    for agent in (
        Agent("random", noise, "pulls at random", "it pulls at random", False, samples=True),
        Agent("ucb1", partial(ucb, variance=2.0), "the original UCB, with V = 2", _UPSIDE),
        Agent(
            "epsilon-greedy",
            epsilon_greedy,
            "the best mean, but now and then at random",
            "this is one of its random pulls",
            samples=True,
        ),
        Agent(
            "imed",
            imed,
            "follows the 1/n rule",
            "bad luck could still explain why it trails (KL bound {kl_bound})",
        ),
        Agent(
            "thompson",
            thompson,
            "picks each machine as often as it is best",
            "it drew highest, as a machine with a P(best) of {p_best} sometimes will",
            tries_each_first=False,
            samples=True,
        ),
        Agent("kl-ucb", kl_ucb, "UCB with a KL interval", _UPSIDE),
        Agent("ucb", ucb, "the mean, plus the benefit of the doubt", _UPSIDE),
        Agent("greedy", greedy, "always the best mean so far", "it ties for the best mean"),
        Agent(
            "gittins",
            gittins,
            "plans for the pulls that are left",
            "with {left} left, what it may pay and teach is worth the most",
            tries_each_first=False,
        ),
    )
}


def ucb_agent(variance: float) -> Agent:
    """`ucb` with a constant V."""
    return replace(
        AGENTS["ucb"],
        name=f"ucb:{variance:.15g}",
        score=partial(ucb, variance=variance),
        blurb=f"UCB with V = {variance:.15g}",
    )


def with_variance(agent: Agent, variance: float | None) -> Agent:
    """`ucb` is the advisor's index, so it takes the advisor's V."""
    return ucb_agent(variance) if agent.score is ucb and variance is not None else agent


def advisor_agent(hall: Hall, variance: float | None = None) -> Agent:
    """The agent that always follows the advice. It is the default rival."""
    return with_variance(AGENTS[hall.advised_by], variance)

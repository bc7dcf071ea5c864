"""The agents of a first course, most of them from chapter 2 of Sutton and Barto (2018).

They are found by name, and are not offered as rivals.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from slotgame.bandit.agents import (
    Agent,
    Memory,
    Reason,
    Situation,
    from_memory,
    sometimes_at_random,
)
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.tally import Amounts


class Estimates(Memory):
    """Pull the highest estimate, but with probability `epsilon` a machine at random.

    Estimates begin at `start`, or else at the first evidence. Each moves by `step` times its
    error, or else is the mean of the machine's payouts.
    """

    def __init__(
        self, now: Situation, epsilon: float, start: float | None, step: float | None
    ) -> None:
        self._epsilon, self._step, self._has_start = epsilon, step, start is not None
        tally = now.tally
        if start is None:
            self._estimates = tally.mean.copy()
            self._pulls, self._coins = tally.pulls.flatten(), tally.coins.flatten()
        else:
            self._estimates = np.full(tally.mean.shape, float(start))
            self._pulls, self._coins = np.zeros((2, tally.mean.size))

    def scores(self, now: Situation) -> Floats:
        if len(now.rng_seeds) == 1:  # only a live game shows them
            self.own_scores = self._estimates.copy()
        if not self._epsilon:
            return self._estimates
        return sometimes_at_random(self._estimates, self._epsilon, now.rng)

    def observe(self, cells: Ints, coins: Floats) -> None:
        estimates = self._estimates.ravel()
        if self._step is None or not self._has_start:  # else the counts play no part
            pulls = self._pulls[cells] = self._pulls.take(cells) + 1
        if self._step is None:
            won = self._coins[cells] = self._coins.take(cells) + coins
            estimates[cells] = won / pulls
        else:
            step = self._step if self._has_start else np.where(pulls > 1, self._step, 1)
            before = estimates.take(cells)
            estimates[cells] = before + step * (coins - before)


class Gradient(Memory):
    """Pull by the softmax of preferences H, where H += step × (payout − baseline) × (pulled − π).

    π is the softmax, and the baseline is the mean of the payouts so far, the latest included.
    """

    def __init__(self, now: Situation, step: float) -> None:
        self._step, self._made = step, 0
        machines, games = now.tally.mean.shape
        self._is_alone = games == 1  # it then has no axis for games, since numbers are quicker
        self._preferences = np.zeros(machines if self._is_alone else (machines, games))
        self._chances = np.zeros_like(self._preferences)
        self._baseline: Amounts = 0.0

    def scores(self, now: Situation) -> Floats:
        weights = np.exp(self._preferences - np.maximum.reduce(self._preferences))
        self._chances = weights / np.add.reduce(weights)
        self.own_scores = self._chances.reshape(len(weights), -1)
        # Of clocks that ring at these rates, each is the first to ring with just its own chance.
        speeds: Floats = self.own_scores / now.rng.standard_exponential(self.own_scores.shape)
        return speeds

    def observe(self, cells: Ints, coins: Floats) -> None:
        pulled, paid = (cells.item(), coins.item()) if self._is_alone else (cells, coins)
        self._made += 1
        self._baseline = self._baseline + (paid - self._baseline) / self._made
        push = self._step * (paid - self._baseline)
        self._preferences -= push * self._chances
        self._preferences.ravel()[pulled] += push


def explore_then_commit(now: Situation, tries: int) -> Floats:
    """Pull each machine `tries` times, and then the highest mean for good."""
    pulls = now.tally.pulls - now.hall.head_start
    exploring, committed = pulls.min(axis=0) < tries, pulls.max(axis=0) > tries
    return np.where(exploring, -pulls, np.where(committed, pulls, now.tally.mean))


def with_estimates(agent: Agent, epsilon: float, start: float | None, step: float | None) -> Agent:
    """Make `greedy` or `epsilon-greedy` go by `Estimates` in place of the tally's means."""
    return replace(
        agent,
        score=from_memory,
        reason=Reason.ESTIMATE,
        tries_each_first=start is None,
        new_memory=partial(Estimates, epsilon=epsilon, start=start, step=step),
    )


def gradient_agent(step: float = 0.1) -> Agent:
    return Agent(
        "gradient",
        from_memory,
        "leans towards what paid more than usual",
        Reason.PREFERENCE,
        tries_each_first=False,
        samples=True,
        new_memory=partial(Gradient, step=step),
    )


def explore_then_commit_agent(tries: int = 5) -> Agent:
    return Agent(
        "explore-then-commit",
        partial(explore_then_commit, tries=tries),
        "tries them all, then keeps to the leader",
        Reason.SCHEDULE,
        can_jump=True,
    )


TEXTBOOK_AGENTS = {agent.name: agent for agent in (gradient_agent(), explore_then_commit_agent())}

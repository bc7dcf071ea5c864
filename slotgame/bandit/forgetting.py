"""UCB that forgets, for machines that change (Garivier and Moulines 2008).

In both kinds, n is the sum of the counts that remain.
"""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from slotgame.bandit.agents import Agent, Memory, Reason, Situation, from_memory, ucb_of
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.tally import Tally


class _RecentUcb(Memory):
    def __init__(self, now: Situation, variance: float | None) -> None:
        self._variance, self._total = variance, 0.0
        self._pulls, self._coins = np.zeros((2, *now.tally.pulls.shape))

    @abstractmethod
    def _forget(self, cells: Ints, coins: Floats) -> None:
        """Make room for these pulls."""

    def scores(self, now: Situation) -> Floats:
        recent = Tally(self._pulls, self._coins[None], np.array(max(self._total, 1)))
        scores = ucb_of(now.hall, recent, self._variance)
        scores[self._pulls == 0] = np.inf
        self.own_scores = scores
        return scores

    def observe(self, cells: Ints, coins: Floats) -> None:
        self._forget(cells, coins)
        self._pulls.ravel()[cells] += 1
        self._coins.ravel()[cells] += coins
        self._total += 1


class Discounted(_RecentUcb):
    """Multiply all counts and coins by `discount` at each pull."""

    def __init__(self, now: Situation, variance: float | None, discount: float) -> None:
        super().__init__(now, variance)
        self._discount = discount

    def _forget(self, cells: Ints, coins: Floats) -> None:
        self._pulls *= self._discount
        self._coins *= self._discount
        self._total *= self._discount


class Windowed(_RecentUcb):
    """Count only the last `window` pulls."""

    def __init__(self, now: Situation, variance: float | None, window: int) -> None:
        super().__init__(now, variance)
        ring = (min(window, now.horizon), len(now.rng_seeds))
        self._made, self._cells, self._paid = 0, np.empty(ring, np.int32), np.empty(ring)

    def _forget(self, cells: Ints, coins: Floats) -> None:
        laps, place = divmod(self._made, len(self._cells))
        if laps:
            oldest = self._cells[place].astype(np.intp)
            self._pulls.ravel()[oldest] -= 1
            self._coins.ravel()[oldest] -= self._paid[place]
            self._total -= 1
        self._cells[place], self._paid[place] = cells, coins
        self._made += 1


def forgetting(agent: Agent, new_memory: Callable[[Situation], Memory]) -> Agent:
    """Make a `ucb` go by one of these memories."""
    return replace(
        agent,
        score=from_memory,
        blurb="UCB that forgets old pulls",
        reason=Reason.RECENT_UCB,
        new_memory=new_memory,
    )

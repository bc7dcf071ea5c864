"""A player's pulls, each priced on what was known when it was made, and their mistakes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.prices import Prices, price_games
from slotgame.bandit.prices.slices import BATCH_CELLS
from slotgame.game.position import Grade, Position, grades_of
from slotgame.game.pull_log import PullLog

_WORTH_A_VISIT = 8  # mistakes


class Mistake(NamedTuple):
    """All the pulls that had a cost for one reason."""

    machine: int
    neglected: bool  # if so, the machine should have been pulled; if not, it should not have been
    pulls: int
    cost: float
    at: int  # how many pulls came before the costliest of them


class Grades:
    """The arrays have an entry for each pull made."""

    def __init__(self, player: PullLog, prices: Prices) -> None:
        self.player, self.prices = player, prices
        self.costs: Floats = prices.cost_of(player.machines)
        self.grades: Ints = grades_of(player.deal.hall, self.costs, prices.error)
        self.cost = float(self.costs.sum())
        self.approximate = prices.approximate

    @property
    def blind_cost(self) -> float:
        """What a pull made at random would have cost, summed over the player's own positions."""
        return float(self.prices.cost.mean(axis=0).sum())

    def position(self, at: int) -> Position:
        """The position in which the pull that follows `at` was made."""
        return Position.among(self.player, at, self.prices, at)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        """The costliest first.

        A pull that stays with the favourite, where a less tried machine was better, is put
        down to neglect of that machine. Any other is put down to the machine pulled. To repeat
        a pull, with the same machine better, is the same mistake.
        """
        pulled = self.player.machines
        moments, best = np.arange(len(pulled)), self.prices.worth.argmax(axis=0)
        is_pull = np.arange(self.player.deal.machines)[:, None] == pulled
        tries = is_pull.cumsum(axis=1) - is_pull
        favourite = tries[pulled, moments] == tries.max(axis=0)
        favourite |= self.prices.pays[pulled, moments] == self.prices.pays.max(axis=0)
        neglects = favourite & (tries[best, moments] < tries[pulled, moments])
        costly = self.grades > Grade.GOOD
        for _, run in groupby(np.flatnonzero(costly).tolist(), lambda at: (pulled[at], best[at])):
            first, *repeats = run
            neglects[repeats] = neglects[first]
        blamed = np.where(neglects, best, pulled)

        mistakes = []
        for machine in np.unique(blamed[costly]).tolist():
            for neglected in True, False:
                alike = costly & (blamed == machine) & (neglects == neglected)
                costs = np.where(alike, self.costs, 0.0)
                cost, at = float(costs.sum()), int(costs.argmax())
                if alike.any():
                    mistakes.append(Mistake(machine, neglected, int(alike.sum()), cost, at))
        return sorted(mistakes, key=lambda mistake: mistake.cost, reverse=True)

    @cached_property
    def worst(self) -> list[int]:
        """The moment of the costliest pull of each of the worst mistakes, in order of play."""
        return sorted(mistake.at for mistake in self.mistakes[:_WORTH_A_VISIT])


class Regrets(Grades):
    """In a hall with no prices, a player is judged by regret alone, and no pull is graded."""

    def __init__(self, player: PullLog) -> None:
        self.player, self.mistakes, self.approximate = player, [], False
        self.costs = np.diff(player.regret_curve(np.arange(player.made + 1)))
        self.grades = np.zeros(player.made, np.intp)
        self.cost = player.regret(player.made)


def grade(players: Sequence[PullLog], batch_cells: int = BATCH_CELLS) -> Iterator[Grades]:
    """Price the pulls of each player in turn. Games of one hall and width share their work."""
    alike = defaultdict(list)
    for player in players:
        alike[player.deal.hall, player.deal.machines].append(player)
    priced = {
        (hall, machines): price_games(hall, map(PullLog.as_seen, group), batch_cells)
        for (hall, machines), group in alike.items()
    }
    for player in players:
        hall, machines = player.deal.hall, player.deal.machines
        yield Grades(player, next(priced[hall, machines])) if hall.has_prices else Regrets(player)

"""One moment of a game, with the price of each pull that could be made in it."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from slotgame.bandit.advisor import Advice
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.prices import Prices, price
from slotgame.bandit.tally import Tally
lazy from slotgame.game.pull_log import PullLog

# The least small, medium and large cost of a pull, in SDs of the true means that a hall deals.
GRADE_COSTS = (0.1, 0.5, 1.2)


class Grade(IntEnum):
    GOOD = 0
    SMALL = 1
    MEDIUM = 2
    LARGE = 3


def grades_of(hall: Hall, costs: Floats | float, error: Floats | float = 0) -> Ints:
    """The `Grade` that each cost earns. One within the method's `error` is no mistake."""
    grades: Ints = np.digitize(np.where(costs > error, costs, 0) / hall.spread, GRADE_COSTS)
    return grades


@dataclass(frozen=True)
class Position:
    """Each array has an entry a machine."""

    hall: Hall
    pulls: Floats
    left: int  # pulls to go, this one included
    pays: Floats
    teaches: Floats
    approximate: bool
    error: float = 0  # pulls whose worths differ by less are about equal

    @classmethod
    def of(cls, hall: Hall, tally: Tally, left: int) -> Position:
        """Price the position of a one-game tally."""
        prices = price(hall, tally, left)
        pays, teaches = prices.pays[:, 0], prices.teaches[:, 0]
        return cls(
            hall, tally.pulls[:, 0], left, pays, teaches, prices.approximate, prices.error[0]
        )

    @classmethod
    def among(cls, player: PullLog, at: int, prices: Prices, column: int) -> Position:
        """The position of a player after `at` pulls, whose prices are one column of `prices`."""
        deal, pulls = player.deal, player.counts(at)[0]
        pays, teaches = prices.pays[:, column], prices.teaches[:, column]
        is_exact, error = prices.exact[column], prices.error[column]
        return cls(deal.hall, pulls, deal.pulls - at, pays, teaches, not is_exact, error)

    @classmethod
    def of_advice(cls, advice: Advice) -> Position:
        """The position of an advice, which is priced unless the advice has its prices."""
        hall, left, teaches = advice.hall, advice.left, advice.teaches
        if teaches is None:
            return cls.of(hall, advice.tally, left)
        return cls(
            hall, advice.pulls, left, advice.expected, teaches, advice.approximate, advice.error
        )

    @property
    def worth(self) -> Floats:
        return self.pays + self.teaches

    @property
    def cost(self) -> Floats:
        cost: Floats = self.worth.max() - self.worth
        return cost

    @property
    def best(self) -> int:
        return int(self.worth.argmax())

    def runner_up(self, to: int) -> int:
        """The machine with the least cost, other than that one."""
        return next(int(n) for n in self.cost.argsort(kind="stable") if n != to)

    def grade(self, machine: int) -> Grade:
        return Grade(int(grades_of(self.hall, self.cost[machine], self.error)))

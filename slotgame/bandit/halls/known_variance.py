"""The maths shared by halls whose payouts are taken as normal, with a known variance."""

import numpy as np

from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls.hall import Hall
from slotgame.bandit.tally import Tally


class KnownVarianceHall(Hall):
    """The variance of a payout is `variance_unit`."""

    def kl(self, seen: Floats, true: Floats) -> Floats:
        return (seen - true) ** 2 / (2 * self.variance_unit)

    def highest_mean(self, seen: Floats, budget: Floats, rough: bool = False) -> Floats:
        reach: Floats = np.sqrt(2 * self.variance_unit * budget)
        return seen + reach

    def lowest_mean(self, seen: Floats, budget: Floats) -> Floats:
        return -self.highest_mean(-seen, budget)

    def variance(self, tally: Tally) -> Floats:
        return np.full_like(tally.mean, self.variance_unit)

"""The maths shared by halls whose payouts are taken as normal, with a known variance."""

import math

import numpy as np
lazy from scipy.special import ndtri

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls.hall import Hall
from slotgame.bandit.halls.highest import REACH, chance_highest
from slotgame.bandit.tally import Tally


def standard_normal(uniforms: Floats) -> Floats:
    quantiles: Floats = ndtri(uniforms)
    return quantiles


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


class NormalBeliefHall(KnownVarianceHall):
    """The posterior of a true mean is normal too."""

    def draw(self, tally: Tally, rng: np.random.Generator) -> Floats:
        mean, sd, _ = self.belief(tally)
        return mean + sd * rng.standard_normal(mean.shape)

    def p_best(self, tally: Tally) -> Floats:
        mean, sd, _ = self.belief(tally)

        def log_density(cells: tuple[Ints, Ints], x: Floats) -> Floats:
            logs = x - mean[cells]  # worked on in place, since it is large
            logs *= logs
            logs *= -0.5 / sd[cells] ** 2
            return logs

        reach = math.sqrt(2 * REACH) * sd
        return chance_highest(mean - reach, mean + reach, log_density)

    def curves(self, tally: Tally, means: Floats) -> Floats:
        mean, _, weight = self.belief(tally)
        logs = -weight * self.kl(mean, means)
        peaks: Floats = logs.max(axis=1, keepdims=True)
        return np.exp(logs - peaks)

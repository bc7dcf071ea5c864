"""What a pull teaches in any hall, at any records and any number of pulls left."""

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.halls.pachislot import CHANCES, MEANS, PACHISLOT, SPINS
from slotgame.bandit.prices.shapes import AT_INDEX, curves_at, unit_of
from slotgame.bandit.prices.slices import CACHED_CELLS, slices
from slotgame.bandit.prices.tables import machine_shapes
from slotgame.bandit.prices.whittle import whittle_integral
from slotgame.bandit.tally import Tally

_TAIL = 3.0  # units below its mean, where a machine's mean all but never ends up
_SURE_PAYOUTS = 16  # in each game's grid
_RESOLUTION = 1e-9  # the narrowest unit, as a share of the means, that rounding leaves intact


def _belief(hall: Hall, tally: Tally) -> Belief:
    """The hall's own, but in `pachislot` the weight allows for all that a counter tells."""
    mean, sd, weight = hall.belief(tally)
    if hall is PACHISLOT:
        leans = PACHISLOT.setting_chances(tally) * (MEANS[:, None, None] - mean)
        counted = CHANCES[:3]
        covariances = np.einsum("rs,smg->rmg", counted, leans)
        # The variance of the change in the mean, by regression on one sitting's counts.
        explained = SPINS * np.einsum(
            "rmg,r->mg", covariances**2, 1 / (counted * (1 - counted)).mean(axis=1)
        )
        weight = sd**2 / np.maximum(explained, _RESOLUTION * sd**2)
    return Belief(mean, sd, weight)


def _grid(mean: Floats, index: Floats, unit: Floats) -> Floats:
    """(games, λ): sure payouts from the highest lower limit of any machine to the highest index.

    Every machine that matters reaches down to that limit. A spacing that grows with the distance
    from it thus resolves them all, however much their widths differ.
    """
    lowest = mean - _TAIL * unit
    low = lowest.max(axis=0)
    width = np.where(index > low, index - lowest, np.inf).min(axis=0)
    steps = np.linspace(0, 1, _SURE_PAYOUTS) * np.arcsinh((index.max(axis=0) - low) / width)
    grid: Floats = low + width * np.sinh(steps)
    return grid


def approximate_teaches(hall: Hall, tally: Tally, left: Ints) -> Floats:
    """(machines, games), with at least two pulls left."""
    mean, sd, weight = belief = _belief(hall, tally)
    shapes = machine_shapes(hall, belief, left)
    unit = np.maximum(unit_of(sd, weight, left), _RESOLUTION * (hall.spread + abs(mean)))
    mean, unit = mean[..., None], unit[..., None]
    grid = _grid(mean, mean + unit * shapes[0, ..., AT_INDEX, None], unit)
    teaches = np.empty(tally.pulls.shape)
    for games in slices(len(teaches), len(left), CACHED_CELLS):
        curves = curves_at(grid[games], shapes[:, :, games], mean[:, games], unit[:, games])
        teaches[:, games] = whittle_integral(grid[games], *curves)
    return teaches

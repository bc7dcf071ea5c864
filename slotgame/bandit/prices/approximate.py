"""What a pull teaches in any hall, at any records and any number of pulls left."""

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.gittins import approximate_index
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.halls.pachislot import CHANCES, MEANS, PACHISLOT, SPINS
from slotgame.bandit.prices.shapes import AT_INDEX, curves_at, unit_of
from slotgame.bandit.prices.slices import CACHED_CELLS, slices
from slotgame.bandit.prices.tables import machine_shapes
from slotgame.bandit.prices.whittle import others_below, whittle_integral
from slotgame.bandit.tally import Tally

_TAIL = 3.0  # units below its mean, where a machine's mean all but never ends up
_STEPS = 1 - np.linspace(1, 0, 16, dtype=np.float32) ** 1.5  # close where indices crowd
_RESOLUTION = 1e-9  # the narrowest unit, as a share of the means, that rounding leaves intact
_URGENT, _SLOW, _OUT_OF_PLAY = 0.25, 0.25, 1.5  # fitted to exact solutions and to summed costs


def _belief(hall: Hall, tally: Tally) -> Belief:
    """The hall's own, but in `pachislot` the weight allows for all that a counter tells."""
    mean, sd, weight = hall.belief(tally)
    if hall is PACHISLOT:
        leans = PACHISLOT.setting_chances(tally) * (MEANS[:, None, None] - mean)
        counted = CHANCES[:3]
        covariances = np.einsum("rs,smg->rmg", counted, leans)
        # The variance of the change in the mean, by regression on one sitting's counts.
        variances = (counted * (1 - counted)).mean(axis=1)
        explained = SPINS * np.einsum("rmg,r->mg", covariances**2, 1 / variances)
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
    steps = _STEPS * np.arcsinh((index.max(axis=0) - low) / width)
    grid: Floats = low + width * np.sinh(steps)
    return grid


def _horizons(belief: Belief, index: Floats, left: Ints) -> Floats:
    """The pulls left, adjusted for each machine, since the others are no sure payout.

    Those in doubt lose worth as the game runs out. That makes a lesson more urgent, but leaves less
    time for a machine whose mean moves slowly. Beside known machines, nothing changes.
    """
    _, sd, weight = belief
    unit = unit_of(sd, weight, left)
    doubt = unit**2 * np.exp(_OUT_OF_PLAY * (index - index.max(axis=0)) / unit)
    others = doubt.sum(axis=0) - doubt
    urgent = 1 + _URGENT * others / (others + unit**2)
    slow = 1 + _SLOW * others / (left * sd**2 / weight)
    horizons: Floats = 2 + (left - 2) * urgent / slow
    return horizons


def approximate_teaches(hall: Hall, tally: Tally, left: Ints) -> Floats:
    """(machines, games), with at least two pulls left."""
    mean, sd, weight = belief = _belief(hall, tally)
    horizons = _horizons(belief, approximate_index(hall, tally, left), left)
    shapes_in, more_skew = machine_shapes(hall, belief, horizons)
    unit = unit_of(sd, weight, horizons)
    unit *= 1 + more_skew / 3 * unit / sd  # a longer upper tail acts like a wider posterior
    unit = np.maximum(unit, _RESOLUTION * (hall.spread + abs(mean)))
    # Single precision is twice as quick, and enough once the means are counted from the highest.
    means, units = np.stack([mean - mean.max(axis=0), unit]).astype(np.float32)[..., None]
    teaches = np.empty(mean.shape)
    for games in slices(len(teaches), len(left), CACHED_CELLS):
        shapes, mean, unit = shapes_in(games), means[:, games], units[:, games]
        grid = _grid(mean, mean + unit * shapes[0, ..., AT_INDEX, None], unit)
        option, lesson = curves_at(grid, shapes, mean, unit)
        teaches[:, games] = whittle_integral(others_below(grid, option), lesson)
    return teaches

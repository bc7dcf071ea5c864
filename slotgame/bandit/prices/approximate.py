"""What a pull teaches in any hall, at any records and any number of pulls left."""

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.halls.pachislot import CHANCES, MEANS, PACHISLOT, SPINS
from slotgame.bandit.prices.shapes import AT_INDEX, curves_at, unit_of
from slotgame.bandit.prices.slices import CACHED_CELLS, slices
from slotgame.bandit.prices.tables import machine_shapes
from slotgame.bandit.prices.whittle import others_below, whittle_integral
from slotgame.bandit.tally import Tally

_TAIL = 3.0  # units below its mean, where a machine's mean all but never ends up
_STEPS = 1 - np.linspace(1, 0, 16) ** 1.5  # of each game's grid: close where indices crowd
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
    steps = _STEPS * np.arcsinh((index.max(axis=0) - low) / width)
    grid: Floats = low + width * np.sinh(steps)
    return grid


def _wait_saved(grid: Floats, curves: Floats, others: Floats, index: Floats) -> Floats:
    """What a pull adds by moving the search on, for the machines that wait behind the top two.

    The integral has all machines tried at once. In truth they queue, and a pull that is no part of
    the search leaves each of them one pull fewer to pay off in. That is worth lesson − option.
    """
    is_waiting = index.argsort(axis=0).argsort(axis=0) < len(index) - 2
    at_stake = (curves[1] - curves[0]) * (is_waiting & (grid <= index + _RESOLUTION))
    gains = -np.einsum("mgl,mgl->gl", others, np.diff(at_stake))
    is_searched = ((index - grid[:, :-1]) / np.diff(grid)).clip(0, 1)
    saved: Floats = np.einsum("mgl,gl->mg", is_searched, gains)
    return saved


def approximate_teaches(hall: Hall, tally: Tally, left: Ints) -> Floats:
    """(machines, games), with at least two pulls left."""
    mean, sd, weight = belief = _belief(hall, tally)
    shapes = machine_shapes(hall, belief, left)
    unit = np.maximum(unit_of(sd, weight, left), _RESOLUTION * (hall.spread + abs(mean)))
    mean, unit = mean[..., None], unit[..., None]
    index = mean + unit * shapes[0, ..., AT_INDEX, None]
    grid = _grid(mean, index, unit)
    teaches = np.empty(tally.pulls.shape)
    for games in slices(len(teaches), len(left), CACHED_CELLS):
        curves = curves_at(grid[games], shapes[:, :, games], mean[:, games], unit[:, games])
        others = others_below(grid[games], curves[0])
        saved = _wait_saved(grid[games], curves, others, index[:, games]).clip(min=0.0)
        teaches[:, games] = whittle_integral(others, curves[1]) + saved * (1 - 2 / left[games])
    return teaches

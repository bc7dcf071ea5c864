"""What a pull teaches in any hall, at any records and any number of pulls left."""

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.gittins import approximate_index
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.flips import TINY
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.halls.pachislot import CHANCES, MEANS, PACHISLOT, SPINS
from slotgame.bandit.prices.outlook import Outlook, stretch
from slotgame.bandit.prices.shapes import AT_INDEX, curves_at, unit_of
from slotgame.bandit.prices.slices import CACHED_CELLS, slices
from slotgame.bandit.prices.tables import machine_shapes
from slotgame.bandit.prices.whittle import others_below, whittle_integral
from slotgame.bandit.tally import Tally

_TAIL = 3.0  # units below its mean, where a machine's mean all but never ends up
_STEPS = 1 - np.linspace(1, 0, 16, dtype=np.float32) ** 1.5  # close where indices crowd
_RESOLUTION = 1e-9  # the narrowest unit, as a share of the means, that rounding leaves intact
_URGENT, _SLOW, _OUT_OF_PLAY = 0.25, 1.5, 2.5  # fitted to exact solutions and to summed costs
_QUEUE_PULLS = 36  # pulls left, for each machine waiting, that halve the time saved. Fitted too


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


def _of_others(amounts: Floats) -> Floats:
    """For each machine, the sum of all the other machines' amounts."""
    others: Floats = amounts.sum(axis=0) - amounts
    return others


def _horizons(hall: Hall, tally: Tally, belief: Belief, left: Ints) -> Floats:
    """The pulls left, adjusted for each machine, since the others are no sure payout.

    Their indices sink as the game runs out. That makes a lesson more urgent, but leaves less time
    for a machine whose mean moves slowly. Beside known machines, nothing changes.
    """
    _, sd, weight = belief
    unit = unit_of(sd, weight, left)
    index, half_way = (approximate_index(hall, tally, each) for each in (left, (left + 1) // 2))
    in_play = np.exp(_OUT_OF_PLAY * (index - index.max(axis=0)) / unit)
    doubt = _of_others(in_play * unit**2)
    sinking = np.sqrt(_of_others((in_play * unit * (index - half_way)) ** 2))
    urgent = 1 + _URGENT * doubt / (doubt + unit**2)
    slow = 1 + _SLOW * sinking / (left * sd**2 / weight)
    horizons: Floats = 2 + (left - 2) * urgent / slow
    return horizons


def _time_saved(belief: Belief, left: Ints, teaches: Floats, growth: Floats) -> Floats:
    """What a pull adds by shortening the queue of machines that are waiting to be tried.

    Whittle's integral has no queue. `growth` is what a game that is one pull longer would add to
    the worth of exploring each machine. A pull that was due anyway brings the others that much
    nearer, unless its own mean moves slowly or the queue would outlast the game.
    """
    mean, _, weight = belief
    due = np.minimum(teaches / ((mean + teaches).max(axis=0) - mean + TINY), 1.0)
    queue = _QUEUE_PULLS * growth.sum(axis=0) / (growth.max(axis=0) + TINY)
    saved: Floats = due * _of_others(growth) * (left - 2) / (left - 2 + weight + queue)
    return saved


def approximate_teaches(hall: Hall, tally: Tally, left: Ints) -> Floats:
    """(machines, games), with at least two pulls left."""
    mean, sd, weight = belief = _belief(hall, tally)
    horizons = _horizons(hall, tally, belief, left)
    shapes_in, *outlooks = machine_shapes(hall, belief, horizons)
    unit = np.maximum(unit_of(sd, weight, horizons), _RESOLUTION * (hall.spread + abs(mean)))
    # Single precision is twice as quick, and enough once the means are counted from the highest.
    places = np.array([mean - mean.max(axis=0), unit], np.float32)[..., None]
    both = np.array(outlooks, np.float32)[..., None]
    teaches, growth = np.empty((2, *mean.shape))
    for games in slices(len(teaches), len(left), CACHED_CELLS):
        shapes, (mean, unit) = shapes_in(games), places[:, :, games]
        row, own = (Outlook(*each[:, :, games]) for each in both)
        index = shapes[0, ..., AT_INDEX, None]
        further = stretch(index, row, own)
        grid = _grid(mean, mean + unit * index * further, unit)
        curves = curves_at((grid - mean) / unit, shapes, further, row.step / own.step)
        option, lesson = (unit * curve for curve in curves)
        others = others_below(grid, option)
        teaches[:, games] = whittle_integral(others, lesson)
        growth[:, games] = whittle_integral(others, (lesson - option).clip(min=0.0))
    in_all: Floats = teaches + _time_saved(belief, left, teaches, growth)
    return in_all

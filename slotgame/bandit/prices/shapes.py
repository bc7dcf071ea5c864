"""A machine's option and lesson, in a form that changes little with its record or the pulls left.

A shape is (2, OFFSETS): the option and the lesson's root, at set offsets from the machine's index.
Heights are in its unit, the SD of the change that all later pulls would make to its mean. Offsets
are in the arcsinh of units from the mean, which keeps detail there even if the index is far above.
Shapes can be blended, where curves on one grid could not: a lesson falls steeply past the index.
"""

import numpy as np

from slotgame.bandit.arrays import Floats, Ints

AT_INDEX, _STEP = 30, 1 / 17
_STEPS = np.arange(-AT_INDEX, 22, dtype=np.float32) * _STEP
OFFSETS = _STEPS**3  # dense at the index
_TINY = 1e-30  # even in single precision


def unit_of(sd: Floats | float, weight: Floats, left: Floats | Ints) -> Floats:
    return sd * np.sqrt((left - 1) / (left - 1 + weight))


def _read(rows: Floats, grid: Floats, at: Floats, cell: Ints) -> Floats:
    """Interpolate (2, ..., grid) rows, each at its own (..., points), which lie in these cells."""
    share = (at - grid.take(cell)) / np.diff(grid).take(cell)
    cell += np.arange(0, rows[0].size, len(grid)).reshape(*at.shape[:-1], 1)
    low, high = (rows.reshape(2, -1).take(cell + step, axis=1) for step in (0, 1))
    values: Floats = low + share * (high - low)
    return values


def shapes_of(grid: Floats, stay: Floats, mean: Floats, unit: Floats, left: Ints) -> Floats:
    """(2, states, OFFSETS), from a pass's (2, states, λ) `stay` with left − 1 and `left` to go."""
    mean, unit, later = mean[:, None], unit[:, None], left[:, None] - 1
    # What the pulls after the next gain over λ dies away like a parabola, so its root is straight.
    roots = np.sqrt((stay - np.stack([later - 1, later]) * (grid - mean)).clip(min=0.0))

    # At the index, that gain just makes up for the next pull's shortfall from λ: a quadratic.
    cell = (roots[0] ** 2 > grid - mean).sum(axis=1, keepdims=True).clip(1, len(grid) - 1) - 1
    root, next_root = (np.take_along_axis(roots[0], cell + step, axis=1) for step in (0, 1))
    width, excess = np.diff(grid)[cell], root**2 - (grid[cell] - mean)
    half_slope = width / 2 + root * (root - next_root).clip(min=0.0)
    bend = (half_slope**2 - (root - next_root) ** 2 * excess).clip(min=0.0)
    index = grid[cell] + width * excess / (half_slope + np.sqrt(bend))

    sure = mean + unit * np.sinh(np.arcsinh((index - mean) / unit) + OFFSETS)
    sure = sure.clip(grid[0], grid[-1])
    gain_before, gain = _read(roots, grid, sure, grid[1:-1].searchsorted(sure)) ** 2
    advantage = np.where(OFFSETS < 0, gain_before - (sure - mean), 0.0).clip(min=0.0)
    option = advantage / later + np.minimum(sure, index) - mean
    option, lesson = np.stack([option, gain - advantage]).clip(min=0.0) / unit
    return np.stack([option, np.sqrt(lesson)])


def curves_at(
    units: Floats, shapes: Floats, stretch: Floats | float = 1.0, steeper: Floats | float = 1.0
) -> tuple[Floats, Floats]:
    """The option and lesson at (..., λ) sure payouts, all in units above the mean.

    `stretch` moves the index that many times as far from the mean. Past the index, the lesson
    falls `steeper` times as fast as the shape has it.
    """
    index, above = shapes[0, ..., AT_INDEX, None], units.clip(min=0.0) / stretch
    place = units.clip(max=0.0) + above
    # An arcsinh, and a search by a cube root, in forms that are several times as quick.
    offsets = np.log(place + np.sqrt(place**2 + 1)) - np.arcsinh(index)
    offsets = np.where(offsets > 0, offsets * steeper, offsets).clip(OFFSETS[0], OFFSETS[-1])
    steps = np.copysign(np.exp(np.log(abs(offsets) + _TINY) / 3), offsets) / _STEP + AT_INDEX
    option, root = _read(shapes, OFFSETS, offsets, steps.clip(0, len(OFFSETS) - 2).astype(np.intp))
    # At the index both curves are near λ less the mean, so they must rise as far as it has moved.
    lesson, rise = root**2, (stretch - 1) * np.minimum(above, index)
    lesson += rise * np.minimum(lesson / (option + _TINY), 1)
    return option + rise + (units - stretch * index).clip(min=0.0), lesson

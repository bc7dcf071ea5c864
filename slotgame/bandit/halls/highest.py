"""P(best), for any posteriors that have one peak each."""

from collections.abc import Callable

import numpy as np

from slotgame.bandit.arrays import Bools, Floats

REACH = 12.0  # P(best) ignores where a density is under exp(-12) of its peak
_GRID_STEP = 0.0125
_TINY = 1e-150


def chance_highest(
    low: Floats, high: Floats, log_density: Callable[[Bools, Floats], Floats]
) -> Floats:
    """Return the chance that each of some independent variables is the highest.

    Each lies between its `low` and `high`. `log_density(rows, x)` gives the log densities at x of
    the variables that `rows` selects, up to a constant each.

    Every variable that has any chance has weight on both sides of the highest lower limit. A grid
    whose spacing grows with the distance from that point thus resolves them all, however much
    their widths differ.
    """
    centre = low.max()
    alive = high > centre

    unit = (high - low)[alive].min() / 4
    ends = np.arcsinh((np.array([low[alive].min(), high.max()]) - centre) / unit)
    steps = np.arange(ends[0], ends[1], _GRID_STEP)
    logs = log_density(alive, centre + unit * np.sinh(steps))
    below = np.cumsum(np.exp(logs - logs.max(axis=1, keepdims=True)) * np.cosh(steps), axis=1)
    log_below = np.log(below / below[:, -1:] + _TINY)

    # Each cell's chance of holding the maximum is shared in proportion to d ln F_i. That sums
    # to 1, and is exact for equal records however many they are.
    log_all_below = log_below.sum(axis=0)
    cell_chance = np.diff(np.exp(log_all_below)) / (np.diff(log_all_below) + _TINY)
    chances = np.zeros(len(low))
    chances[alive] = np.diff(log_below, axis=1) @ cell_chance
    return chances / float(chances.sum())

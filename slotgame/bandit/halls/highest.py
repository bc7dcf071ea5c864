"""P(best), for any posteriors that have one peak each."""

from collections.abc import Callable

import numpy as np

from slotgame.bandit.arrays import Floats, Ints

REACH = 12.0  # P(best) ignores where a density is under exp(-12) of its peak
_GRID_STEP = 0.0125
_TINY = 1e-30
_CACHED_CELLS = 120  # machines × games, whose grids fit the processor's cache

type LogDensity = Callable[[tuple[Ints, Ints], Floats], Floats]


def chance_highest(low: Floats, high: Floats, log_density: LogDensity) -> Floats:
    """Return the chance that each of some independent variables is the highest of its game.

    Each lies between its `low` and `high`, which are (machines, games). `log_density(cells, x)`
    gives the log densities of the variables that `cells` indexes, up to a constant each, at each
    game's row of x.

    Every variable that has any chance has weight on both sides of the highest lower limit. A grid
    whose spacing grows with the distance from that point thus resolves them all, however much
    their widths differ.
    """
    centre = low.max(axis=0)
    alive = high > centre
    unit = np.where(alive, high - low, np.inf).min(axis=0) / 4
    first = np.arcsinh((np.where(alive, low, np.inf).min(axis=0) - centre) / unit)
    last = np.arcsinh((high.max(axis=0) - centre) / unit)

    chances, at_once = np.zeros(low.shape), max(_CACHED_CELLS // len(low), 1)
    for start in range(0, len(centre), at_once):
        games = np.arange(start, min(start + at_once, len(centre)))
        rows = np.flatnonzero(alive[:, games].any(axis=1))[:, None]
        middle = int(-first[games].min() / _GRID_STEP)
        steps = np.arange(-middle, last[games].max() / _GRID_STEP) * _GRID_STEP
        x = centre[games, None] + unit[games, None] * np.sinh(steps)
        logs = log_density((rows[..., None], games[:, None]), x)
        logs -= logs.max(axis=-1, keepdims=True)
        # From here single precision is enough, and twice as quick. To underflow is slow.
        weights = np.exp(np.maximum(logs, np.log(_TINY), dtype=np.float32))
        inside = (first[games, None] <= steps) & (steps < last[games, None])
        weights *= (np.cosh(steps) * inside).astype(np.float32)
        weights[..., middle] = weights[..., : middle + 1].sum(axis=-1)  # no highest lies below it
        below = weights[..., middle:].cumsum(axis=-1)
        below[~alive[rows, games]] = 1.0
        chances[rows, games] = _shares(below)
    chances /= chances.sum(axis=0)
    return chances


def _shares(below: Floats) -> Floats:
    """Share each step's chance of holding the maximum in proportion to d ln F_i.

    That sums to 1, and is exact for equal records however many they are.
    """
    below *= 1 / below[..., -1:]
    below += _TINY
    log_below = np.log(below, out=below)
    log_all_below = log_below.sum(axis=0, dtype=np.float64)
    step_chance = np.diff(np.exp(log_all_below)) / (np.diff(log_all_below) + _TINY)
    shares: Floats = np.vecdot(np.diff(log_below), step_chance.astype(np.float32))
    return shares

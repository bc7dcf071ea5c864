"""The finite-horizon Gittins index.

With h pulls left, a machine's index is the sure payout a pull at which you are indifferent between
taking that for all h, and pulling the machine with the right to switch to it for good.
"""

from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.lookahead import PassStep, backward_pass, coin_counts
from slotgame.bandit.tally import Tally

_building = Lock()  # the rival and the review may both ask for a table at once


class _Table(NamedTuple):
    """Indices for [pulls][coins][pulls left - 1], flattened. NaN where the grid has no answer."""

    indices: Floats
    starts: Ints  # by pulls
    last_row: Ints  # by pulls: a row of NaN, for more coins than the table holds


def _solve(step: PassStep, grid: Floats) -> Floats:
    """The sure payout at which staying and switching are equally good. NaN if off the grid."""
    above = (step.stay > step.switch).sum(axis=-1, dtype=np.uint8).astype(np.intp)
    cell = above.clip(1, len(grid) - 1)
    at = np.arange(0, step.stay.size, len(grid)).reshape(cell.shape) + cell
    stay, switch = step.stay.ravel(), step.switch.ravel()
    before, after = stay[at - 1] - switch[at - 1], stay[at] - switch[at]
    root = grid[cell] - (grid[cell] - grid[cell - 1]) * after / (after - before)
    on_grid: Floats = np.where(above == cell, root, np.nan)
    return on_grid


@lru_cache(maxsize=4)
def _table(hall: Hall, horizon: int) -> _Table:
    """The index of every state that a game of `horizon` pulls can reach."""
    rows = np.array([coin_counts(hall, pulls) for pulls in range(horizon)])
    sizes = (rows + 1) * (horizon - np.arange(horizon))
    table = _Table(np.full(sizes.sum(), np.nan), sizes.cumsum() - sizes, rows)
    for step in backward_pass(hall, hall.index_grid, np.arange(1, horizon + 1)):
        # Rounded, so that indices that are equal on paper tie, whatever the BLAS.
        block = _solve(step, hall.index_grid).round(9).ravel()
        start = table.starts[step.pulls]
        table.indices[start : start + len(block)] = block
    return table


def approximate_index(hall: Hall, tally: Tally, left: Ints | int) -> Floats:
    """The posterior mean, plus z SDs: more, the more the pulls to come outweigh the evidence.

    z is a fit to the exact index of a normal posterior. The SDs are measured by the hall's own
    KL, which allows for a posterior's skew.
    """
    mean, _, weight = hall.belief(tally)
    z = 0.61 * np.log1p((left - 1.0) / weight) ** 0.74
    return hall.highest_mean(mean, z * z / (2.0 * weight), rough=True)


def gittins_index(hall: Hall, tally: Tally, left: Ints | int, horizon: int) -> Floats:
    """Exact in a game of `horizon` pulls that is short enough for the hall, else approximate."""
    if horizon > hall.exact_pulls:
        return approximate_index(hall, tally, left)
    with _building:
        table = _table(hall, horizon)
    pulls = tally.pulls.astype(np.intp)
    row = np.minimum(tally.coins.astype(np.intp), table.last_row[pulls])
    place = table.starts[pulls] + row * (horizon - pulls) + (left - 1)
    index = table.indices[place.astype(np.intp, copy=False)]
    missing = np.isnan(index)
    return (
        np.where(missing, approximate_index(hall, tally, left), index) if missing.any() else index
    )

"""The finite-horizon Gittins index.

With h pulls left, a machine's index is the sure payout a pull at which you are indifferent between
taking that for all h, and pulling the machine with the right to switch to it for good.
"""

import math
from functools import lru_cache
from threading import Lock
from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.tally import Tally

_building = Lock()  # the rival and the review may both ask for a table at once


class _Table(NamedTuple):
    """Indices for [pulls][coins][pulls left - 1], flattened. NaN where the grid has no answer."""

    indices: Floats
    starts: Ints  # by pulls
    last_row: Ints  # by pulls: a row of NaN, for more coins than the table holds


def _solve(advantage: Floats, grid: Floats) -> Floats:
    """Where `advantage`, which falls along its last axis, crosses 0. NaN if off the grid."""
    above = (advantage > 0).sum(axis=-1, dtype=np.uint8).astype(np.intp)
    cell = above.clip(1, len(grid) - 1)
    at = np.arange(0, advantage.size, len(grid)).reshape(cell.shape) + cell
    before, after = advantage.ravel()[at - 1], advantage.ravel()[at]
    root = grid[cell] - (grid[cell] - grid[cell - 1]) * after / (after - before)
    return np.where(above == cell, root, np.nan)


@lru_cache(maxsize=4)
def _table(hall: Hall, horizon: int) -> _Table:
    """One pass backwards over the machine's pulls, for every coin count, h and sure payout.

    `option` is what the right to switch adds to h × the posterior mean. It vanishes for a machine
    far better than the sure payout, so the coin counts that a hall leaves out can be taken as 0.
    """
    grid, most_coins = hall.index_grid, hall.predictive(horizon - 1).shape[1]
    blocks: list[Floats] = []
    option: Floats = np.zeros((most_coins, 0, len(grid)))
    # Used again at every step: to ask the system for fresh arrays would double the time.
    scratch = np.empty((3, most_coins * horizon * len(grid)))
    for pulls in reversed(range(horizon)):
        chances = hall.predictive(pulls)
        coins = np.arange(len(chances), dtype=np.float64)[:, None]
        mean = hall.belief(Tally(np.full_like(coins, pulls), coins[None])).mean
        left = np.arange(1, horizon - pulls + 1)[:, None]

        shape = (len(chances), len(left), len(grid))
        stay, switch, either = (row[: math.prod(shape)].reshape(shape) for row in scratch)
        stay[:, 0] = 0
        later = stay.reshape(len(stay), -1)[:, len(grid) :]
        np.matmul(chances, option.reshape(len(option), -1), out=later)
        np.multiply((grid - mean)[:, None], left, out=switch)
        option = np.maximum(stay, switch, out=either)
        stay -= switch
        block = _solve(stay, grid)
        blocks.insert(0, np.vstack([block, np.full(len(left), np.nan)]))
    sizes = np.array([block.size for block in blocks])
    # Rounded, so that indices that are equal on paper tie, whatever the BLAS.
    indices = np.concatenate(blocks, axis=None).round(9)
    return _Table(indices, sizes.cumsum() - sizes, np.array([len(block) - 1 for block in blocks]))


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

"""What a pull teaches in a short `classic` game, from a backward pass to its very end."""

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.lookahead import backward_pass, with_one_fewer
from slotgame.bandit.prices.slices import CACHED_CELLS, slices
from slotgame.bandit.prices.whittle import others_below, whittle_integral
from slotgame.bandit.tally import Tally

_SURE_PAYOUTS = 80  # a finer grid costs time, and barely moves a price
# Whittle's integral values a lesson as if the other machines' worth were settled at once. Against
# the joint solution it comes out low by about this share, except when only one pull follows.
_UNDERVALUED = 0.06


def _curves(
    hall: Hall, grid: Floats, pulls: Ints, coins: Ints, left: Ints
) -> tuple[Floats, Floats]:
    """Each state's option and lesson, as (states, λ), picked out as the backward pass goes by."""
    option, lesson = np.zeros((2, len(pulls), len(grid)), np.float32)  # to halve the memory
    end = pulls + left
    ends = with_one_fewer(end)
    for step in backward_pass(hall, grid, ends):
        if len(here := np.flatnonzero(pulls == step.pulls)):
            row, column = coins[here], ends[ends > step.pulls].searchsorted(end[here])
            unobserved = np.maximum(step.stay[row, column - 1], step.switch[row, column - 1])
            option[here] = unobserved / (left[here, None] - 1)
            lesson[here] = step.stay[row, column] - unobserved
    return option, lesson


def exact_teaches(hall: Hall, tally: Tally, left: Ints) -> Floats:
    """(machines, games), with at least two pulls left."""
    columns = np.broadcast_arrays(tally.pulls.astype(np.intp), tally.coins.astype(np.intp), left)
    bounds = [column.max() + 1 for column in columns]
    states, state_of = np.unique(np.ravel_multi_index(columns, bounds), return_inverse=True)
    kept = np.linspace(0, len(hall.index_grid) - 1, _SURE_PAYOUTS).round().astype(np.intp)
    grid = hall.index_grid[kept]
    option, lesson = _curves(hall, grid, *np.unravel_index(states, bounds))

    teaches = np.empty(state_of.shape)
    for games in slices(len(teaches), len(left), CACHED_CELLS):
        rows = state_of[:, games]
        teaches[:, games] = whittle_integral(others_below(grid, option[rows]), lesson[rows])
    teaches *= 1 + _UNDERVALUED * (left - 2) / (left - 1)
    return teaches

"""What a pull teaches, from the backward pass over every state that a machine can reach."""

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.lookahead import backward_pass, most_states
from slotgame.bandit.prices.slices import CACHED_CELLS, slices
from slotgame.bandit.prices.whittle import whittle_integral
from slotgame.bandit.tally import Tally

_MOST_SURE_PAYOUTS = 80  # a finer grid costs time, and barely moves a price
_MOST_PASS_VALUES = 400_000  # keeps a pass to about 6 MB
_NEGLIGIBLE = 1e-8  # a chance too small to move a price
# Whittle's integral values a lesson as if the other machines' worth were settled at once. Against
# the joint solution it comes out low by about this share, except when only one pull follows.
_UNDERVALUED = 0.06


def _grid(hall: Hall) -> Floats:
    """The hall's sure payouts, thinned evenly."""
    size = len(hall.index_grid)
    kept = np.linspace(0, size - 1, min(size, _MOST_SURE_PAYOUTS)).round().astype(np.intp)
    return hall.index_grid[kept]


def _curves(
    hall: Hall, grid: Floats, pulls: Ints, coins: Ints, left: Ints
) -> tuple[Floats, Floats]:
    """Each state's option and lesson, as (states, λ), picked out as the backward pass goes by."""
    option, lesson = np.zeros((2, len(pulls), len(grid)), np.float32)  # to halve the memory
    end = pulls + left
    ends = np.union1d(end - 1, end)
    # Each sure payout is solved on its own, so a large pass can take a part of the grid at a time.
    for part in slices(most_states(hall, ends, ends[-1]), len(grid), _MOST_PASS_VALUES):
        for step in backward_pass(hall, grid[part], ends, _NEGLIGIBLE):
            # A machine with more coins than the pass holds is far above the grid: both stay 0.
            here = np.flatnonzero((pulls == step.pulls) & (coins < len(step.stay)))
            if not len(here):
                continue
            row, column = coins[here], ends[ends > step.pulls].searchsorted(end[here])
            unobserved = np.maximum(step.stay[row, column - 1], step.switch[row, column - 1])
            option[here, part] = unobserved / (left[here, None] - 1)
            lesson[here, part] = step.stay[row, column] - unobserved
        del step  # or its arrays would stay in memory beside the next part's
    return option, lesson


def exact_teaches(hall: Hall, tally: Tally, left: Ints) -> Floats:
    """(machines, games), with at least two pulls left. The hall must have `predictive`."""
    columns = np.broadcast_arrays(tally.pulls.astype(np.intp), tally.coins.astype(np.intp), left)
    bounds = [column.max() + 1 for column in columns]
    states, state_of = np.unique(np.ravel_multi_index(columns, bounds), return_inverse=True)
    grid = _grid(hall)
    option, lesson = _curves(hall, grid, *np.unravel_index(states, bounds))

    teaches = np.empty(state_of.shape)
    for games in slices(len(teaches), len(left), CACHED_CELLS):
        rows = state_of[:, games]
        teaches[:, games] = whittle_integral(grid, option[rows], lesson[rows])
    teaches *= 1 + _UNDERVALUED * (left - 2) / (left - 1)
    return teaches

"""Each machine's shape, at any record and any number of pulls left.

A short record gets a backward pass as far as its `_DEPTH`th pull. By then a posterior is nearly
normal, and every normal posterior is a shifted and scaled copy of one in a single table.
"""

from functools import cache

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.lookahead import backward_pass, coin_counts, states_after
from slotgame.bandit.prices.curves import AT_INDEX, OFFSETS, curves_at, shapes_of, unit_of
from slotgame.bandit.tally import Tally

_DEPTH = 32
# The pulls so far plus the pulls left that are solved. A shape between two of them is a blend.
_ENDS = np.r_[2 : _DEPTH + 7, _DEPTH + np.r_[8, 12, 16, 24, 2 ** np.arange(5, 21)]]
_SDS = np.arange(-4.5, 8, 0.1)  # sure payouts, in SDs above a normal posterior's mean
_STRIDE = 1 / 8  # far beyond `_DEPTH`, the share by which the evidence grows between two choices
_FEW_LEFT = 16
_SURE_PAYOUTS = 120
_NEGLIGIBLE = 1e-10


def _between(pulls: Ints, left: Floats) -> tuple[Ints, Floats]:
    """The place in `_ENDS` of the last end that is not past a machine's, and the next one's share."""
    place = np.minimum(_ENDS.searchsorted(pulls + left, "right"), len(_ENDS) - 1) - 1
    low, high = _ENDS[place] - pulls, _ENDS[place + 1] - pulls
    return place, np.minimum(np.log(left / low) / np.log(high / low), 1.0)[..., None]


def _normal_chances(growth: float) -> Floats:
    """From each of `_SDS` to each, while a posterior's weight grows by this share."""
    chances: Floats = np.exp(-((_SDS - _SDS[:, None] * (1 + growth) ** 0.5) ** 2) / (2 * growth))
    return chances * (_SDS[1] - _SDS[0]) / (2 * np.pi * growth) ** 0.5


@cache
def _normal_table() -> Floats:
    """The shapes of normal posteriors, as [curve, weight, end, offset]."""
    table = np.zeros((2, _DEPTH + 1, len(_ENDS), len(OFFSETS)))
    ends, weights = np.stack([_ENDS - 1, _ENDS])[..., None], [*np.arange(1.0, _DEPTH + 9)]
    while weights[-1] < _ENDS[-1]:
        weights.append(weights[-1] * (1 + _STRIDE))
    best, chances = np.zeros((2, len(_ENDS), len(_SDS))), _normal_chances(_STRIDE)
    for weight, after in reversed(list(zip(weights, weights[1:], strict=False))):
        if after == weight + 1:
            chances = _normal_chances(1 / weight)
        stay = best @ chances.T * (weight / after) ** 0.5
        best = np.maximum(stay, (ends - weight).clip(min=0) * _SDS)
        if weight <= _DEPTH:
            kept = _ENDS > weight + 1
            left = _ENDS[kept] - weight
            unit = unit_of(np.ones_like(left), weight, left)
            table[:, int(weight), kept] = shapes_of(_SDS, stay[:, kept], 0 * left, unit, left)
    return table


def _normal_shapes(hall: Hall, tally: Tally, left: Floats) -> tuple[Floats, Floats]:
    mean, sd, weight = hall.belief(tally)
    row = weight.round().clip(1, _DEPTH).astype(np.intp)
    # More evidence than the table holds is like less of it, with fewer pulls left in proportion.
    place, share = _between(row, np.maximum(left * row / weight, np.minimum(left, _FEW_LEFT)))
    table, place = _normal_table().reshape(2, -1, len(OFFSETS)), place + row * len(_ENDS)
    shapes = table.take(place, axis=1)
    shapes += share * (table.take(place + 1, axis=1) - shapes)
    # The SDs up to the index are measured by the hall's own KL, which allows for skew.
    sds = np.maximum(shapes[0, ..., AT_INDEX] * unit_of(1.0, weight, left), 0.01)
    sd = (hall.highest_mean(mean, sds**2 / (2 * weight)) - mean) / sds
    return shapes, np.maximum(unit_of(sd, weight, left), 1e-9 * (hall.spread + abs(mean)))


def _passed_shapes(hall: Hall, pulls: Ints, coins: Ints, ends: Ints) -> Floats:
    """(2, states, OFFSETS), from one backward pass. NaN where the index is off the hall's grid."""
    size = len(hall.index_grid)
    grid = np.interp(np.linspace(0, size - 1, _SURE_PAYOUTS), np.arange(size), hall.index_grid)
    solved = np.union1d(ends - 1, ends)
    deep, left = states_after(hall, _DEPTH), np.unique(ends[ends > _DEPTH + 1]) - _DEPTH
    last = np.zeros((len(deep.pulls), len(solved[solved > _DEPTH]), len(grid)))
    mean = hall.belief(deep).mean[..., None]
    if len(left):
        shapes, unit = _normal_shapes(hall, deep, left)
        option, lesson = curves_at(grid, shapes, mean, unit[..., None])
        column = solved[solved > _DEPTH].searchsorted(left + _DEPTH)
        last[:, column - 1] = option * (left - 1)[:, None]
        last[:, column] = option * (left - 1)[:, None] + lesson
    last = np.maximum(last, (solved[solved > _DEPTH] - _DEPTH)[:, None] * (grid - mean))

    stay, columns = np.empty((2, len(pulls), len(grid))), solved.searchsorted([ends - 1, ends])
    for step in backward_pass(hall, grid, solved, _NEGLIGIBLE, (_DEPTH, last)):
        here = np.flatnonzero(pulls == step.pulls)
        stay[:, here] = step.stay[coins[here], columns[:, here] - len(solved)]
    mean, sd, weight = (row[0] for row in hall.belief(Tally(pulls[None], coins[None, None])))
    unit = unit_of(sd, weight, ends - pulls)
    shapes = shapes_of(grid, stay, mean, unit, ends - pulls)
    index = mean + unit * shapes[0, :, AT_INDEX]
    shapes[:, (mean < grid[0]) | (index >= grid[-2])] = np.nan
    return shapes


def machine_shapes(hall: Hall, tally: Tally, left: Ints) -> tuple[Floats, Floats]:
    """The (2, machines, games, OFFSETS) shapes, and their (machines, games) units."""
    shapes, unit = _normal_shapes(hall, tally, left)
    if not hall.exact_pulls:
        return shapes, unit
    mean, sd, weight = hall.belief(tally)
    short = (tally.pulls < _DEPTH) & (mean < hall.index_grid[-1])
    if short.any():
        pulls, coins = tally.pulls[short].astype(np.intp), tally.coins[short].astype(np.intp)
        place, share = _between(pulls, np.broadcast_to(left, short.shape)[short])
        sides = np.stack([place, place + (share[:, 0] > 0)])
        bounds = _DEPTH, coin_counts(hall, _DEPTH), len(_ENDS)
        states, state_of = np.unique(
            np.ravel_multi_index((pulls, coins, sides), bounds), return_inverse=True
        )
        pulls, coins, places = np.unravel_index(states, bounds)
        low, high = _passed_shapes(hall, pulls, coins, _ENDS[places])[:, state_of].swapaxes(0, 1)
        passed = low + share * (high - low)
        short[short] = found = ~np.isnan(passed[0, :, 0])
        shapes[:, short], unit[short] = passed[:, found], unit_of(sd, weight, left)[short]
    return shapes, unit

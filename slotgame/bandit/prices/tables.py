"""Each machine's shape, at any record and any number of pulls left, from small tables.

A table is [curve, row, end, offset]. A row stands for some evidence, and an end is that evidence
plus the pulls left. Only the ends that are asked for are solved, to keep one position quick.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.halls.jackpot import Jackpot
from slotgame.bandit.lookahead import backward_pass, belief_after, with_one_fewer
from slotgame.bandit.prices.payouts import EXPONENTIAL, NORMAL, Payouts
from slotgame.bandit.prices.shapes import OFFSETS, curves_at, shapes_of, unit_of
from slotgame.bandit.tally import Tally

_DEEPEST_ROW = 20  # the most evidence that has a row of its own
_NORMAL_AFTER = 96  # pulls of a `classic` machine
_ENDS = np.r_[2 : _DEEPEST_ROW + 5, _DEEPEST_ROW + 2 ** np.arange(2.5, 25, 0.5)].round().astype(int)
_FEW_ENDS = 8
_FEW_LEFT = 8  # under this, a shape depends more on the pulls left than on the evidence

type Shapes = Callable[[slice], Floats]  # (2, machines, games, OFFSETS), for a run of the games


def _table(grid: Floats, stay: Floats, lefts: Ints, belief: Belief) -> Floats:
    """From `stay` as [one pull fewer or not, row, end, λ], and `lefts` as [row, end]."""
    table, solved = np.zeros((2, *lefts.shape, len(OFFSETS)), np.float32), lefts > 1
    mean, sd, weight = (column.ravel()[solved.nonzero()[0]] for column in belief)
    unit = unit_of(sd, weight, lefts[solved])
    table[:, solved] = shapes_of(grid, stay[:, solved], mean, unit, lefts[solved])
    return table


@lru_cache(maxsize=8)
def _weight_table(payouts: Payouts, places: tuple[int, ...]) -> Floats:
    """A row for each weight. Far past the rows, the pass takes many pulls in a stride."""
    ends, rows = _ENDS.take(places), np.arange(_DEEPEST_ROW + 1)
    weights = [payouts.least_weight]
    while (weight := weights[-1]) < ends[-1]:
        weights.append(weight + min(max(weight**2 // _DEEPEST_ROW**2, 1), weight))
    stay = np.zeros((2, len(rows), len(ends), len(payouts.sds)))
    best, both_ends = stay[:, 0], np.stack([ends - 1, ends])[..., None]
    for weight, after in reversed(list(pairwise(weights))):
        best = best @ payouts.moves(weight, after).T
        stay[:, min(weight, _DEEPEST_ROW)] = best
        best = np.maximum(best, (both_ends - weight).clip(min=0) * payouts.sds)
    standard = Belief(np.zeros(len(rows)), np.ones(len(rows)), rows.astype(np.float64))
    return _table(payouts.sds, stay, ends - rows[:, None], standard)


def _once_normal(grid: Floats, lefts: Ints) -> Floats:
    """W of a `classic` machine after `_NORMAL_AFTER` pulls. The lefts come in pairs: h − 1, h."""
    mean, sd, weight = belief_after(CLASSIC, _NORMAL_AFTER)
    shapes = _by_weight(NORMAL, weight, 1.0 * lefts[1::2])(slice(None))
    unit = unit_of(sd, weight, lefts[1::2])
    option, lesson = curves_at(grid, shapes, mean[..., None], unit[..., None])
    values: Floats = (option * lefts[::2, None]).repeat(2, axis=1)
    values[:, 1::2] += lesson
    return values.clip(min=lefts[:, None] * (grid - mean[..., None]))


@lru_cache(maxsize=8)
def _classic_table(places: tuple[int, ...]) -> Floats:
    """A row for each record, in order of pulls and then of coins."""
    grid = np.sin(np.linspace(0, 1, 80) ** 0.8 * np.pi / 2) ** 2  # close where lessons are steep
    grid, ends = np.append(grid, [1.02, 1.1]), _ENDS.take(places)  # a normal posterior can pass 1
    solved = with_one_fewer(ends)
    lefts = solved[solved > _NORMAL_AFTER] - _NORMAL_AFTER
    start = (_NORMAL_AFTER, _once_normal(grid, lefts)) if len(lefts) else None
    pulls, coins = np.tril_indices(_DEEPEST_ROW + 1)
    stay = np.zeros((len(pulls), len(solved), len(grid)))
    for step in backward_pass(CLASSIC, grid, solved, start):
        if step.pulls <= _DEEPEST_ROW:
            stay[pulls == step.pulls, -step.stay.shape[1] :] = step.stay
    stay = stay[:, solved.searchsorted([ends - 1, ends])].swapaxes(0, 1)
    belief = CLASSIC.belief(Tally(1.0 * pulls[None], 1.0 * coins[None, None]))
    return _table(grid, stay, ends - pulls[:, None], belief)


def _look_up(
    table: Callable[..., Floats], row: Ints, evidence: Ints, share_held: Floats, left: Floats
) -> Shapes:
    """Blend the two nearest ends.

    More evidence than a table holds is like less of it, with fewer pulls left in proportion.
    """
    scaled = np.maximum(left * share_held, np.minimum(left, _FEW_LEFT))
    place = np.minimum(_ENDS.searchsorted(evidence + scaled, "right"), len(_ENDS) - 1) - 1
    low, high = _ENDS[place] - evidence, _ENDS[place + 1] - evidence
    share = np.minimum(np.log(scaled / low) / np.log(high / low), 1.0, dtype=np.float32)[..., None]
    wanted = np.convolve(np.bincount(place.ravel()), [1, 1]) > 0  # each place, and the next
    wanted |= wanted.sum() > _FEW_ENDS  # so that whole games share one table
    flat = table(tuple(np.flatnonzero(wanted).tolist())).reshape(2, -1, len(OFFSETS))
    place = row * wanted.sum() + wanted.cumsum()[place] - 1

    def shapes_in(games: slice) -> Floats:
        shapes, further = (flat.take(place[:, games] + end, axis=1) for end in (0, 1))
        shapes += share[:, games] * (further - shapes)
        return shapes

    return shapes_in


def _by_weight(payouts: Payouts, weight: Floats, left: Floats) -> Shapes:
    row = weight.round().clip(1, _DEEPEST_ROW).astype(np.intp)
    return _look_up(partial(_weight_table, payouts), row, row, row / weight, left)


def _coin_skew(mean: Floats, weight: Floats) -> Floats:
    return 2 * (1 - 2 * mean) / (mean * (1 - mean) * weight) ** 0.5


def machine_shapes(hall: Hall, belief: Belief, left: Floats) -> tuple[Shapes, Floats | float]:
    """The shapes, and about how much more skewed each posterior is than its row."""
    mean, _, weight = belief
    if isinstance(hall, Jackpot):
        payout_skew = (1 + 2 * mean) / np.sqrt(mean * (1 + mean))  # an exponential's is 2
        return _by_weight(EXPONENTIAL, weight, left), 2 * (payout_skew - 2) / (weight**0.5 + 4)
    if hall is not CLASSIC:
        return _by_weight(NORMAL, weight, left), 0.0
    # A longer record takes the deepest row whose posterior is nearest to it in skew.
    held, skew = np.minimum(weight, _DEEPEST_ROW + 2), _coin_skew(mean, weight)
    row_mean = (1 - skew / np.sqrt(skew**2 + 16 / held)) / 2
    pulls = held.astype(np.intp) - 2
    coins = (row_mean * held - 1).round().clip(0, pulls).astype(np.intp)
    shapes = _look_up(_classic_table, pulls * (pulls + 1) // 2 + coins, pulls, held / weight, left)
    return shapes, skew - _coin_skew((coins + 1) / held, held)

"""Each machine's shape, at any record and any number of pulls left, from small tables.

A row of a table stands for some evidence, and an end is that evidence plus the pulls left.
"""

from collections.abc import Callable
from functools import partial
from threading import Lock

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.halls.jackpot import Jackpot
from slotgame.bandit.lookahead import belief_after
from slotgame.bandit.prices.outlook import Outlook
from slotgame.bandit.prices.passes import (
    CLASSIC_GRID,
    DEEPEST_ROW,
    NORMAL_AFTER,
    Solved,
    classic_pass,
    weight_pass,
)
from slotgame.bandit.prices.payouts import EXPONENTIAL, NORMAL, Payouts
from slotgame.bandit.prices.shapes import OFFSETS, curves_at, unit_of

_ENDS = np.r_[2 : DEEPEST_ROW + 5, DEEPEST_ROW + 2 ** np.arange(2.5, 25, 0.5)].round().astype(int)
_FEW_LEFT = 8  # under this, a shape depends more on the pulls left than on the evidence

type Shapes = Callable[[slice], Floats]  # (2, machines, games, OFFSETS), for a run of the games


class _ShapeTable:
    """A part is solved when it is first asked for, which keeps a single position quick."""

    def __init__(self, rows: Ints, solve: Callable[[Ints, list[int]], Solved]) -> None:
        """`rows` says how many there are for each amount of evidence."""
        self._first_rows, self._solve = rows.cumsum() - rows, solve
        self._shapes = np.zeros((len(_ENDS), rows.sum(), 2, len(OFFSETS)), np.float32)
        self._is_solved = np.zeros((len(_ENDS), len(rows)), bool)
        self._solving = Lock()  # the coach and the review may both ask at once

    def _fill(self, place: Ints, evidence: Ints) -> None:
        """Solve this evidence at these ends, and at the next ones."""
        new = np.zeros_like(self._is_solved)
        new[place, evidence] = new[place + 1, evidence] = True
        new &= ~self._is_solved
        if new.any():
            ends, amounts = new.any(axis=1), np.flatnonzero(new.any(axis=0)).tolist()
            for amount, shapes in self._solve(_ENDS[ends], amounts):
                first = self._first_rows[amount]
                self._shapes[ends, first : first + shapes.shape[1]] = shapes.swapaxes(0, 2)
                self._is_solved[ends, amount] = True

    def look_up(self, evidence: Ints, left: Floats, coins: Ints | int = 0) -> Shapes:
        """Blend the two nearest ends."""
        place = np.minimum(_ENDS.searchsorted(evidence + left, "right"), len(_ENDS) - 1) - 1
        with self._solving:
            self._fill(place, evidence)
        low, high = _ENDS[place] - evidence, _ENDS[place + 1] - evidence
        share = np.minimum(np.log(left / low) / np.log(high / low), 1.0, dtype=np.float32)
        flat, rows = self._shapes.reshape(-1, len(OFFSETS)), self._shapes.shape[1]
        curves = 2 * (place * rows + self._first_rows[evidence] + coins) + [[[0]], [[1]]]

        def shapes_in(games: slice) -> Floats:
            shapes, further = (flat.take(curves[..., games] + end, axis=0) for end in (0, 2 * rows))
            further -= shapes
            further *= share[:, games, None]
            shapes += further
            return shapes

        return shapes_in


def _once_normal(left: Ints) -> Floats:
    """The values of a `classic` machine after `NORMAL_AFTER` pulls, as its pass holds them."""
    mean, sd, weight = belief_after(CLASSIC, NORMAL_AFTER)
    shapes_in, _ = _by_weight(NORMAL, weight, 1.0 * left)
    gaps, unit = CLASSIC_GRID - mean[..., None], unit_of(sd, weight, left)[..., None]
    option, lesson = curves_at((gaps / unit).astype(np.float32), shapes_in(slice(None)))
    fewer = (left[:, None] - 1) * option * unit
    return np.stack([fewer, np.maximum(fewer + lesson * unit, left[:, None] * gaps)], axis=1)


_CLASSIC_TABLE = _ShapeTable(np.arange(DEEPEST_ROW + 1) + 1, partial(classic_pass, _once_normal))
_WEIGHT_TABLES = {
    payouts: _ShapeTable(np.ones(DEEPEST_ROW + 1, np.intp), partial(weight_pass, payouts))
    for payouts in (NORMAL, EXPONENTIAL)
}


def _left_at(held: Floats, weight: Floats, left: Floats) -> Floats:
    """More evidence than a table holds is like less of it, with fewer pulls left in proportion."""
    return np.maximum(left * held / weight, np.minimum(left, _FEW_LEFT))


def _by_weight(payouts: Payouts, weight: Floats, left: Floats) -> tuple[Shapes, Outlook]:
    held = weight.round().clip(1, DEEPEST_ROW)
    row, left = held.astype(np.intp), _left_at(held, weight, left)
    return _WEIGHT_TABLES[payouts].look_up(row, left), Outlook.of(held, left, payouts.skew)


def _coin_skew(mean: Floats) -> Floats:
    return (1 - 2 * mean) / np.sqrt(mean * (1 - mean))


def _by_record(skew: Floats, weight: Floats, left: Floats) -> tuple[Shapes, Outlook]:
    """A record that is too long takes the deepest row whose posterior is nearest to it in skew."""
    held = np.minimum(weight, DEEPEST_ROW + 2)
    row_mean = (1 - skew / np.sqrt(skew**2 + 4 * weight / held)) / 2
    pulls, left = held.astype(np.intp) - 2, _left_at(held, weight, left)
    coins = (row_mean * held - 1).round().clip(0, pulls).astype(np.intp)
    shapes = _CLASSIC_TABLE.look_up(pulls, left, coins)
    return shapes, Outlook.of(held, left, _coin_skew((coins + 1) / held))


def machine_shapes(hall: Hall, belief: Belief, left: Floats) -> tuple[Shapes, Outlook, Outlook]:
    """The nearest rows' shapes and outlooks, and then the machines' own outlooks."""
    mean, _, weight = belief
    if isinstance(hall, Jackpot):
        skew = (1 + 2 * mean) / np.sqrt(mean * (1 + mean))
        return *_by_weight(EXPONENTIAL, weight, left), Outlook.of(weight, left, skew)
    if hall is CLASSIC:
        skew = _coin_skew(mean)
        return *_by_record(skew, weight, left), Outlook.of(weight, left, skew)
    return *_by_weight(NORMAL, weight, left), Outlook.of(weight, left, NORMAL.skew)

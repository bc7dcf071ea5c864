"""One machine beside a sure payout λ, solved backwards from the end of the game.

With h pulls left, and the right to switch to λ for good, a machine in state s is worth

    W(s, h, λ) = max(hλ, mean(s) + E W(s', h − 1, λ)),    W(s, 0, λ) = 0

where s' is its state after a pull. The Gittins index and the price of a pull both come from W.
"""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.tally import Tally

_BAND_ROWS = 24  # coin counts in one matrix product
_NEGLIGIBLE = 1e-14  # a chance too small to move an index in its ninth decimal


class PassStep(NamedTuple):
    """The two choices of a machine that has had `pulls` pulls. W is the better of them.

    Both are [coins, end, λ], for the ends after `pulls`, and leave out h × the posterior mean.
    They thus vanish for a machine far better than λ, so the coin counts that a hall leaves out
    can be taken as 0. The next step overwrites them.
    """

    pulls: int
    stay: Floats
    switch: Floats


@cache
def coin_counts(hall: Hall, pulls: int) -> int:
    """How many coin counts, from 0 up, the pass holds for a machine with so many pulls."""
    return len(hall.predictive(pulls))


@cache
def belief_after(hall: Hall, pulls: int) -> Belief:
    """The posterior for each of those coin counts, as columns."""
    coins = np.arange(coin_counts(hall, pulls), dtype=np.float64)[:, None]
    return hall.belief(Tally(np.full_like(coins, pulls), coins[None]))


def with_one_fewer(ends: Ints) -> Ints:
    """These ends and the one before each, in rising order: a lesson is their difference."""
    return np.array(sorted({*ends.tolist(), *(ends - 1).tolist()}))  # union1d is slow to load


def _expect(chances: Floats, values: Floats, out: Floats) -> None:
    """chances @ values. A pull seldom adds many coins, so most of that product can be skipped."""
    tops = np.arange(0, len(chances), _BAND_ROWS)
    reached = np.maximum.reduceat(chances, tops) > _NEGLIGIBLE
    stops = len(values) - reached[:, ::-1].argmax(axis=1)
    for top, stop in zip(tops.tolist(), stops.tolist(), strict=True):
        rows = slice(top, top + _BAND_ROWS)
        np.matmul(chances[rows, top:stop], values[top:stop], out=out[rows])


def backward_pass(hall: Hall, grid: Floats, ends: Ints) -> Iterator[PassStep]:
    """Yield every step from the last pull to the first, for each sure payout in `grid`.

    An end is a machine's pulls so far plus the pulls left, which pulling it does not change.
    `ends` lists those that are wanted, in rising order.
    """
    last, best = ends[-1], np.zeros((coin_counts(hall, ends[-1]), 0, len(grid)))
    # Used again at every step: to ask the system for fresh arrays would double the time.
    most = max(coin_counts(hall, pulls) * len(ends[ends > pulls]) for pulls in range(last))
    scratch = np.empty((2, most * len(grid)))
    for pulls in reversed(range(last)):
        chances = hall.predictive(pulls)
        mean = belief_after(hall, pulls).mean
        left = ends[ends > pulls] - float(pulls)

        shape = (len(chances), len(left), len(grid))
        stay, switch = (row[: math.prod(shape)].reshape(shape) for row in scratch)
        ending = len(left) - best.shape[1]  # 1 if an end has its last pull here, else 0
        stay[:, :ending] = 0
        later = stay.reshape(len(stay), -1)[:, ending * len(grid) :]
        _expect(chances, best.reshape(len(best), -1), out=later)
        np.einsum("cg,h->chg", grid - mean, left, out=switch)
        yield PassStep(pulls, stay, switch)
        best = np.maximum(stay, switch, out=switch)

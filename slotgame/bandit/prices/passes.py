"""The backward passes that fill the tables. Far past a table's rows, they take many pulls a step.

Each yields, for the evidence that is wanted, the shapes of its rows as [curve, row, end, offset].
Its values are W, less the pulls left times the mean, with one pull fewer left and with none fewer.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.lookahead import belief_after
from slotgame.bandit.prices.payouts import Payouts
from slotgame.bandit.prices.shapes import OFFSETS, shapes_of, unit_of

type Solved = Iterator[tuple[int, Floats]]

DEEPEST_ROW = 20  # the most evidence that has a row of its own
NORMAL_AFTER = 128  # pulls of a `classic` machine, at the end of a stride
_CLASSIC_CARE = 28  # since its lessons are the steepest
_ANGLES = np.linspace(0, 1, 112) ** 0.7 * np.pi / 2  # close near the top, where lessons are steep
CLASSIC_GRID = np.append(np.sin(_ANGLES) ** 2, [1.02, 1.1])  # a normal posterior can pass 1


def _strides(least: int, most: int, care: int) -> list[tuple[int, int]]:
    """The evidence before and after each step, from the one that reaches `most` back to `least`.

    Each moves a mean by about as much as a single pull does when the evidence is `care`.
    """
    stops = [least]
    while (stop := stops[-1]) < most:
        stops.append(stop + max(min(stop**2 // care**2, stop), 1))
    return list(pairwise(stops))[::-1]


def _shapes(grid: Floats, stay: Floats, lefts: Ints, belief: Belief) -> Floats:
    """From `stay` as [row, one fewer or not, end, λ]. An end with no later pull has no shape."""
    shapes, going = np.zeros((2, len(stay), len(lefts), len(OFFSETS))), lefts > 1
    mean, sd, weight = (column.repeat(going.sum()) for column in belief)
    left = np.tile(lefts[going], len(stay))
    states = stay[:, :, going].swapaxes(0, 1).reshape(2, -1, len(grid))
    found = shapes_of(grid, states, mean, unit_of(sd, weight, left), left)
    shapes[:, :, going] = found.reshape(2, len(stay), -1, len(OFFSETS))
    return shapes


def _lefts(ends: Ints, evidence: int) -> Floats:
    """As [one fewer or not, end, 1]."""
    return np.maximum([ends - 1 - evidence, ends - evidence], 0.0)[..., None]


def weight_pass(payouts: Payouts, ends: Ints, weights: list[int]) -> Solved:
    """Each weight has one row."""
    best = np.zeros((2, len(ends), len(payouts.sds)))
    for weight, after in _strides(min(weights), ends[-1], DEEPEST_ROW):
        stay = best @ payouts.moves(weight, after).T
        if weight in weights:
            standard = Belief(np.zeros(1), np.ones(1), np.full(1, float(weight)))
            yield weight, _shapes(payouts.sds, stay[None], ends - weight, standard)
        best = np.maximum(stay, _lefts(ends, weight) * payouts.sds)


@cache
def _ways(pulls: int) -> Floats:
    """In how many orders so many pulls can win each count of coins."""
    coins = np.arange(1, pulls + 1)
    return np.append(1.0, np.cumprod((pulls + 1 - coins) / coins))


@cache
def _coin_moves(pulls: int, after: int) -> Floats:
    """At [c, d], the chance that c coins in `pulls` become d in `after` pulls."""
    moves, coins = np.zeros((pulls + 1, after + 1)), np.arange(pulls + 1)[:, None]
    moves[coins, coins + np.arange(after - pulls + 1)] = _ways(after - pulls)
    moves *= np.outer(_ways(pulls) * (pulls + 1), 1 / (_ways(after) * (after + 1)))
    return moves


def classic_pass(once_normal: Callable[[Ints], Floats], ends: Ints, pulls: list[int]) -> Solved:
    """A count of pulls has a row for each count of coins. `once_normal` gives the first values."""
    strides = _strides(min(pulls), min(ends[-1], NORMAL_AFTER), _CLASSIC_CARE)
    best = np.zeros((strides[0][1] + 1, 2, len(ends), len(CLASSIC_GRID)))
    if (far := ends > NORMAL_AFTER).any():
        best[:, :, far] = once_normal(ends[far] - NORMAL_AFTER)
    for made, after in strides:
        stay, belief = np.tensordot(_coin_moves(made, after), best, 1), belief_after(CLASSIC, made)
        if made in pulls:
            yield made, _shapes(CLASSIC_GRID, stay, ends - made, belief)
        gaps = (CLASSIC_GRID - belief.mean)[:, None, None]
        best = np.maximum(stay, _lefts(ends, made) * gaps, out=stay)

"""Payouts whose posteriors are all copies of one another, once shifted and scaled.

For each kind, `moves(weight, after)` takes a machine's values at `sds`, from when its posterior
has the weight `after`, back to their expectation at `weight`. Values are in SDs of the posterior.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from slotgame.bandit.arrays import Floats

_SPACING = 0.16
_NORMAL_SDS = np.arange(-4, 13, _SPACING)
_SKEWED_SDS = 2 * np.sinh(np.arange(-1.5, 4.0, 0.045))
_LOG_SUMS = np.arange(-7, 4.5, 0.3)  # in SDs


@dataclass(frozen=True, eq=False)
class Payouts:
    sds: Floats  # sure payouts, in SDs above the posterior's mean
    skew: float  # of one payout
    moves: Callable[[int, int], Floats]


@cache
def _normal_moves(weight: int, after: int) -> Floats:
    growth = after / weight - 1
    gaps = (_NORMAL_SDS - _NORMAL_SDS[:, None] * (1 + growth) ** 0.5) / growth**0.5
    density: Floats = np.exp(-np.minimum(gaps**2, 200) / 2)  # to underflow is slow
    return density * (_SPACING / math.sqrt(2 * np.pi * growth * (1 + growth)))


@cache
def _sharpening() -> Floats:
    """Straight lines between values lie above a bending curve. This lowers the values to suit."""
    values, widths = np.eye(len(_SKEWED_SDS)), np.diff(_SKEWED_SDS)[:, None]
    bends = np.diff(np.diff(values, axis=0) / widths, axis=0)
    values[1:-1] -= bends * (widths[1:] + widths[:-1]) / 24
    return values


@cache
def _exponential_moves(weight: int, after: int) -> Floats:
    """The pulls multiply the mean by a factor whose logarithm has a gamma distribution."""
    pulls, sds, size = after - weight, _SKEWED_SDS, len(_SKEWED_SDS)
    logs = _LOG_SUMS / pulls**0.5
    chances = np.exp(pulls * (logs - np.expm1(logs)))
    chances /= chances.sum()
    factors = np.exp(pulls * np.exp(logs) / ((weight + after + 1) / 2))
    factors /= factors @ chances
    # Each new mean moves and rescales λ, which is then shared between its neighbours in `sds`.
    scales = factors * ((weight - 1) / (after - 1)) ** 0.5
    reached = (sds[:, None] - (factors - 1) * (weight - 1) ** 0.5) / scales
    cells = sds[1:-1].searchsorted(reached)
    shares = ((reached - sds.take(cells)) / np.diff(sds).take(cells)).clip(min=0.0)
    cells += size * np.arange(size)[:, None]
    amounts = np.stack([1 - shares, shares]) * chances * scales
    moves = np.bincount(np.ravel([cells, cells + 1]), amounts.ravel(), size**2)
    sharp: Floats = moves.reshape(size, size) @ _sharpening()
    return sharp


NORMAL = Payouts(_NORMAL_SDS, 0.0, _normal_moves)
EXPONENTIAL = Payouts(_SKEWED_SDS, 2.0, _exponential_moves)

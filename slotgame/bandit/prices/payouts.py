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
_SKEWED_SDS = 2 * np.sinh(np.arange(-1.5, 4.0, 0.035))
_LOG_SUMS = np.arange(-7, 4.5, 0.25)  # in SDs


@dataclass(frozen=True, eq=False)
class Payouts:
    sds: Floats  # sure payouts, in SDs above the posterior's mean
    least_weight: int  # at which a posterior has an SD
    moves: Callable[[int, int], Floats]


@cache
def _normal_moves(weight: int, after: int) -> Floats:
    growth = after / weight - 1
    gaps = (_NORMAL_SDS - _NORMAL_SDS[:, None] * (1 + growth) ** 0.5) / growth**0.5
    density: Floats = np.exp(-np.minimum(gaps**2, 200) / 2)  # to underflow is slow
    return density * (_SPACING / math.sqrt(2 * np.pi * growth * (1 + growth)))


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
    cells = sds.searchsorted(reached).clip(1, size - 1) - 1
    shares = ((reached - sds[cells]) / np.diff(sds)[cells]).clip(min=0.0)
    cells += size * np.arange(size)[:, None]
    amounts = np.stack([1 - shares, shares]) * chances * scales
    return np.bincount(np.ravel([cells, cells + 1]), amounts.ravel(), size**2).reshape(size, size)


NORMAL = Payouts(_NORMAL_SDS, 1, _normal_moves)
EXPONENTIAL = Payouts(_SKEWED_SDS, 2, _exponential_moves)

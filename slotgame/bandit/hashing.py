"""Randomness that is the same on every platform and in every release.

NumPy does not promise that of its generators, so all that a seed decides comes from SplitMix64
(Steele, Lea and Flood 2014), which can jump straight to any place in its sequence. Saved games
and challenge codes depend on every constant here.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.special import ndtri

from slotgame.bandit.arrays import Floats, Ints

MAX_SEED = 2**64 - 1
NORMALS_A_HASH = 4

# Arrays, not Python numbers, which NumPy would convert afresh at every pull.
_STEP, _FIRST, _SECOND, _12, _27, _30, _31 = (
    np.array(number, np.uint64)
    for number in (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB, 12, 27, 30, 31)
)
_ONE = np.array(1.0).view(np.uint64)
_ALMOST_ONE = np.array(1 - 2**-53)


class Stream(IntEnum):
    """One seed gives these independent sequences."""

    MEANS = 0
    PAYOUTS = 1
    TIES = 2
    AGENT = 3
    RUNS = 4
    REELS = 5
    DAILY = 6
    WALK = 7


def splitmix(key: ArrayLike, index: ArrayLike) -> Ints:
    """Return number `index`, from 0, of the sequence that `key` starts. It is a key in turn."""
    x: Ints = np.array(index, np.uint64, ndmin=1) * _STEP + np.asarray(key, np.uint64)
    x += _STEP
    x ^= x >> _30
    x *= _FIRST
    x ^= x >> _27
    x *= _SECOND
    x ^= x >> _31
    return x


def uniform(key: ArrayLike, index: ArrayLike) -> Floats:
    """Turn the top 52 bits of `splitmix` into a number strictly between 0 and 1."""
    bits = splitmix(key, index)
    bits >>= _12
    bits |= _ONE
    uniforms: Floats = bits.view(np.float64)  # from 1 to 2
    uniforms -= _ALMOST_ONE
    return uniforms


@lru_cache(maxsize=4)
def _quantiles(sd: float) -> Floats:
    quantiles: Floats = sd * ndtri((np.arange(2**16) + 0.5) / 2**16)
    return quantiles


def normals(keys: Ints, hashes: range, sd: float) -> Iterator[Floats]:
    """Yield arrays of N(0, sd²) like `keys`: one from each 16 bits of a hash, the lowest first."""
    for hashed in splitmix(keys, np.reshape(hashes, (-1, 1, 1))):
        bits = hashed.astype("<u8", copy=False).view("<u2").reshape(*keys.shape, NORMALS_A_HASH)
        for part in range(NORMALS_A_HASH):
            yield _quantiles(sd).take(bits[..., part], mode="wrap")  # skips a check of bounds


def run_seeds(seed: int, runs: range) -> Ints:
    """Return the seeds of a simulation's games. They have 52 bits, which JSON keeps exact."""
    return splitmix(splitmix(seed, Stream.RUNS), np.arange(runs.start, runs.stop)) >> _12

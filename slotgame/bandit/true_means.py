"""The true means at each pull of a batch of games: fixed, changed at set pulls, or walking.

Pulls count from 0 here: the means "at" t are those of the pull that follows t pulls.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.hashing import NORMALS_A_HASH, normals

_STRIDE = 128  # pulls between the means that are kept, so that any pull is as quick to reach
_STRIDES_CACHED = 256
_FEW_CELLS = 500  # a batch this small hashes many steps at once, to spare calls to NumPy


class Walk(NamedTuple):
    """After each pull, every true mean μ becomes centre + keep × (μ − centre) + N(0, sd²)."""

    sd: float
    keep: float = 1.0
    centre: float = 0.0

    def moved(self, means: Floats, step: Floats) -> Floats:
        """Return the next means. They take the place of `step`, which spares an array a pull."""
        step += means if self.keep == 1 else self.centre + self.keep * (means - self.centre)
        return step


@dataclass(frozen=True, eq=False)
class Changes:
    """Means that are set anew in the course of a game."""

    at: Ints  # the pulls made before each change: rising, and at least 1
    means: Floats  # (changes, machines)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Changes)
            and np.array_equal(self.at, other.at)
            and np.array_equal(self.means, other.means)
        )

    def __hash__(self) -> int:
        return len(self.at)

    def listed(self) -> list[tuple[int, list[float]]]:
        """List each change as it is typed: the first pull that it holds for, from 1, and means."""
        return list(zip((self.at + 1).tolist(), self.means.tolist(), strict=True))


class TrueMeans:
    """One pull's means are (machines, games), as are `first` and the `keys` that hash a walk."""

    def __init__(
        self, first: Floats, keys: Ints, walk: Walk | None, changes: Changes | None
    ) -> None:
        self.first, self.move = first, bool(walk or changes)
        self._keys, self._walk, self._changes = keys, walk, changes
        self._kept = {0: first}  # by stride
        self._stride = lru_cache(_STRIDES_CACHED)(self._work_out_stride)

    def pull_by_pull(self) -> Iterator[Floats]:
        """Yield each pull's means in turn. Nothing is kept, however long the game."""
        return self._onwards(0, self.first)

    def at(self, pulls: Ints) -> Floats:
        """Return (pulls, machines, games) means, for any pulls in any order."""
        if not (self.move and len(pulls)):
            return np.broadcast_to(self.first, (len(pulls), *self.first.shape))
        strides, places = np.unique(pulls // _STRIDE, return_inverse=True)
        means = np.concatenate([self._stride(stride) for stride in strides.tolist()])
        return means.take(places * _STRIDE + pulls % _STRIDE, axis=0)

    def _work_out_stride(self, wanted: int) -> Floats:
        for stride in range(min(wanted, len(self._kept) - 1), wanted + 1):
            onwards = self._onwards(stride * _STRIDE, self._kept[stride])
            *means, self._kept[stride + 1] = islice(onwards, _STRIDE + 1)
        return np.array(means)

    def _onwards(self, start: int, means: Floats) -> Iterator[Floats]:
        walk, changes = self._walk, self._changes
        change = int(changes.at.searchsorted(start, "right")) if changes else 0
        steps = self._steps(start, walk.sd) if walk else iter(())
        for pull in count(start + 1):
            yield means
            if walk:
                means = walk.moved(means, next(steps))
            if changes and change < len(changes.at) and changes.at[change] == pull:
                means = changes.means[change, :, None] + np.zeros_like(means)
                change += 1

    def _steps(self, start: int, sd: float) -> Iterator[Floats]:
        hashes = _STRIDE // NORMALS_A_HASH if self._keys.size < _FEW_CELLS else 1
        for first in count(start // NORMALS_A_HASH, hashes):
            yield from normals(self._keys, range(first, first + hashes), sd)

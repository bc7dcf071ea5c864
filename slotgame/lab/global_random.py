"""The generators of `random` and `numpy.random`, which a user's agent may draw from."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, ClassVar

import numpy as np

type _State = tuple[Any, Any]


def _state() -> _State:
    return random.getstate(), np.random.get_state(legacy=False)  # noqa: NPY002


def _restore(state: _State) -> None:
    random.setstate(state[0])
    np.random.set_state(state[1])  # noqa: NPY002


class GlobalRandom:
    """One game's use of them. Games that take turns, as in a race, each keep their own place."""

    _holder: ClassVar[GlobalRandom | None] = None

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._place: _State | None = None

    def take(self) -> None:
        holder = GlobalRandom._holder
        if holder is self:
            return
        if holder:
            holder._place = _state()
        GlobalRandom._holder = self
        if self._place:
            _restore(self._place)
        else:
            self.reseed(0)

    def reseed(self, stage: int) -> None:
        """Both are Mersenne Twisters, so each gets a seed of its own."""
        random.seed(f"{self._seed} {stage}")
        np.random.seed([*divmod(self._seed, 2**32), stage])  # noqa: NPY002


@contextmanager
def generators_restored() -> Iterator[None]:
    """Leave them as they were found, for a program that has seeded them itself."""
    state = _state()
    try:
        yield
    finally:
        _restore(state)

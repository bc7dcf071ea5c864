"""Watches the variables that all the games of a user's agent share.

Games are played side by side, so state that is kept in such a variable mixes them up. A cache or a
log does no harm, though. The two are told apart by a rehearsal: the agent is asked with its
variables as they were at first, and must then give the same answer with them as they are.
"""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from types import GeneratorType, ModuleType
from typing import Any

import numpy as np

from slotgame.lab.variables import (
    RANDOM_GENERATORS,
    UNSET,
    Copy,
    Variable,
    code_within,
    variables_of,
)

type Changes = list[tuple[Variable, Copy]]  # each variable that has changed, with its first value


def _rewinder(source: Any) -> Callable[[], None]:
    """Return a function that puts a source of random numbers back to where it is now."""
    if isinstance(source, np.random.Generator):
        return partial(setattr, source.bit_generator, "state", source.bit_generator.state)
    if hasattr(source, "get_state"):
        return partial(source.set_state, source.get_state())
    return partial(source.setstate, source.getstate())


class SharedState:
    """`root` holds the agent's code, and `modules` lists any that it has imported privately."""

    def __init__(self, root: Variable, modules: Callable[[], Iterable[ModuleType]]) -> None:
        self._root, self._modules = root, modules
        self._first: dict[tuple[int, str], tuple[Variable, Copy]] = {}
        self._reached: dict[int, Any] = {}  # by id: the code and the generators found so far
        self.changes()

    def changes(self) -> Changes:
        """Walk through all that the code can reach, and compare each variable with its start."""
        changed: dict[tuple[int, str], tuple[Variable, Copy]] = {}
        reached: dict[int, Any] = {}
        waiting: list[Any] = list(self._modules())

        def compare(variable: Variable, owner_is_known: bool) -> None:
            value, key = variable.get(), (id(variable.holder), variable.key)
            now = Copy(value)
            waiting.extend(now.referred.values())
            if key not in self._first:
                made_in_play = owner_is_known and not isinstance(value, ModuleType)
                self._first[key] = (variable, Copy(UNSET) if made_in_play else now)
            # A Python generator cannot be copied, and is there only to be moved on.
            if now.pickled != self._first[key][1].pickled or isinstance(value, GeneratorType):
                changed[key] = self._first[key]

        compare(self._root, owner_is_known=False)
        while waiting:
            code = waiting.pop()
            if id(code) not in reached:
                reached[id(code)] = code
                waiting += code_within(code)
                for variable in variables_of(code):
                    compare(variable, id(code) in self._reached)
        self._reached = self._reached | reached
        return list(changed.values())

    @contextmanager
    def as_at_first(self, changes: Changes) -> Iterator[dict[int, Any]]:
        """Undo `changes` for a while, and afterwards rewind any random numbers that were drawn.

        This yields a memo for `deepcopy`, which undoes them in an object that holds their values.
        """
        generators = [
            each
            for each in self._reached.values()
            if isinstance(each, RANDOM_GENERATORS) and not isinstance(each, random.SystemRandom)
        ]
        restorers = [_rewinder(source) for source in (random, np.random, *generators)]
        restorers += [partial(variable.set, variable.get()) for variable, _ in changes]
        memo: dict[int, Any] = {}
        for variable, first in changes:
            memo[id(first.original)] = fresh = first.fresh()
            if isinstance(fresh, tuple):  # default arguments are kept in one
                memo.update(zip(map(id, first.original), fresh, strict=True))
            variable.set(fresh)
        try:
            yield memo
        finally:
            for restore in restorers:
                restore()

    def undo(self, changes: Changes) -> None:
        """Undo `changes` for good, so that a second try does not start from the first's state."""
        for variable, first in changes:
            variable.set(first.fresh())

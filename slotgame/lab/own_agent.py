"""A user's own function or class as an agent."""

import time
from abc import abstractmethod
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import cached_property, partial
from itertools import repeat
from types import ModuleType
from typing import Any

import numpy as np

from slotgame.bandit.agents import Agent, Memory, Reason, Situation, from_memory
from slotgame.bandit.arrays import Floats, Ints
from slotgame.errors import InputError, ScoreError
from slotgame.lab.answers import Answer, describe, read_answers, read_batched_answer, same_answer
from slotgame.lab.shared_state import Changes, SharedState
from slotgame.lab.variables import Variable
from slotgame.lab.view import View, class_of, is_batched

type Code = Callable[..., Any]  # a function of a View, or a class with `choose`

_CHECKS_A_GAME = 16  # at the least, for state that its games share
_GAMES_A_CHECK = 4
_CHECKING_SECONDS = 1.0  # for a batch, since a rehearsal may have to fill a costly cache afresh


class OwnCode:
    """This is a user's function or class, with a watch on the variables that its games share."""

    def __init__(self, code: Code, modules: Callable[[], Iterable[ModuleType]] = tuple) -> None:
        self.code = code
        self.is_class, self.is_batched = class_of(code) is not None, is_batched(code)
        self.shared = SharedState(Variable("its attributes or arguments", self, "code"), modules)

    def __reduce__(self) -> tuple[Any, ...]:
        return OwnCode, (self.code,)  # another process keeps a watch of its own


class _Players(Memory):
    """A player is the user's function, or one object of their class. Each has its own view."""

    def __init__(self, own: OwnCode, now: Situation) -> None:
        self._own, self._rng_seeds = own, now.rng_seeds
        self._next_check, self._seconds_checking = 0, 0.0

    @abstractmethod
    def _views(self, now: Situation) -> list[View]:
        """Make a view for each player."""

    @abstractmethod
    def _read(self, answers: list[Answer], now: Situation) -> tuple[Floats, bool]:
        """Turn the players' answers into scores, and say if none was an index."""

    @abstractmethod
    def _results(self, machines: Ints, coins: Floats) -> Iterable[tuple[Any, Any]]:
        """List the arguments of each player's `observe`."""

    @cached_property
    def _objects(self) -> list[Any]:
        """They are made at the first pull, so that the user's code runs only within a step."""
        count = 1 if self._own.is_batched else len(self._rng_seeds)
        return _call_each([self._own.code] * count, [()] * count, lambda made: made)

    @cached_property
    def _choosers(self) -> list[Code]:
        return [each.choose for each in self._objects]

    @cached_property
    def _observers(self) -> list[Code]:
        observes = self._own.is_class and hasattr(self._objects[0], "observe")
        return [each.observe for each in self._objects] if observes else []

    def scores(self, now: Situation) -> Floats:
        self.own_scores = None  # so that their memory, still in the cache, can be used again
        views = self._views(now)
        choosers = list(self._choosers) if self._own.is_class else [self._own.code] * len(views)
        if changes := self._changes_if_due(now):
            stride = max(len(views) // _GAMES_A_CHECK, 1)
            for player in range(int(now.left) % stride, len(views), stride):
                choosers[player] = partial(
                    self._rehearse_and_ask, player, choosers[player], changes
                )
        # An answer is copied at once, in case the agent uses the same array for its next game.
        keep = partial(np.array, copy=None if self._own.is_batched else True)
        scores, are_own = self._read(_call_each(choosers, zip(views), keep), now)
        self.own_scores = scores if are_own else None
        return scores

    def observe(self, cells: Ints, coins: Floats) -> None:
        if self._observers:
            _call_each(self._observers, self._results(cells // len(cells), coins), lambda _: None)

    def _changes_if_due(self, now: Situation) -> Changes:
        """Checks come often at first, then at even intervals, and at the last pull."""
        made = now.horizon - int(now.left)
        if made < self._next_check or self._seconds_checking > _CHECKING_SECONDS:
            return []
        interval = max(min(made // 2, now.horizon // _CHECKS_A_GAME), 1)
        self._next_check = min(made + interval, now.horizon - 1)
        started = time.perf_counter()
        changes = self._own.shared.changes()
        self._seconds_checking += time.perf_counter() - started
        return changes

    def _rehearse_and_ask(self, player: int, choose: Code, changes: Changes, view: View) -> Any:
        """Ask a player, and stop it if it would have answered otherwise without `changes`."""
        own, started = self._own, time.perf_counter()
        with own.shared.as_at_first(changes) as memo:
            expected = self._rehearse(player, view, memo)
        self._seconds_checking += time.perf_counter() - started
        answer = choose(view)
        if expected is not None and not same_answer(expected, np.asarray(answer)):
            own.shared.undo(changes)
            names = ", ".join(dict.fromkeys(variable.label for variable, _ in changes))
            raise ScoreError(
                player,
                f"it keeps state between calls in {names:.80}, which all of its games share. "
                "Keep state on self in a class, and take randomness from view.rng",
            )
        return answer

    def _rehearse(self, player: int, view: View, memo: dict[int, Any]) -> Answer | None:
        """Ask a copy of the player, so that its own memory and generator are left as they are."""
        original: Any = self._objects[player] if self._own.is_class else None
        try:
            twin, view = deepcopy((original, view), memo)
        except Exception:  # an object that holds a file, say, cannot be rehearsed
            return None
        try:
            if not self._own.is_class:
                return np.array(self._own.code(view))
            self._own.code()  # making an object may be what fills a shared table
            return np.array(twin.choose(view))
        except Exception, SystemExit:
            return np.array(None)  # it cannot answer without its state


def _call_each(
    functions: list[Code], arguments: Iterable[tuple[Any, ...]], keep: Callable[[Any], Any]
) -> list[Any]:
    """Call the user's code once for each player, and collect what `keep` makes of each result."""
    kept = []
    try:
        for function, given in zip(functions, arguments, strict=True):
            kept.append(keep(function(*given)))
    except ScoreError, KeyboardInterrupt:
        raise
    except BaseException as error:
        raise ScoreError(len(kept), f"it raised {describe(error)}") from error
    return kept


def _read_only(array: Floats) -> Floats:
    array.flags.writeable = False
    return array


class _PlayerPerGame(_Players):
    @cached_property
    def _rngs(self) -> list[np.random.Generator]:
        return [np.random.default_rng(seed) for seed in self._rng_seeds]

    def _views(self, now: Situation) -> list[View]:
        tally = now.tally
        known = _read_only(np.array([tally.mean.T, tally.pulls.T, tally.coins.T]))  # theirs to keep
        total, left, hall = repeat(int(tally.total)), repeat(int(now.left)), repeat(now.hall.name)
        return list(map(View, *known, total, left, hall, self._rngs, strict=False))

    def _read(self, answers: list[Answer], now: Situation) -> tuple[Floats, bool]:
        return read_answers(answers, len(now.tally.mean))

    def _results(self, machines: Ints, coins: Floats) -> Iterable[tuple[Any, Any]]:
        return zip(machines.tolist(), coins.tolist(), strict=True)


class _OnePlayerForAll(_Players):
    def __init__(self, own: OwnCode, now: Situation) -> None:
        super().__init__(own, now)
        tally = now.tally
        self._live = [_read_only(array.T) for array in (tally.mean, tally.pulls, tally.coins)]

    def _views(self, now: Situation) -> list[View]:
        mean, pulls, coins = self._live
        if self._own.is_class:  # a function keeps nothing, so it is spared the copies
            mean, pulls, coins = (_read_only(array.copy("K")) for array in self._live)
        total, left = int(now.tally.total), int(now.left)
        return [View(mean, pulls, coins, total, left, now.hall.name, now.rng)]

    def _read(self, answers: list[Answer], now: Situation) -> tuple[Floats, bool]:
        return read_batched_answer(answers[0], *now.tally.mean.shape)

    def _results(self, machines: Ints, coins: Floats) -> Iterable[tuple[Any, Any]]:
        return [(machines, coins)]


def own_agent(name: str, code: Code | OwnCode) -> Agent:
    """Make an agent of a function, which is asked once every machine is played, or of a class."""
    own = code if isinstance(code, OwnCode) else OwnCode(code)
    kind = class_of(own.code)
    if kind and not callable(getattr(kind, "choose", None)):
        raise InputError(f"the class {kind.__name__} has no method choose(self, view)")
    return Agent(
        name,
        from_memory,
        "your own agent",
        Reason.USERS_CODE,
        tries_each_first=not own.is_class,
        samples=own.is_batched,
        new_memory=partial(_OnePlayerForAll if own.is_batched else _PlayerPerGame, own),
    )

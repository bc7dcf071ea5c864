"""A user's own function or class as an agent."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import repeat
from typing import Any

import numpy as np

from slotgame.bandit.agents import Agent, Memory, Reason, Situation, from_memory
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.hashing import splitmix
from slotgame.errors import ScoreError
from slotgame.lab.answers import describe, read_answers, read_batched_answer, refuse_nan
from slotgame.lab.copies import copier
from slotgame.lab.global_random import GlobalRandom
from slotgame.lab.own_code import Code, OwnCode
from slotgame.lab.view import View, class_of

type Load = Callable[[], OwnCode]


class _Order:
    """The order in which each game's machines are shown, which is hashed if the means are given.

    Otherwise an agent that favours one place would have the same machine in every game.
    """

    def __init__(self, now: Situation) -> None:
        tally, (machines, games) = now.tally, now.tally.mean.shape
        self._is_hashed = now.means_given
        self.figures = self._typed = [tally.mean, tally.pulls, tally.coins]  # a view's, as shown
        if self._is_hashed:
            order = splitmix(now.rng_seeds, np.arange(machines)[:, None]).argsort(axis=0)
            self.figures = [np.take_along_axis(each, order, axis=0) for each in self._typed]
            self._shown_at = order.argsort(axis=0) * games + np.arange(games)

    def unshown(self, scores: Floats) -> Floats:
        return scores.take(self._shown_at) if self._is_hashed else scores

    def follow(self, cells: Ints) -> Ints:
        """Bring the figures up to date after a pull of these cells, and say where they show."""
        if not self._is_hashed:
            return cells
        shown_at: Ints = self._shown_at.take(cells)
        for shown, typed in zip(self.figures, self._typed, strict=True):
            shown.ravel()[shown_at] = typed.take(cells)
        return shown_at


class _Players(Memory):
    """A player is the user's function, or one object of their class. Each has its own view."""

    def __init__(self, load: Load, now: Situation) -> None:
        self._load, self._rng_seeds = load, now.rng_seeds
        self._global_random = GlobalRandom(now.rng_seeds[0])
        self._order = _Order(now)

    @cached_property
    def _own(self) -> OwnCode:
        """It is loaded at the first pull, so that the user's code runs only within a step."""
        own: OwnCode = _call_each([self._load], [()])[0]
        self._global_random.reseed(1)  # a seed of the file's own would make every game alike
        return own

    @cached_property
    def _methods(self) -> tuple[list[Code], list[Code]]:
        """Each player's `choose`, and its `observe` if it has one."""
        own = self._own
        count = 1 if own.is_batched else len(self._rng_seeds)
        if not own.is_class:
            return [own.code] * count, [own.observe] * count if own.observe else []
        objects = _call_each([own.code] * count, [()] * count)
        observing = objects if hasattr(objects[0], "observe") else []
        return [each.choose for each in objects], [each.observe for each in observing]

    def scores(self, now: Situation) -> Floats:
        self.own_scores = None  # so that their memory, still in the cache, can be used again
        self._global_random.take()
        choosers, _ = self._methods
        machines, games = now.tally.mean.shape
        if self._own.is_batched:
            (answer,) = _call_each(choosers, [(self._view_of_all(now),)], np.asarray)
            scores, are_own = read_batched_answer(answer, machines, games)
        else:  # an answer is copied at once, in case the agent uses the same array again
            answers = _call_each(choosers, zip(self._view_of_each(now)), np.array)
            scores, are_own = read_answers(answers, machines)
        scores = self._order.unshown(scores)
        refuse_nan(scores)
        self.own_scores = scores if are_own else None
        return scores

    def observe(self, cells: Ints, coins: Floats) -> None:
        self._global_random.take()
        shown_at, (_, observers) = self._order.follow(cells), self._methods
        if observers:
            places = shown_at // len(cells)
            if self._own.is_batched:
                _call_each(observers, [(places, coins)])
            else:
                _call_each(observers, zip(places.tolist(), coins.tolist(), strict=True))

    def _figures(self) -> list[Floats]:
        """The arrays of a view, as (games, machines)."""
        return [each.T for each in self._order.figures]

    @cached_property
    def _rngs(self) -> list[np.random.Generator]:
        return [np.random.default_rng(seed) for seed in self._rng_seeds]

    def _view_of_each(self, now: Situation) -> list[View]:
        known = _read_only(np.array(self._figures()))  # theirs to keep
        total, left = repeat(int(now.tally.total)), repeat(int(now.left))
        hall = repeat(now.hall.name)
        figures = known[0], known[1], known[2]  # to unpack an array is slow
        return list(map(View, *figures, total, left, hall, self._rngs, strict=False))

    def _view_of_all(self, now: Situation) -> View:
        figures = self._figures()
        if self._own.is_class:  # a function keeps nothing, so it is spared the copies
            figures = [array.copy("K") for array in figures]
        mean, pulls, coins = map(_read_only, figures)
        return View(mean, pulls, coins, int(now.tally.total), int(now.left), now.hall.name, now.rng)


def _call_each(
    functions: list[Code],
    arguments: Iterable[tuple[Any, ...]],
    keep: Callable[[Any], Any] = lambda result: result,
) -> list[Any]:
    """Call the user's code once for each player, and collect what `keep` makes of each result."""
    kept = []
    try:
        for function, given in zip(functions, arguments, strict=True):
            kept.append(keep(function(*given)))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise ScoreError(len(kept), f"it raised {describe(error)}") from error
    return kept


def _read_only(array: Floats) -> Floats:
    array.setflags(write=False)
    return array


@dataclass(frozen=True, kw_only=True)
class OwnAgent(Agent):
    load: Load  # gives a fresh load of the user's code
    is_original: bool  # it plays the very object that was given in Python, so its logs are filled

    def loaded_by(self, load: Load) -> Agent:
        """Return this agent, with each batch's code from `load`."""
        return replace(self, new_memory=partial(_Players, load))


def agent_of(name: str, first: OwnCode, load: Load, is_original: bool = False) -> OwnAgent:
    """A function is asked once every machine is played, and a class from the first pull."""
    return OwnAgent(
        name,
        from_memory,
        "your own agent",
        Reason.USERS_CODE,
        tries_each_first=not first.is_class,
        samples=first.is_batched,
        new_memory=partial(_Players, (lambda: first) if is_original else load),
        load=load,
        is_original=is_original,
    )


def own_agent(name: str, code: Code) -> OwnAgent:
    """Make an agent of a function or a class in Python. A fresh load of it is a copy."""
    innermost = class_of(code) or inspect.unwrap(getattr(code, "func", code))
    own = OwnCode(code, getattr(innermost, "__globals__", {}))
    return agent_of(name, own, copier(own, getattr(innermost, "__module__", "")), is_original=True)

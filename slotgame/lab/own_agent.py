"""A user's own function or class as an agent."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice, repeat
from typing import Any

import numpy as np

from slotgame.bandit.agents import Agent, Memory, Reason, Situation, from_memory
from slotgame.bandit.arrays import Floats, Ints
from slotgame.errors import ScoreError
from slotgame.lab.answers import describe, read_answers, read_batched_answer, refuse_nan
from slotgame.lab.copies import copier
from slotgame.lab.global_random import GlobalRandom
from slotgame.lab.own_code import Code, OwnCode
from slotgame.lab.view import View, class_of

type Load = Callable[[], OwnCode]


class _Players(Memory):
    """A player is the user's function, or one object of their class. Each has its own view."""

    def __init__(self, loads: Sequence[Load], now: Situation) -> None:
        """There is one load for all the games, or one for each."""
        self._loads, self._rng_seeds = loads, now.rng_seeds
        self._global_random = GlobalRandom(now.rng_seeds[0])
        self._figures = [each.T for each in (now.tally.mean, now.tally.pulls, now.tally.coins)]

    @cached_property
    def _loaded(self) -> list[OwnCode]:
        """It is loaded at the first pull, so that the user's code runs only within a step."""
        loaded = list(_call_each(self._loads, [()] * len(self._loads)))
        self._global_random.reseed(1)  # a seed of the file's own would make every game alike
        return loaded

    @cached_property
    def _methods(self) -> tuple[list[Code], list[Code]]:
        """Each player's `choose`, and its `observe` if it has one."""
        first = self._loaded[0]
        players = 1 if first.is_batched else len(self._rng_seeds)
        loaded = self._loaded * (players // len(self._loaded))
        if not first.is_class:
            return [own.code for own in loaded], [own.observe for own in loaded if own.observe]
        objects = list(_call_each([own.code for own in loaded], [()] * players))
        observing = objects if hasattr(objects[0], "observe") else []
        return [each.choose for each in objects], [each.observe for each in observing]

    def scores(self, now: Situation) -> Floats:
        self.own_scores = None  # so that their memory, still in the cache, can be used again
        self._global_random.take()
        choosers, _ = self._methods
        machines, games = now.tally.mean.shape
        if self._loaded[0].is_batched:
            (answer,) = _call_each(choosers, [(self._view_of_all(now),)], np.asarray)
            scores, are_own = read_batched_answer(answer, machines, games)
        else:
            answers = _call_each(choosers, zip(self._view_of_each(now)), np.asarray)
            scores, are_own = read_answers(answers, machines)
        refuse_nan(scores, now.as_typed)
        self.own_scores = scores if are_own else None
        return scores

    def observe(self, cells: Ints, coins: Floats) -> None:
        _, observers = self._methods
        if observers:
            self._global_random.take()
            places = cells // len(cells)
            if self._loaded[0].is_batched:
                list(_call_each(observers, [(places, coins)]))
            else:
                list(_call_each(observers, zip(places.tolist(), coins.tolist(), strict=True)))

    @cached_property
    def _rngs(self) -> list[np.random.Generator]:
        return [np.random.default_rng(seed) for seed in self._rng_seeds]

    def _view_of_each(self, now: Situation) -> Iterator[View]:
        known = _read_only(np.array(self._figures))  # theirs to keep
        alike = repeat(int(now.tally.total)), repeat(int(now.left)), repeat(now.hall.name)
        views = map(View, known[0], known[1], known[2], *alike, self._rngs, strict=False)
        return islice(views, len(self._rngs))  # to run off the end of an array is slow

    def _view_of_all(self, now: Situation) -> View:
        figures = self._figures
        if self._loaded[0].is_class:  # a function keeps nothing, so it is spared the copies
            figures = [array.copy("K") for array in figures]
        mean, pulls, coins = map(_read_only, figures)
        return View(mean, pulls, coins, int(now.tally.total), int(now.left), now.hall.name, now.rng)


def _call_each(
    functions: Sequence[Code],
    arguments: Iterable[tuple[Any, ...]],
    keep: Callable[[Any], Any] = lambda result: result,
) -> Iterator[Any]:
    """Call the user's code once for each player, and yield what `keep` makes of each result."""
    for game, (function, given) in enumerate(zip(functions, arguments, strict=True)):
        try:
            kept = keep(function(*given))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise ScoreError(game, f"it raised {describe(error)}") from error
        yield kept


def _read_only(array: Floats) -> Floats:
    array.setflags(write=False)
    return array


@dataclass(frozen=True, kw_only=True)
class OwnAgent(Agent):
    load: Load  # gives a fresh load of the user's code
    is_original: bool  # it plays the very object that was given in Python, so its logs are filled

    def loaded_by(self, *loads: Load) -> Agent:
        """Return this agent, with each batch's code from one load, or each game's from its own."""
        return replace(self, new_memory=partial(_Players, loads))


def agent_of(name: str, first: OwnCode, load: Load, is_original: bool = False) -> OwnAgent:
    """A function is asked once every machine is played, and a class from the first pull."""
    return OwnAgent(
        name,
        from_memory,
        "your own agent",
        Reason.USERS_CODE,
        tries_each_first=not first.is_class,
        samples=first.is_batched,
        needs_shuffling=True,
        new_memory=partial(_Players, [(lambda: first) if is_original else load]),
        load=load,
        is_original=is_original,
    )


def own_agent(name: str, code: Code) -> OwnAgent:
    """Make an agent of a function or a class in Python. A fresh load of it is a copy."""
    innermost = class_of(code) or inspect.unwrap(getattr(code, "func", code))
    own = OwnCode(code, getattr(innermost, "__globals__", {}))
    return agent_of(name, own, copier(own, getattr(innermost, "__module__", "")), is_original=True)

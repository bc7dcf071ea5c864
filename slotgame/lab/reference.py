"""Plays a user's agent as quickly as it can be played rightly.

The reference way to play a game is alone, from a fresh load of the code, with the global
generators seeded by the game. A quicker way stands only if a few games, spread from the first to
the last, go pull for pull as they do from fresh loads. For a batched agent, read batch for game.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache

import numpy as np

from slotgame.bandit.agents import Agent, Reason, Situation
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import Deal
from slotgame.errors import AgentError, InputError
from slotgame.lab.own_agent import OwnAgent
from slotgame.lab.process import Report
from slotgame.lab.results import Block

type Measure = Callable[[Batch, Report], list[Block]]

_CHECKED_GAMES = 4
_PULLS_A_REPORT = 64
_CHECKED_OPENING = 10  # pulls of a batched agent: randomness of its own soon shows


class _DiffersError(Exception):
    """A pull was not the one that the reference way made."""


class _CheckedBatch(Batch):
    """It stops as soon as one of `games` strays from its row of `expected` machines."""

    def __init__(self, agent: Agent, deal: Deal, seeds: Ints, games: Ints, expected: Ints) -> None:
        super().__init__(agent, deal.tape(seeds), deal.pulls)
        self._games = games
        self._expected = expected.T.astype(np.intp) * len(seeds) + games  # cells, by pull

    def step(self) -> Ints:
        expected = self._expected[self.made : self.made + 1]
        cells = super().step()
        if len(expected) and cells.take(self._games).tobytes() != expected.tobytes():
            raise _DiffersError
        return cells


def _following(machines: Ints) -> Agent:
    """Make an agent that repeats these (games, pulls)."""

    def score(now: Situation) -> Floats:
        pulled = machines[:, now.horizon - now.left]
        return np.equal.outer(np.arange(len(now.tally.mean)), pulled).astype(np.float64)

    return Agent("", score, "", Reason.SCHEDULE, tries_each_first=False)


class OwnGames:
    """One block of a user's agent's games. After `play`, `repeats` says if it would go so again."""

    def __init__(self, deal: Deal, agent: OwnAgent, seeds: Ints, report: Report) -> None:
        self._deal, self._agent, self._seeds, self._report = deal, agent, seeds, report
        self._afresh = agent.loaded_by(agent.load)
        self._checked = np.linspace(0, len(seeds) - 1, min(len(seeds), _CHECKED_GAMES), dtype=int)
        self.repeats = True

    def play(self, measure: Measure, is_first: bool) -> list[Block]:
        if self._agent.samples:  # it is batched
            return self._as_one_batch(measure, is_first)
        reference = cache(lambda: self._one_by_one(self._afresh, self._checked))
        with self._unless_wrong():
            expected = self._tried_on_copies() if self._agent.is_original else reference()
            batch = _CheckedBatch(self._agent, self._deal, self._seeds, self._checked, expected)
            return measure(batch, self._report)
        expected = reference()
        with self._unless_wrong():
            return self._from_one_load(measure, expected)
        machines = self._one_by_one(self._afresh, range(len(self._seeds)), counts=True)
        self.repeats = np.array_equal(machines[self._checked], expected)
        if not self.repeats and self._agent.load() is self._agent.load():
            raise InputError(
                f"the games of {self._agent.name} affect each other through something that cannot "
                "be copied, such as a generator: make that in the __init__ of a class"
            )
        return self._measured(measure, machines)

    @contextmanager
    def _unless_wrong(self) -> Iterator[None]:
        """Give up on a quicker way. An error counts only if the reference way meets it too."""
        try:
            yield
        except _DiffersError:
            pass
        except AgentError as error:
            self._one_by_one(self._afresh, np.flatnonzero(self._seeds == error.seed))

    def _measured(self, measure: Measure, machines: Ints) -> list[Block]:
        return measure(self._batch(_following(machines), self._seeds), lambda _: None)

    def _batch(self, agent: Agent, seeds: Ints) -> Batch:
        return Batch(agent, self._deal.tape(seeds), self._deal.pulls)

    def _as_one_batch(self, measure: Measure, is_first: bool) -> list[Block]:
        """This is its reference way, so all that is left to learn is whether it repeats."""
        deal, seeds, games = self._deal, self._seeds, np.arange(len(self._seeds))
        if is_first:
            trial = self._batch(self._afresh, seeds)
            pulls = min(deal.machines + _CHECKED_OPENING, deal.pulls)
            opening = np.array([trial.step() // len(seeds) for _ in range(pulls)]).T
            with suppress(_DiffersError):
                return measure(
                    _CheckedBatch(self._agent, deal, seeds, games, opening), self._report
                )
            self.repeats = False
        return measure(self._batch(self._afresh, seeds), self._report)

    def _tried_on_copies(self) -> Ints:
        """Return the checked games' pulls, if they go the same with a copy each and with one copy.

        So a run that would fail its check does not spoil the user's variables. To save time, they
        are all played in step. Any draws from the global generators then differ between the two.
        """
        load, count = self._agent.load, len(self._checked)
        agent = self._agent.loaded_by(*[load] * count, *[cache(load)] * count)
        trial = self._batch(agent, np.tile(self._seeds[self._checked], 2))
        apart, sharing = np.split(self._pulls(trial), 2)
        if not np.array_equal(apart, sharing):
            raise _DiffersError
        return apart

    def _from_one_load(self, measure: Measure, expected: Ints) -> list[Block]:
        """This spares code that is slow to load, if all that it needs is the seeding."""
        agent = self._agent.loaded_by(cache(self._agent.load))
        if np.array_equal(self._one_by_one(agent, self._checked), expected):  # or stop early
            machines = self._one_by_one(agent, range(len(self._seeds)), counts=True)
            if np.array_equal(machines[self._checked], expected):
                return self._measured(measure, machines)
        raise _DiffersError

    def _one_by_one(self, agent: Agent, games: Iterable[int], counts: bool = False) -> Ints:
        """Play each game alone, for its (games, pulls) machines. It is progress if it `counts`."""
        alone = (self._batch(agent, self._seeds[game : game + 1]) for game in games)
        return np.concatenate([self._pulls(batch, counts) for batch in alone])

    def _pulls(self, batch: Batch, counts: bool = False) -> Ints:
        """Play a batch to its end, for its (games, pulls) machines."""
        machines = np.empty((self._deal.pulls, len(batch.tape.seeds)), np.uint16)
        for start in range(0, len(machines), _PULLS_A_REPORT):
            part = machines[start : start + _PULLS_A_REPORT]
            part[:] = np.array([batch.step() for _ in part]) // machines.shape[1]
            self._report(part.size if counts else 0)
        return machines.T

"""Each pull graded on what was known when it was made, by the Gittins index that it gave up."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import groupby

import numpy as np

from slotgame.bandit.agents import Agent, Situation, gittins
from slotgame.bandit.arrays import Bools, Floats, Ints
from slotgame.bandit.tally import Tally
from slotgame.game.pull_log import PullLog

# Index given up, in SDs of the hall's settings. docs/review.md shows how agents fare under these.
SLIP, BLUNDER = 0.6, 1.2
_WORST = 8  # pulls worth a visit


class Grade(IntEnum):
    GOOD = 0
    ADVISED = 1  # it gave up enough for a mark, but the advisor recommended it
    SLIP = 2
    BLUNDER = 3

    @property
    def mark(self) -> str:
        return "·u?X"[self]


@dataclass(frozen=True)
class Grades:
    """Each array has an entry a pull."""

    machines: Ints
    grades: Ints
    given_up: Floats
    better: Ints  # the machine with the top index
    advised: Bools

    def total(self, grade: Grade) -> int:
        return int((self.grades == grade).sum())

    @cached_property
    def worst(self) -> list[int]:
        """The costliest marked pulls, in order of play. A repeated mistake counts once."""
        marked = np.flatnonzero(self.grades >= Grade.SLIP).tolist()
        repeats = groupby(marked, lambda at: (self.machines[at], self.better[at]))
        each = [max(pulls, key=self.given_up.item) for _, pulls in repeats]
        return sorted(sorted(each, key=self.given_up.item)[-_WORST:])


def _moments(player: PullLog) -> Situation:
    """What the player knew before each pull, as a batch with a game a moment."""
    deal, moments = player.deal, np.arange(player.made)
    first = player.counts(0)
    added = np.zeros((*first.shape, player.made + 1))
    added[..., 0] = first
    added[0, player.machines, moments + 1] = 1
    added[1:, player.machines, moments + 1] = player.outcomes(player.made)
    known = added.cumsum(axis=-1)[..., :-1]
    return Situation(deal.hall, Tally(known[0], known[1:]), deal.pulls - moments, deal.pulls)


def grade(player: PullLog, advisor: Agent) -> Grades:
    now, machines = _moments(player), player.machines
    pulled = (machines, np.arange(player.made))
    indices, advice = gittins(now), advisor.scores(now)
    given_up = (indices.max(axis=0) - indices[pulled]) / player.deal.hall.spread
    advised = advice[pulled] == advice.max(axis=0)
    grades = np.select(
        [given_up < SLIP, advised, given_up < BLUNDER],
        [Grade.GOOD, Grade.ADVISED, Grade.SLIP],
        Grade.BLUNDER,
    )
    return Grades(machines, grades, given_up, indices.argmax(axis=0), advised)

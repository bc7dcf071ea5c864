"""Each pull graded on what was known when it was made, by the Gittins index that it gave up."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import groupby

import numpy as np

from slotgame.bandit.advisor import Advice
from slotgame.bandit.agents import Agent, Situation, gittins
from slotgame.bandit.arrays import Bools, Floats, Ints
from slotgame.bandit.tally import Tally
from slotgame.game.play import Play
from slotgame.game.words import chance, count, per_pull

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

    def summary(self) -> str:
        good, advised, slips, blunders = map(self.total, Grade)
        ucb = f", {advised:,} UCB's choice" if advised else ""
        return f"{good:,} good{ucb}, {count(slips, 'slip')}, {count(blunders, 'blunder')}"

    def explain(self, at: int, advice: Advice) -> str:
        """What was better than the pull that follows `at`, and why. `advice` is of that moment."""
        machine, better, hall = int(self.machines[at]), int(self.better[at]), advice.hall
        pull, grade = f"You pull {machine + 1}", Grade(self.grades[at])
        if grade is Grade.GOOD:
            how = "the best" if machine == better or not self.given_up[at] else "a good"
            too = ", and the advisor rated none higher" * bool(self.advised[at])
            return f"{pull}: {how} choice on what you knew{too}."
        if grade is Grade.ADVISED:
            return f"{pull}: UCB's choice. Planning for the pulls left would pick {better + 1}."
        pull, left = f"{pull}, a {grade.name.lower()}.", count(advice.left, hall.pull_word)
        if not advice.pulls[better]:
            return f"{pull} {better + 1} was still untried, with {left} left to gain from it."
        if advice.expected[better] < advice.expected[machine]:
            return (
                f"{pull} You gave up on {better + 1} too early: it was still "
                f"{chance(advice.p_best[better])} likely to be best, with {left} left."
            )
        mine, theirs = (per_pull(hall, advice.expected[m]) for m in (machine, better))
        instead = f"{better + 1} promised {theirs} against {mine}"
        if advice.left * 3 <= len(self.grades):
            return f"{pull} With {left} left, it was too late to explore: {instead}."
        if not advice.pulls[machine]:
            return f"{pull} You had already found a good machine: {instead}."
        hope = chance(advice.p_best[machine])
        return f"{pull} Its chance of being best was only {hope}: {instead}."


def _moments(play: Play) -> Situation:
    """What the player knew before each pull, as a batch with a game a moment."""
    deal, moments = play.deal, np.arange(play.made)
    first = play.table(0)
    added = np.zeros((*first.shape, play.made + 1))
    added[..., 0] = first
    added[0, play.machines, moments + 1] = 1
    added[1:, play.machines, moments + 1] = play.outcomes(play.made)
    known = added.cumsum(axis=-1)[..., :-1]
    return Situation(deal.hall, Tally(known[0], known[1:]), deal.pulls - moments, deal.pulls)


def grade(play: Play, advisor: Agent) -> Grades:
    now, machines = _moments(play), play.machines
    pulled = (machines, np.arange(play.made))
    indices, advice = gittins(now), advisor.scores(now)
    given_up = (indices.max(axis=0) - indices[pulled]) / play.deal.hall.spread
    advised = advice[pulled] == advice.max(axis=0)
    grades = np.select(
        [given_up < SLIP, advised, given_up < BLUNDER],
        [Grade.GOOD, Grade.ADVISED, Grade.SLIP],
        Grade.BLUNDER,
    )
    return Grades(machines, grades, given_up, indices.argmax(axis=0), advised)

"""One puzzle, and all that can be said of it once it has been answered."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slotgame.bandit.agents import AGENTS, Situation
from slotgame.bandit.arrays import Floats
from slotgame.bandit.gittins import approximate_index, gittins_index
from slotgame.bandit.prices import price
from slotgame.bandit.tally import Tally
from slotgame.features.puzzles.rules.themes import HALL, Theme
from slotgame.game.grades import Grades
from slotgame.game.position import Grade, Position

_EVERY_LEFT = 100  # up to so many pulls left, each number is priced
_LONGER_LEFTS = 40  # how many are priced beyond that
_OWN_PUZZLES = 5  # from one game, at the most
_OWN_LEAST_SLIDE = 20  # pulls left that the slide reaches, however short the game


@dataclass(frozen=True, eq=False)
class Puzzle:
    table: Floats  # (1 + parts, machines): the pulls, then the sums
    position: Position
    most_left: int  # how far the pulls left can slide
    theme: Theme | None = None  # a puzzle from one's own game has no theme or difficulty
    difficulty: int | None = None
    played: tuple[int, int] | None = None  # but it has the pulls before it, and the machine pulled

    @cached_property
    def tally(self) -> Tally:
        return Tally.of_one_game(self.table)

    def accepts(self, machine: int) -> bool:
        """Whether a pull is right. In a real game, several can be too close to call."""
        return self.position.grade(machine) is Grade.GOOD

    def picks(self, agent: str) -> list[int]:
        """The machines that an agent scores highest."""
        position = self.position
        now = Situation(position.hall, self.tally, position.left, self.most_left)
        scores = AGENTS[agent].scores(now)[:, 0]
        return np.flatnonzero(scores == scores.max()).tolist()

    @property
    def runner_up(self) -> int:
        return self.position.runner_up(self.position.best)

    @property
    def decoy(self) -> int:
        """The wrong machine that tempts most, which is the one that the theme is about."""
        position = self.position
        match self.theme:
            case None if self.played:
                return self.played[1]
            case Theme.EXPLORE | Theme.UNTRIED:
                return int(position.pays.argmax())
            case Theme.THIN_RECORD:
                return int(self.tally.mean.argmax())
            case Theme.UCB_WRONG:
                return self.picks("ucb")[0]
            case Theme.TOO_LATE:
                with_time = approximate_index(position.hall, self.tally, self.most_left)[:, 0]
                with_time[position.best] = -np.inf
                return int(with_time.argmax())
        return self.runner_up

    @property
    def has_break_evens(self) -> bool:
        """Whether the table of exact indices holds this position."""
        position = self.position
        longest = int(position.pulls.max()) + position.left
        return position.hall is HALL and longest <= HALL.exact_pulls

    def break_even(self, machine: int) -> float:
        """The sure payout a pull that is as good as a machine: its Gittins index."""
        indices = gittins_index(HALL, self.tally, self.position.left, HALL.exact_pulls)
        return float(indices[machine, 0])

    def what_ifs(self) -> WhatIfs:
        """Price the same records with other numbers of pulls left."""
        hall, every = self.position.hall, min(self.most_left, _EVERY_LEFT)
        longer = np.geomspace(every, self.most_left, _LONGER_LEFTS).round().astype(int).tolist()
        lefts = sorted({*range(1, every + 1), *longer, self.position.left})
        prices = price(hall, self.tally, np.array(lefts))
        columns = zip(lefts, prices.pays.T, prices.teaches.T, prices.exact, strict=True)
        positions = [
            Position(hall, self.position.pulls, left, pays, teaches, not exact)
            for left, pays, teaches, exact in columns
        ]
        start = lefts.index(self.position.left)
        positions[start] = self.position  # so that rounding cannot part it from the answer
        return WhatIfs(positions, start)


@dataclass(frozen=True)
class WhatIfs:
    """One set of records, from 1 pull left upwards. A stop is a place in `positions`."""

    positions: list[Position]
    start: int  # the puzzle's own stop

    @cached_property
    def right_pulls(self) -> list[int]:
        """The right pull at each stop. Where it is as good as any, that is the puzzle's own."""
        own = self.positions[self.start].best
        return [own if np.isclose(each.cost[own], 0) else each.best for each in self.positions]

    @cached_property
    def flip(self) -> int | None:
        """The nearest stop at which another machine is the right pull."""
        own = self.right_pulls[self.start]
        others = [stop for stop, right in enumerate(self.right_pulls) if right != own]
        return min(others, key=lambda stop: abs(stop - self.start), default=None)


def own_puzzles(grades: Grades) -> list[Puzzle]:
    """Make puzzles of a player's worst mistakes, one of each, with the costliest pull first."""
    player, most_left = grades.player, max(grades.player.deal.pulls, _OWN_LEAST_SLIDE)
    moments = [mistake.at for mistake in grades.mistakes if grades.grades[mistake.at] > Grade.GOOD]
    moments.sort(key=lambda at: grades.costs[at], reverse=True)
    return [
        Puzzle(
            player.counts(at).copy(),
            grades.position(at),
            most_left,
            played=(at, int(player.machines[at])),
        )
        for at in moments[:_OWN_PUZZLES]
    ]

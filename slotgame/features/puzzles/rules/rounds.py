"""How puzzles follow one another: in practice, and in a day's five."""

from collections.abc import Iterator
from datetime import date
from itertools import chain, islice

from slotgame.features.puzzles.rules.progress import Progress
from slotgame.features.puzzles.rules.puzzle import Puzzle
from slotgame.features.puzzles.rules.search import (
    DAILY_PUZZLES,
    DIFFICULTIES,
    Stock,
    daily_seed,
    themes_in_turn,
)

_WEAKEST_EVERY = 5  # puzzles


class Practice:
    """Puzzles without end, at the solver's difficulty, with more of their weakest theme."""

    def __init__(self, seed: int, progress: Progress) -> None:
        self._progress = progress
        self._stock, self._themes = Stock(seed), themes_in_turn(seed)
        self._asked = 0

    def next(self) -> Puzzle:
        self._asked += 1
        weakest = self._progress.weakest if self._asked % _WEAKEST_EVERY == 0 else None
        return self._stock.take(self._progress.difficulty, weakest or next(self._themes))

    def search_ahead(self) -> Iterator[None]:
        """Return steps that make `next` quick, whichever way the answer moves the difficulty."""
        difficulty = self._progress.difficulty
        near = [
            each for each in (difficulty, difficulty + 1, difficulty - 1) if each in DIFFICULTIES
        ]
        return chain(*map(self._stock.search_ahead, near))


class Daily:
    """A day's puzzles, which are the first five of its seed's quiz. A place counts from 0."""

    def __init__(self, day: date) -> None:
        self.day, self._seed = day, daily_seed(day)
        self._themes = list(islice(themes_in_turn(self._seed), DAILY_PUZZLES))

    def puzzle(self, place: int) -> Puzzle:
        return Stock(self._seed).take(list(DIFFICULTIES)[place], self._themes[place])

    def search_ahead(self) -> Iterator[None]:
        return chain(*map(Stock(self._seed).search_ahead, DIFFICULTIES))

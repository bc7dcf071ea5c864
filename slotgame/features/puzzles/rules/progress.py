"""The difficulty, weakest theme and daily results that follow from a solver's attempts."""

from collections import defaultdict, deque
from datetime import date
from typing import NamedTuple

from slotgame.features.puzzles.rules.search import DAILY_PUZZLES, DIFFICULTIES
from slotgame.features.puzzles.rules.themes import Theme

STEPS_A_DIFFICULTY = 3  # a right answer climbs one step
_STEPS_LOST = 2  # for a wrong one, so a solver settles where two in three are right
_TOP_STEP = STEPS_A_DIFFICULTY * len(DIFFICULTIES)
_REMEMBERED = 10  # attempts at each theme


class Attempt(NamedTuple):
    day: date
    theme: Theme
    right: bool
    daily: int | None = None  # which of that day's puzzles it was, from 0


class Progress:
    def __init__(self) -> None:
        self._step = 0
        self._dailies: dict[tuple[date, int], bool] = {}
        self._recent: defaultdict[Theme, deque[bool]] = defaultdict(
            lambda: deque(maxlen=_REMEMBERED)
        )

    def counts(self, attempt: Attempt) -> bool:
        """Only the first attempt at a daily puzzle counts."""
        return (attempt.day, attempt.daily) not in self._dailies

    def add(self, attempt: Attempt) -> None:
        """The daily puzzles are not chosen to suit the solver, and so move no difficulty."""
        if not self.counts(attempt):
            return
        self._recent[attempt.theme].append(attempt.right)
        if attempt.daily is not None:
            self._dailies[attempt.day, attempt.daily] = attempt.right
        elif attempt.right:
            self._step = min(self._step + 1, _TOP_STEP)
        else:
            self._step = max(self._step - _STEPS_LOST, 0)

    @property
    def difficulty(self) -> int:
        return min(1 + self._step // STEPS_A_DIFFICULTY, len(DIFFICULTIES))

    @property
    def steps(self) -> int:
        """The steps climbed within the difficulty."""
        return self._step - (self.difficulty - 1) * STEPS_A_DIFFICULTY

    def record(self, theme: Theme) -> tuple[int, int]:
        """How many of the latest attempts at a theme were right, and how many there were."""
        return sum(self._recent[theme]), len(self._recent[theme])

    @property
    def weakest(self) -> Theme | None:
        """The theme most likely to go wrong, among those that lately have."""

        def chance_of_right(theme: Theme) -> float:
            right, asked = self.record(theme)
            return (right + 1) / (asked + 2)

        failed = [theme for theme in Theme if not all(self._recent[theme])]
        return min(failed, key=chance_of_right, default=None)

    def daily(self, day: date) -> list[bool | None]:
        """Whether each of a day's puzzles was right at the first attempt, or None if untried."""
        return [self._dailies.get((day, place)) for place in range(DAILY_PUZZLES)]

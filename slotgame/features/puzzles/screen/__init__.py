"""The three ways to solve puzzles: `practise`, `daily_five`, and `from_review`."""

from datetime import date

from slotgame.bandit.deal import random_seed
from slotgame.features.puzzles import words
from slotgame.features.puzzles.rules.progress import Attempt
from slotgame.features.puzzles.rules.puzzle import Puzzle, own_puzzles
from slotgame.features.puzzles.rules.rounds import Daily, Practice
from slotgame.features.puzzles.rules.search import DAILY_PUZZLES
from slotgame.features.puzzles.screen.daily import DailyPuzzlesScreen
from slotgame.features.puzzles.screen.puzzle import PuzzleScreen
from slotgame.features.puzzles.store import ProgressFile, open_progress
from slotgame.game.codes import today
from slotgame.game.grades import Grades
from slotgame.text.formatting import count, plain
from slotgame.ui.page import tell
from slotgame.ui.shell import Shell


class _RecordedScreen(PuzzleScreen):
    """Puzzles whose answers count towards the solver's progress."""

    def __init__(self, name: str, puzzle: Puzzle, file: ProgressFile) -> None:
        super().__init__(name, puzzle)
        self.file, path = file, plain(str(file.path))
        if file.failure:
            self.notice = f"Your progress cannot be read from {path}: {file.failure}."
        elif file.damaged_lines:
            lines = count(file.damaged_lines, "line")
            self.notice = f"Your progress leaves out {lines} that could not be read, in {path}."

    def on_mount(self) -> None:
        self.app.store.keep(self.file)

    def record(self, day: date, right: bool, daily: int | None = None) -> None:
        assert self.puzzle.theme
        if not self.file.add(Attempt(day, self.puzzle.theme, right, daily)):
            self.tell("Only your first attempt counts.")
        self.app.store.save()


class _EndlessScreen(_RecordedScreen):
    def __init__(self, seed: int) -> None:
        file = open_progress()
        self._practice, self._results = Practice(seed, file.progress), list[bool]()
        super().__init__("PUZZLES", self._practice.next(), file)
        self.ahead, self.about = self._practice.search_ahead(), words.standing(file.progress)

    def answered(self, right: bool) -> None:
        self.record(today(), right)
        self._results.append(right)
        self.about = words.standing(self.file.progress)
        self.score = f"{sum(self._results)} of {len(self._results)} right"

    def go_on(self) -> None:
        puzzle = self._practice.next()
        self.ahead = self._practice.search_ahead()
        self.ask(puzzle)

    def action_daily(self) -> None:
        _open_daily(self.app, Daily(today()), self.file)


class _DailyScreen(_RecordedScreen):
    def __init__(self, daily: Daily, file: ProgressFile, place: int) -> None:
        super().__init__("DAILY FIVE", daily.puzzle(place), file)
        self._daily, self._place = daily, place
        self._label()

    def _label(self) -> None:
        self.about = f"{self._daily.day}, puzzle {self._place + 1}"
        self.score = words.marks(self.file.progress.daily(self._daily.day))
        self.ahead = self._daily.search_ahead()

    def answered(self, right: bool) -> None:
        self.record(self._daily.day, right, self._place)
        self.score = words.marks(self.file.progress.daily(self._daily.day))

    def go_on(self) -> None:
        self._place += 1
        if self._place == DAILY_PUZZLES:
            self.app.pop_screen()
            _open_daily(self.app, self._daily, self.file)
        else:
            self._label()
            self.ask(self._daily.puzzle(self._place))


def _open_daily(app: Shell, daily: Daily, file: ProgressFile) -> None:
    """Go on from the first puzzle not yet tried, or else show the day's result."""

    def more() -> None:
        app.pop_screen()
        if not isinstance(app.screen, _EndlessScreen):
            practise(app)

    def again() -> None:
        app.pop_screen()
        app.push_screen(_DailyScreen(daily, file, 0))

    results = file.progress.daily(daily.day)
    if None in results:
        app.push_screen(_DailyScreen(daily, file, results.index(None)))
    else:
        app.push_screen(DailyPuzzlesScreen(daily.day, file.progress, more, again))


class _OwnPullsScreen(PuzzleScreen):
    """It ends back at the review. That gives the answers away, so no attempt is recorded."""

    def __init__(self, puzzles: list[Puzzle]) -> None:
        super().__init__("YOUR PULLS", puzzles[0])
        self._puzzles, self._place = puzzles, 0
        self._results: list[bool | None] = [None] * len(puzzles)
        self._label("choose again")

    def _label(self, then: str) -> None:
        self.about = f"{self._place + 1} of {len(self._puzzles)}: {then}"
        self.score = words.marks(self._results)

    def answered(self, right: bool) -> None:
        self._results[self._place] = right
        self._label(words.in_the_game(self.puzzle))

    def go_on(self) -> None:
        self._place += 1
        if self._place == len(self._puzzles):
            self.app.pop_screen()
            tell(self.app, words.mended(self._results))
        else:
            self._label("choose again")
            self.ask(self._puzzles[self._place])


def practise(app: Shell, seed: int | None = None) -> None:
    """Open puzzles without end, at the solver's difficulty."""
    app.push_screen(_EndlessScreen(random_seed() if seed is None else seed))


def daily_five(app: Shell, day: date | None = None) -> None:
    """Open a day's five puzzles, by default today's in UTC."""
    _open_daily(app, Daily(day or today()), open_progress())


def from_review(app: Shell, grades: Grades) -> None:
    """Open a game's costliest pulls as puzzles, over the page that shows."""
    if puzzles := own_puzzles(grades):
        app.push_screen(_OwnPullsScreen(puzzles))
    else:
        word = grades.player.deal.hall.display.pull_word
        tell(app, f"No {word} of yours cost enough to make a puzzle. The menu has others to try.")

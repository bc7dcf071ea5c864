"""The sequences of puzzle screens: `practise`, `daily_five`, and `from_review`."""

from datetime import date

from slotgame.bandit.deal import random_seed
from slotgame.game.codes import today
from slotgame.game.grades import Grades
from slotgame.game.puzzles.progress import Attempt
from slotgame.game.puzzles.puzzle import Puzzle, own_puzzles
from slotgame.game.puzzles.rounds import Daily, Practice
from slotgame.game.puzzles.search import DAILY_PUZZLES
from slotgame.storage.puzzles import ProgressFile
from slotgame.text import puzzles as words
from slotgame.text.formatting import count, plain
from slotgame.tui.page import Page
from slotgame.tui.reports import Report
from slotgame.tui.screens.daily_puzzles import DailyPuzzlesScreen, PracticeAsked, RepeatAsked
from slotgame.tui.screens.puzzle import Answered, DailyAsked, NextAsked, PuzzleScreen
from slotgame.tui.shell import Shell


def _open_file() -> tuple[ProgressFile, str]:
    """Return the progress file, and a notice of whatever is wrong with it."""
    file = ProgressFile()
    path = plain(str(file.path))
    if file.failure:
        return file, f"Your progress cannot be read from {path}: {file.failure}."
    if file.damaged_lines:
        lines = count(file.damaged_lines, "line")
        return file, f"Your progress leaves out {lines} that could not be read, in {path}."
    return file, ""


def _record(file: ProgressFile, screen: PuzzleScreen, attempt: Attempt) -> None:
    failed_before = bool(file.failure)
    if not file.add(attempt):
        screen.about += "; your first attempt counts"
    if file.failure and not failed_before:
        screen.tell(f"Your progress is not being saved: {file.failure}.")


class _Practising:
    def __init__(self, app: Shell, seed: int) -> None:
        self._app, self._results = app, list[bool]()
        self._file, notice = _open_file()
        self._practice = Practice(seed, self._file.progress)
        self.screen = PuzzleScreen("PUZZLES", self._practice.next(), offers_daily=True)
        self.screen.ahead, self.screen.notice = self._practice.search_ahead(), notice
        self.screen.about = words.standing(self._file.progress)
        app.open(self.screen, self._follow)

    def _follow(self, report: Report) -> None:
        screen, progress = self.screen, self._file.progress
        match report:
            case Answered(right):
                assert screen.puzzle.theme
                _record(self._file, screen, Attempt(today(), screen.puzzle.theme, right))
                self._results.append(right)
                screen.about = words.standing(progress)
                screen.score = f"{sum(self._results)} of {len(self._results)}"
            case NextAsked():
                puzzle = self._practice.next()
                screen.ahead = self._practice.search_ahead()
                screen.ask(puzzle)
            case DailyAsked():
                _DailyFive(self._app, today(), over=screen)
            case _:
                self._app.follow(report)


class _DailyFive:
    """Goes on from the first puzzle not yet tried, and ends with the day's result."""

    def __init__(self, app: Shell, day: date, over: PuzzleScreen | None = None) -> None:
        self._app, self._daily, self._practice_screen = app, Daily(day), over
        self._file, notice = _open_file()
        self._place = [*self._results, None].index(None)
        self._open().notice = notice

    @property
    def _results(self) -> list[bool | None]:
        return self._file.progress.daily(self._daily.day)

    def _open(self) -> Page:
        page: Page
        if self._place == DAILY_PUZZLES:
            page = DailyPuzzlesScreen(self._daily.day, self._file.progress)
        else:
            page = self._screen = PuzzleScreen("DAILY FIVE", self._daily.puzzle(self._place))
            self._label()
        self._app.open(page, self._follow)
        return page

    def _label(self) -> None:
        self._screen.about = f"{self._daily.day}, puzzle {self._place + 1}"
        self._screen.score = words.marks(self._results)
        self._screen.ahead = self._daily.search_ahead()

    def _follow(self, report: Report) -> None:
        match report:
            case Answered(right):
                assert self._screen.puzzle.theme
                attempt = Attempt(self._daily.day, self._screen.puzzle.theme, right, self._place)
                _record(self._file, self._screen, attempt)
                self._screen.score = words.marks(self._results)
            case NextAsked() if self._place + 1 < DAILY_PUZZLES:
                self._place += 1
                self._label()
                self._screen.ask(self._daily.puzzle(self._place))
            case NextAsked() | RepeatAsked():
                self._place = 0 if isinstance(report, RepeatAsked) else DAILY_PUZZLES
                self._app.pop_screen()
                self._open()
            case PracticeAsked():
                self._app.pop_screen()
                if not self._practice_screen:
                    practise(self._app)
            case _:
                self._app.follow(report)


class _OwnPulls:
    """Ends back at the review. That gives the answers away, so no attempt is recorded."""

    def __init__(self, app: Shell, puzzles: list[Puzzle]) -> None:
        self._app, self._puzzles, self._place = app, puzzles, 0
        self._results: list[bool | None] = [None] * len(puzzles)
        self._screen = PuzzleScreen("YOUR PULLS", puzzles[0])
        self._label()
        app.open(self._screen, self._follow)

    def _label(self) -> None:
        answered = self._results[self._place] is not None
        then = words.in_the_game(self._puzzles[self._place]) if answered else "choose again"
        self._screen.about = f"{self._place + 1} of {len(self._puzzles)}: {then}"
        self._screen.score = words.marks(self._results)

    def _follow(self, report: Report) -> None:
        match report:
            case Answered(right):
                self._results[self._place] = right
                self._label()
            case NextAsked() if self._place + 1 < len(self._puzzles):
                self._place += 1
                self._label()
                self._screen.ask(self._puzzles[self._place])
            case NextAsked():
                self._app.pop_screen()
                _tell(self._app, words.mended(self._results))
            case _:
                self._app.follow(report)


def _tell(app: Shell, notice: str) -> None:
    if isinstance(app.screen, Page):
        app.screen.tell(notice)


def practise(app: Shell, seed: int | None = None) -> None:
    """Open puzzles without end, at the solver's level."""
    _Practising(app, random_seed() if seed is None else seed)


def daily_five(app: Shell, day: date | None = None) -> None:
    """Open a day's five puzzles, by default today's in UTC."""
    _DailyFive(app, day or today())


def from_review(app: Shell, grades: Grades) -> None:
    """Open a game's costliest pulls as puzzles, over the page that shows."""
    if puzzles := own_puzzles(grades):
        _OwnPulls(app, puzzles)
    else:
        word = grades.player.deal.hall.display.pull_word
        _tell(app, f"No {word} of yours cost enough to make a puzzle. The menu has others to try.")

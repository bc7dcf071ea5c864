"""One puzzle after another: the question, then its answer and the slide of the pulls left."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import ClassVar

from textual.binding import Binding
from textual.timer import Timer

from slotgame.game.puzzles.puzzle import Puzzle, Slide
from slotgame.render.canvas import Box, Canvas
from slotgame.text.puzzles import GUIDE
from slotgame.tui.jobs import Job
from slotgame.tui.page import BACK, HELP, QUIT, THEME, Page, key
from slotgame.tui.parts.marquee import draw_title
from slotgame.tui.parts.puzzle import Answer, draw_answer, draw_question
from slotgame.tui.parts.slide import stops_by_column
from slotgame.tui.reports import Report

_DIGITS = "1234567890"
_SLIDE_FRAMES, _FRAME = 15, 1 / 30  # a whole slide, and seconds
_BEFORE_THE_ANSWER = {"answer", "choose"}
_AFTER_THE_ANSWER = {"next", "step", "flip", "drag"}


@dataclass(frozen=True)
class Answered(Report):
    right: bool


class NextAsked(Report):
    """The answer has been read."""


class DailyAsked(Report):
    """The solver wants today's puzzles."""


class PuzzleScreen(Page):
    BINDINGS: ClassVar = [
        *(key(digit, f"answer({machine})") for machine, digit in enumerate(_DIGITS)),
        key("enter", "answer", "pull", "pull a machine"),
        key("left,h", "choose(-1)", "choose", "choose a machine", shown_as="←→"),
        key("right,l", "choose(1)"),
        key("enter,space", "next", "next", "the next puzzle"),
        key("f", "flip", "flip", "slide to where the answer flips"),
        key("left,h", "step(-1)", "slide", "fewer or more pulls left", shown_as="←→"),
        key("right,l", "step(1)"),
        key("d", "daily", "daily five", "today's five puzzles"),
        key("n", "app.menu", "menu", "all that there is to play"),
        THEME,
        BACK,
        HELP,
        QUIT,
    ]
    guide = GUIDE

    def __init__(self, name: str, puzzle: Puzzle, offers_daily: bool = False) -> None:
        super().__init__()
        self._heading, self._offers_daily = name, offers_daily
        self.puzzle = puzzle
        self.about = self.score = ""  # the two ends of the title row
        self.ahead: Iterator[None] = iter(())  # steps that get the next puzzle ready
        self.answer: Answer | None = None
        self._cursor: int | None = None
        self._slide: Slide | None = None
        self._job: Job | None = None
        self._timer: Timer | None = None

    def on_mount(self) -> None:
        self._prepare()

    def ask(self, puzzle: Puzzle) -> None:
        """Put another puzzle in this one's place."""
        self._stop_sliding()
        self.puzzle, self.answer, self._cursor, self._slide = puzzle, None, None, None
        self._prepare()
        self.redraw()

    def _prepare(self) -> None:
        """While the solver thinks, work out the answer's figures and the next puzzle."""

        def steps(puzzle: Puzzle, ahead: Iterator[None]) -> Iterator[Slide | None]:
            if puzzle.has_break_evens:
                puzzle.break_even(0)  # the first call builds a table
            yield puzzle.slide()
            yield from ahead

        if self._job:
            self._job.cancel()
        self._job = self.start_job(steps(self.puzzle, self.ahead), self._keep_slide)

    def _keep_slide(self, slide: Slide) -> None:
        self._slide = slide
        if self.answer:
            self._slide_to(slide.start)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        name = action.partition("(")[0]
        if name in _BEFORE_THE_ANSWER:
            return self.answer is None
        if name in _AFTER_THE_ANSWER:
            return self.answer is not None
        return self._offers_daily if name == "daily" else super().check_action(action, parameters)

    def working_keys(self) -> Iterator[Binding]:
        machines = len(self.puzzle.position.pays)
        digits = f"1-{machines}" if machines < len(_DIGITS) else "0-9/enter"
        for binding in super().working_keys():
            yield replace(binding, key_display=digits) if binding.action == "answer" else binding

    def action_choose(self, by: int) -> None:
        """No machine is chosen at first, so that a held Enter cannot answer."""
        machines = len(self.puzzle.position.pays)
        first = 0 if by > 0 else machines - 1
        self._cursor = first if self._cursor is None else (self._cursor + by) % machines
        self.redraw()

    def action_answer(self, machine: int | None = None) -> None:
        machine = self._cursor if machine is None else machine
        if machine is None or machine >= len(self.puzzle.position.pays):
            return
        self.report(Answered(self.puzzle.accepts(machine)))  # which saves it, before it shows
        self.answer = Answer(machine, self._slide, self._slide.start if self._slide else 0)
        self.redraw()

    def action_next(self) -> None:
        if self.is_active:
            self.report(NextAsked())

    def action_daily(self) -> None:
        if self.is_active:
            self.report(DailyAsked())

    def _set_stop(self, stop: int) -> None:
        if self.answer and self._slide:
            stop = min(max(stop, 0), len(self._slide.positions) - 1)
            self.answer = Answer(self.answer.pulled, self._slide, stop)

    def _stop_sliding(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _slide_to(self, stop: int) -> None:
        self._stop_sliding()
        self._set_stop(stop)
        self.redraw()

    def action_drag(self, column: int, width: int) -> None:
        if self._slide:
            self._slide_to(stops_by_column(self._slide, width)[column])

    def action_step(self, by: int) -> None:
        if self.answer:
            self._slide_to(self.answer.stop + by)

    def scroll_by(self, notches: int) -> None:
        if self.answer:
            self.action_step(notches)
        else:
            self.action_choose(notches)

    def action_flip(self) -> None:
        """Slide to the flip, or to the far end if there is none. From anywhere else, slide back."""
        if not (self.answer and self._slide):
            return
        slide, here, last = self._slide, self.answer.stop, len(self._slide.positions) - 1
        far_end = 0 if slide.start == last else last
        goal = far_end if slide.flip is None else slide.flip
        goal = goal if here == slide.start else slide.start
        if self.app.animation_level == "none":
            self._slide_to(goal)
            return
        frames = iter(range(1, _SLIDE_FRAMES))

        def next_frame() -> None:
            if frame := next(frames, None):
                self._set_stop(round(here + (goal - here) * frame / _SLIDE_FRAMES))
                self.redraw_or_skip()
            else:
                self._slide_to(goal)

        self._stop_sliding()
        self._timer = self.set_interval(_FRAME, next_frame)

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.fill(box.top(1), "panel")
        end = canvas.right(box.right - 1, box.y, self.score, "gold!")
        draw_title(canvas, box._replace(width=end - box.x), self._heading, self.about)
        if self.answer:
            draw_answer(canvas, box.below(1), self.puzzle, self.answer)
        else:
            draw_question(canvas, box.below(1), self.puzzle, self._cursor)

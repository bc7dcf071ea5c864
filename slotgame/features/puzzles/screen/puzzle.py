"""One puzzle after another: the question, then its answer and the slide of the pulls left."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding

from slotgame.features.puzzles.rules.puzzle import Puzzle, WhatIfs
from slotgame.features.puzzles.screen.layout import Answer, draw_answer, draw_question
from slotgame.features.puzzles.words import GUIDE
from slotgame.text.width import first_to_fit
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.jobs import Job
from slotgame.ui.keys import COMMON_KEYS, key, letter
from slotgame.ui.page import Page
from slotgame.ui.parts.marquee import draw_title
from slotgame.ui.slider import Glide, Slider

_DIGITS = "1234567890"
_GLIDE_SECONDS = 0.5
_TITLE_GAPS = 6  # columns
_BEFORE_THE_ANSWER = {"answer", "choose"}
_AFTER_THE_ANSWER = {"next", "step", "flip", "drag"}


class PuzzleScreen(Page):
    BINDINGS: ClassVar = [
        *(key(digit, f"answer({machine})") for machine, digit in enumerate(_DIGITS)),
        key("enter", "answer", "pull", "pull a machine"),
        key("left,h", "choose(-1)", "choose", "choose a machine", shown_as="←→"),
        key("right,l", "choose(1)"),
        key("enter", "next", "next", "the next puzzle"),
        letter("f", "flip"),
        key("left,h", "step(-1)", "slide", "fewer or more pulls left", shown_as="←→"),
        key("right,l", "step(1)"),
        letter("d", "daily"),
        *COMMON_KEYS,
    ]
    guide = GUIDE

    def __init__(self, name: str, puzzle: Puzzle) -> None:
        super().__init__()
        self._heading = name
        self.puzzle = puzzle
        self.about = self.score = ""  # the two ends of the title row
        self.ahead: Iterator[None] = iter(())  # steps that get the next puzzle ready
        self.answer: Answer | None = None
        self._cursor: int | None = None
        self._what_ifs: WhatIfs | None = None
        self._job: Job | None = None
        self._glide = Glide(self)

    def answered(self, right: bool) -> None:
        """Hear whether the puzzle was solved."""
        raise NotImplementedError

    def go_on(self) -> None:
        """Leave a puzzle whose answer has been read."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self._prepare()

    def ask(self, puzzle: Puzzle) -> None:
        """Put another puzzle in this one's place."""
        self._glide.stop()
        self.puzzle, self.answer, self._cursor, self._what_ifs = puzzle, None, None, None
        self._prepare()
        self.redraw()

    def _prepare(self) -> None:
        """While the solver thinks, work out the answer's figures and the next puzzle."""

        def steps(puzzle: Puzzle, ahead: Iterator[None]) -> Iterator[WhatIfs | None]:
            if puzzle.has_break_evens:
                puzzle.break_even(0)  # the first call builds a table
            yield puzzle.what_ifs()
            yield from ahead

        if self._job:
            self._job.cancel()
        self._job = self.start_job(steps(self.puzzle, self.ahead), self._keep_what_ifs)

    def _keep_what_ifs(self, what_ifs: WhatIfs) -> None:
        self._what_ifs = what_ifs
        if self.answer:
            self._show_answer(self.answer.pulled)

    def _show_answer(self, pulled: int) -> None:
        self.answer = Answer(pulled)
        if self._what_ifs:
            # On a log scale, since one pull more matters most when few are left.
            lefts = [position.left for position in self._what_ifs.positions]
            slider = Slider("", lefts, self.puzzle.position.left, log=True)
            self.answer = Answer(pulled, self._what_ifs, slider)
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _BEFORE_THE_ANSWER:
            return self.answer is None
        if action == "daily":
            return hasattr(self, "action_daily")
        if action in _AFTER_THE_ANSWER:
            return self.answer is not None
        return super().check_action(action, parameters)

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
        self.answered(self.puzzle.accepts(machine))  # which saves it, before it shows
        self._show_answer(machine)

    def action_next(self) -> None:
        if self.is_active:
            self.go_on()

    def action_drag(self, share: float) -> None:
        if self.answer and self.answer.slider:
            self._glide.begin(self.answer.slider, self.answer.slider.nearest(share), 0)

    def action_step(self, by: int) -> None:
        if self.answer and self.answer.slider:
            self._glide.begin(self.answer.slider, self.answer.stop + by, 0)

    def action_flip(self) -> None:
        """Slide to the flip, or to the far end if there is none. From anywhere else, slide back."""
        if self.answer and (slider := self.answer.slider) and (what_ifs := self._what_ifs):
            start, last = what_ifs.start, len(slider.values) - 1
            far_end = 0 if start == last else last
            goal = far_end if what_ifs.flip is None else what_ifs.flip
            self._glide.begin(slider, goal if slider.at == start else start, _GLIDE_SECONDS)

    def scroll_by(self, notches: int) -> None:
        if self.answer:
            self.action_step(notches)
        else:
            self.action_choose(notches)

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.fill(box.top(1), "panel")
        end = canvas.right(box.right - 1, box.y, self.score, "gold!")
        room = end - box.x - len(self._heading) - _TITLE_GAPS
        about = first_to_fit((self.about, self.about.partition(";")[0]), room)
        draw_title(canvas, box._replace(width=end - box.x), self._heading, about)
        if self.answer:
            draw_answer(canvas, box.below(1), self.puzzle, self.answer)
        else:
            draw_question(canvas, box.below(1), self.puzzle, self._cursor)

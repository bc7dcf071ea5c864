"""The tour: a chapter's words, picture and control, one step at a time."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding
from textual.timer import Timer

from slotgame.render.canvas import Box, Canvas
from slotgame.text.tour import Topic
from slotgame.tui.animation import Animation
from slotgame.tui.chapters.contents import CHAPTERS
from slotgame.tui.chapters.controls import Outcome
from slotgame.tui.chapters.layout import draw_heading, draw_step
from slotgame.tui.chapters.sliders import Slide
from slotgame.tui.chapters.step import Step
from slotgame.tui.page import BACK, HELP, QUIT, THEME, Page, key
from slotgame.tui.reports import Report

_SWEEP_SECONDS = 2.5  # for a slider to move itself from end to end


class TourScreen(Page):
    BINDINGS: ClassVar = [
        *(key(str(number + 1), f"press({number})") for number in range(5)),
        key("enter,space,pagedown", "enter", "next", "go on, or be shown"),
        key("backspace,pageup", "previous", "back", "go back a step", shown_as="bksp"),
        key("right,l", "move(1)", tip="move a slider, or choose", shown_as="arrows"),
        key("left,h", "move(-1)"),
        key("down,j", "move_down(1)"),
        key("up,k", "move_down(-1)"),
        key("right_square_bracket", "skip(1)", "chapter", "another chapter", shown_as="[ ]"),
        key("left_square_bracket", "skip(-1)"),
        replace(BACK, description="leave", tooltip="leave the tour"),
        THEME,
        HELP,
        QUIT,
    ]
    guide = (
        "The tour has eight chapters of a minute or two. Each asks you to guess or to try "
        "something, and then gives it a name. Wrong guesses cost nothing, its games stay out of "
        "your record, and it opens again at the chapter where you left it."
    )

    def __init__(self, topic: Topic, keep_place: Callable[[Topic], None]) -> None:
        super().__init__()
        self.animation = Animation(self)
        self._chapters = {each: chapter(self.animation) for each, chapter in CHAPTERS.items()}
        self.topic, self.place = topic, 0  # the chapter, and the step within it
        self._keep_place = keep_place
        self._sweep: Timer | None = None

    def on_mount(self) -> None:
        self._open_chapter(self.topic)

    def steps(self) -> list[Step]:
        return self._chapters[self.topic].steps()

    @property
    def step(self) -> Step:
        return self.steps()[self.place]

    def _open_chapter(self, topic: Topic) -> None:
        self.topic = topic
        self._keep_place(topic)
        self.start_job(self._chapters[topic].work_ahead())
        self._show(0)

    def _show(self, place: int) -> None:
        self.animation.stop()
        self._stop_sweep()
        self.place = place
        if self.topic == max(Topic) and place == len(self.steps()) - 1:
            self._keep_place(min(Topic))  # the tour is over, so the next one starts afresh
        self.redraw()

    def action_chapter(self, number: int) -> None:
        if 1 <= number <= len(Topic):
            self._open_chapter(Topic(number))

    def action_skip(self, by: int) -> None:
        self.action_chapter(self.topic + by)

    def action_next(self) -> None:
        if self.place + 1 < len(self.steps()):
            self._show(self.place + 1)
        else:
            self.action_skip(1)

    def action_previous(self) -> None:
        if self.place:
            self._show(self.place - 1)
        else:
            self.action_skip(-1)

    async def _carry_out(self, outcome: Outcome) -> None:
        self.redraw()
        if isinstance(outcome, Report):
            self.report(outcome)
        elif outcome:
            await self.app.run_action(outcome, self)

    async def action_enter(self) -> None:
        await self._carry_out(self.step.control.enter())

    async def action_press(self, number: int) -> None:
        await self._carry_out(self.step.control.press(number))

    def action_move(self, by: int) -> None:
        self._stop_sweep()
        self.step.control.move(by)
        self.redraw()

    def action_move_down(self, by: int) -> None:
        self._stop_sweep()
        self.step.control.move_down(by)
        self.redraw()

    def scroll_by(self, notches: int) -> None:
        self.action_move_down(notches)

    def action_drag(self, column: int, last: int) -> None:
        self._stop_sweep()
        if isinstance(control := self.step.control, Slide):
            control.slider.drag(column / last)
        self.redraw()

    def action_nudge(self) -> None:
        self.tell("Choose first: press a number, or click. A wrong guess costs nothing.")

    def action_sweep(self) -> None:
        """Let the slider move itself to its goal. Asked twice, it goes there at once."""
        if not isinstance(control := self.step.control, Slide):
            return
        if self._sweep or self.app.animation_level == "none":
            self._stop_sweep()
            while not control.done:
                control.approach()
        else:
            self._sweep = self.set_interval(_SWEEP_SECONDS / len(control.slider.values), self._tick)

    def _tick(self) -> None:
        control = self.step.control
        if isinstance(control, Slide) and not control.done:
            control.approach()
        if self.step.control.done:
            self._stop_sweep()
        self.redraw()

    def _stop_sweep(self) -> None:
        if self._sweep:
            self._sweep.stop()
        self._sweep = None

    def working_keys(self) -> Iterator[Binding]:
        for binding in super().working_keys():
            if binding.action == "enter":
                yield replace(binding, description=self.step.control.enter_label)
            else:
                yield binding

    def draw(self, canvas: Canvas, box: Box) -> None:
        steps = self.steps()
        box = draw_heading(canvas, box, self.topic, self.place, len(steps))
        draw_step(canvas, box, steps[self.place])

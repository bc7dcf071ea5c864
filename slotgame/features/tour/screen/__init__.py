"""The tour: a chapter's words, picture and control, one step at a time."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding

from slotgame.features.tour.screen.chapters import CHAPTERS
from slotgame.features.tour.screen.controls import Outcome, SliderTask
from slotgame.features.tour.screen.layout import draw_heading, draw_step
from slotgame.features.tour.screen.step import Stage, Step
from slotgame.features.tour.store import keep_place, kept_place
from slotgame.features.tour.words import Topic
from slotgame.game.game import Game
from slotgame.play.screen import PlayScreen
from slotgame.ui.animation import Animation
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.keys import COMMON_KEYS, key
from slotgame.ui.page import Page
from slotgame.ui.shell import Shell
from slotgame.ui.slider import Glide

_SWEEP_SECONDS = 2.5  # for a slider to move itself from end to end


class TourScreen(Page):
    BINDINGS: ClassVar = [
        *(key(str(number + 1), f"press({number})") for number in range(5)),
        key("enter,space,pagedown", "enter", "next", "go on, or be shown"),
        key("backspace,pageup", "previous", "step back", "go back a step", shown_as="bksp"),
        key("right,l", "move(1)", tip="move a slider, or choose", shown_as="arrows"),
        key("left,h", "move(-1)"),
        key("down,j", "move_down(1)"),
        key("up,k", "move_down(-1)"),
        key("right_square_bracket", "skip(1)", "chapter", "another chapter", shown_as="[ ]"),
        key("left_square_bracket", "skip(-1)"),
        *COMMON_KEYS,
    ]
    guide = (
        "The tour has eight chapters of a minute or two. Each asks you to guess or to try "
        "something, and then gives it a name. Wrong guesses cost nothing, its games stay out of "
        "your record, and it opens again at the chapter where you left it."
    )

    def __init__(self, topic: Topic, offers: Collection[str]) -> None:
        super().__init__()
        self.animation = Animation(self)
        stage = Stage(self.animation, offers)
        self._chapters = {each: chapter(stage) for each, chapter in CHAPTERS.items()}
        self.topic, self.place = topic, 0  # the chapter, and the step within it
        self._glide = Glide(self)

    def on_mount(self) -> None:
        self._open_chapter(self.topic)

    def steps(self) -> list[Step]:
        return self._chapters[self.topic].steps()

    @property
    def step(self) -> Step:
        return self.steps()[self.place]

    def _open_chapter(self, topic: Topic) -> None:
        self.topic = topic
        keep_place(topic)
        self.start_job(self._chapters[topic].work_ahead())
        self._show(0)

    def _show(self, place: int) -> None:
        self.animation.stop()
        self._glide.stop()
        self.place = place
        if self.topic == max(Topic) and place == len(self.steps()) - 1:
            keep_place(min(Topic))  # the tour is over, so the next one starts afresh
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

    def _after_practice(self) -> None:
        self.app.close_pages(down_to=self)
        self.action_next()

    async def _carry_out(self, outcome: Outcome) -> None:
        self.redraw()
        if isinstance(outcome, Game):
            self.app.push_screen(PlayScreen(outcome, self._after_practice))
        elif outcome:
            await self.app.run_action(outcome, self)

    async def action_enter(self) -> None:
        await self._carry_out(self.step.control.enter())

    async def action_press(self, number: int) -> None:
        await self._carry_out(self.step.control.press(number))

    def action_move(self, by: int) -> None:
        self._glide.stop()
        self.step.control.move(by)
        self.redraw()

    def action_move_down(self, by: int) -> None:
        self._glide.stop()
        self.step.control.move_down(by)
        self.redraw()

    def scroll_by(self, notches: int) -> None:
        self.action_move_down(notches)

    def action_drag(self, share: float) -> None:
        self._glide.stop()
        if isinstance(control := self.step.control, SliderTask):
            control.slider.move_to(control.slider.nearest(share))
        self.redraw()

    def action_nudge(self) -> None:
        self.tell("Choose first: press a number, or click. A wrong guess costs nothing.")

    def action_sweep(self) -> None:
        """Let the slider move itself to its goal. Asked twice, it goes there at once."""
        if isinstance(control := self.step.control, SliderTask):
            slider, goal = control.slider, control.goal_place
            seconds = _SWEEP_SECONDS * abs(goal - slider.at) / len(slider.values)
            self._glide.begin(slider, goal, 0 if self._glide.running else seconds)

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


def take_tour(app: Shell, chapter: Topic | None = None) -> None:
    """Open the tour over whatever is showing, at a chapter or else where it was left."""
    app.push_screen(TourScreen(chapter or kept_place(), app.offers))


def visit_chapter(app: Shell, number: int) -> None:
    """Open a chapter in place of the page that links to it, so that Esc leads back to the game."""
    app.pop_screen()
    if tour := app.return_to(TourScreen):
        tour.action_chapter(number)
    else:
        take_tour(app, Topic(number))

"""What the player can do in a step: go on, choose, guess, pull a machine or move a slider."""

from slotgame.game.game import Game
from slotgame.game.pull_log import PullLog
from slotgame.text.formatting import count
from slotgame.ui.animation import Animation
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.slider import AnySlider, draw_track

type Outcome = str | Game  # an action for the screen to run, if not empty, or a game to play


_KEY, _OPTION_GAP = len(" 1  "), 3  # columns


class Control:
    """The control of a step that is only to be read."""

    @property
    def done(self) -> bool:
        return True

    @property
    def enter_label(self) -> str:
        return "next"

    def enter(self) -> Outcome:
        return "next"

    def press(self, number: int) -> Outcome:
        """Answer a digit key or a click, counting from 0."""
        return ""

    def move(self, by: int) -> None:
        """Answer the left and right arrows. Right is positive."""

    def move_down(self, by: int) -> None:
        """Answer the up and down arrows, and the wheel."""
        self.move(by)

    def rows(self, width: int) -> int:
        return 1

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.centre(box, " Enter: go on ▶ ", "black!", "lamp")
        canvas.spots.append(Spot(box.top(1), "enter"))


class Options(Control):
    """Numbered options, each with its outcome."""

    def __init__(self, options: dict[str, Outcome]) -> None:
        self.options, self._outcomes = list(options), list(options.values())
        self.cursor: int | None = 0

    @property
    def enter_label(self) -> str:
        return "choose"

    def enter(self) -> Outcome:
        return "nudge" if self.cursor is None else self.press(self.cursor)

    def press(self, number: int) -> Outcome:
        if number >= len(self.options):
            return ""
        self.cursor = number
        return self._outcomes[number]

    def move(self, by: int) -> None:
        self.cursor = 0 if self.cursor is None else (self.cursor + by) % len(self.options)

    def _width_in_a_row(self) -> int:
        return sum(_KEY + len(option) + _OPTION_GAP for option in self.options) - _OPTION_GAP

    def rows(self, width: int) -> int:
        return 1 if self._width_in_a_row() < width else len(self.options)

    def draw(self, canvas: Canvas, box: Box) -> None:
        in_a_row = self.rows(box.width) == 1
        width = self._width_in_a_row() if in_a_row else _KEY + max(map(len, self.options))
        x, y = box.x + max((box.width - width) // 2, 0), box.y
        for number, option in enumerate(self.options):
            is_chosen = number == self.cursor
            canvas.text(x - 1, y, "▶" if is_chosen else "", "gold!")
            canvas.text(x, y, f" {number + 1} ", "black!", "lamp")
            end = canvas.text(x + _KEY, y, option, "gold!" if is_chosen else "text!")
            canvas.spots.append(Spot(Box(x, y, end - x, 1), f"press({number})"))
            x, y = (end + _OPTION_GAP, y) if in_a_row else (x, y + 1)


class Guess(Options):
    """A question. Nothing is chosen at first, so a held Enter cannot pass it by."""

    def __init__(self, *options: str, right: int) -> None:
        super().__init__(dict.fromkeys(options, "next"))
        self.cursor, self.right = None, right

    @classmethod
    def of_number(cls, truth: float, *numbers: float) -> Guess:
        """Offer some round numbers, of which the nearest to the truth is right."""
        nearest = min(numbers, key=lambda number: abs(number - truth))
        options = (f"about {number:,}" for number in numbers)
        return cls(*options, right=numbers.index(nearest))

    @classmethod
    def of_machine(cls, machines: int, right: int) -> Guess:
        return cls(*(f"machine {n + 1}" for n in range(machines)), right=right)


class Levers(Control):
    """Pulls to be made, on any machines, until the game is over."""

    def __init__(self, game: PullLog, animation: Animation, selected: int = 0) -> None:
        self.game, self.animation, self.selected = game, animation, selected

    @property
    def done(self) -> bool:
        return self.game.finished

    @property
    def shown(self) -> int:
        """The pulls whose reels have stopped."""
        return self.animation.pulls_shown(self.game.made)

    @property
    def enter_label(self) -> str:
        return "next" if self.done else "pull"

    def enter(self) -> Outcome:
        return "next" if self.done else self.press(self.selected)

    def press(self, number: int) -> Outcome:
        if number < self.game.deal.machines and not self.done:
            self.selected = number
            self.game.extend([number])
            self.animation.start(self.game, self.game.made)
        return ""

    def move(self, by: int) -> None:
        self.selected = (self.selected + by) % self.game.deal.machines

    def draw(self, canvas: Canvas, box: Box) -> None:
        if self.done:
            super().draw(canvas, box)
            return
        *others, last = range(1, self.game.deal.machines + 1)
        keys = f"{', '.join(map(str, others))} or {last}"
        left = count(self.game.deal.pulls - self.game.made, "pull")
        canvas.centre(box, f"Press {keys}, or click a machine: {left} left", "gold!")


# In columns.
_SLIDER_VALUE = len(" 0.25 ")
_LONGEST_TRACK = 60


class SliderTask(Control):
    """A task on a slider: to stop at a `goal`. Enter moves the slider there."""

    def __init__(self, slider: AnySlider, task: str, goal: float) -> None:
        self.slider, self._task, self._goal = slider, task, goal

    @property
    def done(self) -> bool:
        return self.slider.value == self._goal

    @property
    def enter_label(self) -> str:
        return "next" if self.done else "show me"

    def enter(self) -> Outcome:
        return "next" if self.done else "sweep"

    def move(self, by: int) -> None:
        self.slider.move_to(self.slider.at + by)

    def move_down(self, by: int) -> None:
        self.move(-by)

    @property
    def goal_place(self) -> int:
        return self.slider.values.index(self._goal)

    def _draw_slider(self, canvas: Canvas, box: Box) -> None:
        slider = self.slider
        ends = len(f"{slider.label} ◀  ▶ ") + _SLIDER_VALUE
        length = min(box.width - ends, _LONGEST_TRACK)
        x = box.x + (box.width - ends - length) // 2
        x = canvas.text(x, box.y, f"{slider.label} ", "text!")
        track = Box(canvas.text(x, box.y, "◀ ", "gold!"), box.y, length, 1)
        draw_track(canvas, track, slider.shares[slider.at], "drag")
        end = canvas.text(track.right, box.y, " ▶ ", "gold!")
        canvas.text(end, box.y, f" {slider.value}", "gold!")
        canvas.spots.append(Spot(Box(x, box.y, 2, 1), "move(-1)"))
        canvas.spots.append(Spot(Box(track.right, box.y, 2, 1), "move(1)"))

    def rows(self, width: int) -> int:
        return 2

    def draw(self, canvas: Canvas, box: Box) -> None:
        self._draw_slider(canvas, box)
        prompt = box.below(1)
        if self.done:
            super().draw(canvas, prompt)
            return
        canvas.centre(prompt, f"Use ← → to {self._task}", "gold!")
        canvas.spots.append(Spot(prompt, "enter"))


class VisitTask(SliderTask):
    """A task that is done for good once the slider has been to its goal."""

    @property
    def done(self) -> bool:
        return self._goal in self.slider.seen

"""A slider, and the tasks that a step can set on one."""

from collections.abc import Collection, Sequence

from slotgame.render.canvas import Box, Canvas, Spot
from slotgame.tui.chapters.controls import Control, Outcome

# In columns.
_SLIDER_VALUE = len(" 1,000,000 ")
_LONGEST_TRACK = 60


class Slider[T: (int, float)]:
    """A value among some that rise. It remembers how far it has been each way."""

    def __init__(self, label: str, values: Sequence[T], start: T | None = None) -> None:
        self.label = label
        self.values: Sequence[T] = values
        self.at = self._lowest = self._highest = 0 if start is None else values.index(start)

    @property
    def value(self) -> T:
        return self.values[self.at]

    @property
    def seen(self) -> Sequence[T]:
        return self.values[self._lowest : self._highest + 1]

    def move(self, by: int) -> None:
        self.at = min(max(self.at + by, 0), len(self.values) - 1)
        self._lowest, self._highest = min(self._lowest, self.at), max(self._highest, self.at)

    def drag(self, share: float) -> None:
        self.move(round(share * (len(self.values) - 1)) - self.at)

    def draw(self, canvas: Canvas, box: Box) -> None:
        ends = len(f"{self.label} ◀  ▶ ") + _SLIDER_VALUE
        length = min(box.width - ends, _LONGEST_TRACK)
        x = box.x + (box.width - ends - length) // 2
        x = canvas.text(x, box.y, f"{self.label} ", "text!")
        track = Box(canvas.text(x, box.y, "◀ ", "gold!"), box.y, length, 1)
        knob = round(self.at / (len(self.values) - 1) * (length - 1))
        canvas.text(track.x, box.y, "─" * length, "line")
        canvas.text(track.x, box.y, "━" * knob, "gold")
        canvas.text(track.x + knob, box.y, "●", "text")
        end = canvas.text(track.right, box.y, " ▶ ", "gold!")
        canvas.text(end, box.y, f" {self.value:,} ", "black!", "lamp")
        canvas.spots += [
            Spot(Box(x, box.y, 2, 1), "move(-1)"),
            Spot(Box(track.right, box.y, 2, 1), "move(1)"),
            Spot(track, f"drag({{}}, {length - 1})", drags=True),
        ]


class Slide(Control):
    """A task on a slider: to stop at a `goal`, if it has one. Enter moves the slider there."""

    def __init__(
        self, slider: Slider[int] | Slider[float], task: str, goal: Collection[float] = ()
    ) -> None:
        self.slider = slider
        self._task, self._goal = task, goal

    @property
    def done(self) -> bool:
        return not self._goal or self.slider.value in self._goal

    @property
    def enter_label(self) -> str:
        return "next" if self.done else "show me"

    def enter(self) -> Outcome:
        return "next" if self.done else "sweep"

    def move(self, by: int) -> None:
        self.slider.move(by)

    def move_down(self, by: int) -> None:
        self.move(-by)

    def approach(self) -> None:
        """Move one notch towards the goal."""
        self.move(1 if self.slider.value < min(self._goal) else -1)

    def rows(self, width: int) -> int:
        return 2

    def draw(self, canvas: Canvas, box: Box) -> None:
        self.slider.draw(canvas, box)
        prompt = box.below(1)
        if self._goal and self.done:
            super().draw(canvas, prompt)
            return
        then = ", then press Enter" if self.done else ""
        canvas.centre(prompt, f"Use ← → to {self._task}{then}", "gold!")
        canvas.spots.append(Spot(prompt, "enter"))


class Visit(Slide):
    """A task that is done for good once the slider has been to a value."""

    def __init__(self, slider: Slider[int] | Slider[float], task: str, value: float) -> None:
        super().__init__(slider, task, [value])
        self._value = value

    @property
    def done(self) -> bool:
        return self._value in self.slider.seen

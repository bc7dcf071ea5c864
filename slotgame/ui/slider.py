"""A value that the player slides: by key, by mouse, or by letting it glide."""

from collections.abc import Sequence

import numpy as np

from slotgame.bandit.arrays import Floats
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.jobs import FRAME, Ticker
from slotgame.ui.page import Page


def draw_track(canvas: Canvas, box: Box, share: float, action: str) -> None:
    """Draw a track with its knob. The mouse runs `action` with the share that it points at."""
    knob = round(share * (box.width - 1))
    canvas.text(box.x, box.y, "─" * box.width, "line")
    canvas.text(box.x, box.y, "━" * knob, "gold")
    canvas.text(box.x + knob, box.y, "●", "text")
    canvas.spots.append(Spot(box.top(1), f"{action}({{}})", drags=True))


class Slider[T: (int, float)]:
    """One of some rising values. It remembers how far it has been each way."""

    def __init__(
        self, label: str, values: Sequence[T], start: T | None = None, log: bool = False
    ) -> None:
        """The values stand evenly along the track, or by their logarithms."""
        self.label = label
        self.values: Sequence[T] = values
        self.at = self._lowest = self._highest = 0 if start is None else values.index(start)
        places = np.log(np.divide(values, values[0])) if log else np.arange(len(values))
        self.shares: Floats = places / places[-1]

    @property
    def value(self) -> T:
        return self.values[self.at]

    @property
    def seen(self) -> Sequence[T]:
        return self.values[self._lowest : self._highest + 1]

    def nearest(self, share: float) -> int:
        return int(abs(self.shares - share).argmin())

    def move_to(self, at: int) -> None:
        self.at = min(max(at, 0), len(self.values) - 1)
        self._lowest, self._highest = min(self._lowest, self.at), max(self._highest, self.at)


type AnySlider = Slider[int] | Slider[float]


class Glide(Ticker[Page]):
    """Moves a slider by itself."""

    def __init__(self, page: Page) -> None:
        super().__init__(page, self._move)
        self._places: list[int] = []

    def begin(self, slider: AnySlider, goal: int, seconds: float) -> None:
        frames = round(seconds / FRAME) if self._page.app.animation_level != "none" else 0
        self._slider = slider
        self._places = np.linspace(goal, slider.at, frames + 1).round().astype(int).tolist()
        self.start()
        self._move()

    def _move(self) -> None:
        self._slider.move_to(self._places.pop())
        self._page.redraw()
        if not self._places:
            self.stop()

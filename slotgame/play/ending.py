"""Times the end of a game: the reveal, which a new key skips and a held one does not."""

import math
import time
from collections.abc import Callable

from slotgame.ui.cabinets.reveal import REVEAL_SECONDS
from slotgame.ui.jobs import Ticker
from slotgame.ui.page import Page

# Seconds. A key that comes again sooner is being held down: keyboards begin to repeat within this.
HELD = 0.7


class Ending:
    def __init__(self, page: Page, leave: Callable[[], None]) -> None:
        self._page, self._leave = page, leave
        self._ticker = Ticker(page, self._tick)
        self._started = 0.0
        self._last_key, self._last_heard = "", 0.0
        self.key_is_repeating = False  # if so, it was not pressed to skip anything
        self.age: float | None = None  # seconds into the reveal, once it has begun

    @property
    def running(self) -> bool:
        return self._ticker.running

    def hear(self, key: str) -> None:
        """Note any key of the game."""
        self.key_is_repeating = self._is_held(key)
        self._last_key, self._last_heard = key, time.monotonic()

    def start(self) -> None:
        if self.age is not None:
            return
        self._started, self.age = time.monotonic(), 0.0
        self._ticker.start()
        if self._page.app.animation_level == "none":
            self.skip()

    def skip(self) -> None:
        if self.running:
            self._started = -math.inf
            self._tick()

    def _is_held(self, key: str) -> bool:
        return key == self._last_key and time.monotonic() - self._last_heard < HELD

    def _tick(self) -> None:
        self.age = min(time.monotonic() - self._started, REVEAL_SECONDS)
        if self.age < REVEAL_SECONDS:
            self._page.redraw_or_skip()
        else:
            self._ticker.stop()
            self._leave()

"""Times the end of a game: the reveal, which a new key skips and a held one does not."""

import math
import time
from collections.abc import Callable

from slotgame.ui.cabinets.reveal import REVEAL_SECONDS
from slotgame.ui.jobs import Ticker
from slotgame.ui.page import Page

# Seconds. A key that comes again sooner is being held down: keyboards begin to repeat within this.
_HELD = 0.7


class Ending(Ticker[Page]):
    def __init__(self, page: Page, leave: Callable[[], None]) -> None:
        super().__init__(page, self._go_on)
        self._leave = leave
        self._started = 0.0
        self._last_key, self._last_heard = "", 0.0
        self.age: float | None = None  # seconds into the reveal, once it has begun

    def hear(self, key: str) -> bool:
        """Note any key of the game, and say whether it is a new press, and not a held one."""
        is_new = key != self._last_key or time.monotonic() - self._last_heard >= _HELD
        self._last_key, self._last_heard = key, time.monotonic()
        return is_new

    def begin(self) -> None:
        if self.age is not None:
            return
        self._started, self.age = time.monotonic(), 0.0
        self.start()
        if self._page.app.animation_level == "none":
            self.skip()

    def skip(self) -> None:
        if self.running:
            self._started = -math.inf
            self._go_on()

    def _go_on(self) -> None:
        self.age = min(time.monotonic() - self._started, REVEAL_SECONDS)
        if self.age < REVEAL_SECONDS:
            self._page.redraw_or_skip()
        else:
            self.stop()
            self._leave()

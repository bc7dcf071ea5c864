"""Times the spin and the celebration of the latest pull."""

import time
from collections.abc import Callable

from slotgame.game.pull_log import PullLog
from slotgame.ui.cabinets.floor import Motion
from slotgame.ui.jobs import Ticker
from slotgame.ui.page import Page


class Animation:
    def __init__(self, page: Page, when_over: Callable[[], None] = lambda: None) -> None:
        self._page, self._when_over = page, when_over
        self._ticker = Ticker(page, self._tick)
        self._started = 0.0
        self.motion: Motion | None = None

    def pulls_shown(self, made: int) -> int:
        """How many of the pulls made may show: the latest stays hidden while its reels turn."""
        return made - 1 if self.motion and self.motion.spinning else made

    def start(self, player: PullLog, at: int) -> None:
        """Start the animation of pull number `at`, and cancel any earlier one."""
        if self._page.app.animation_level != "none":
            self.motion, self._started = Motion.of(player, at), time.monotonic()
            self._ticker.start()

    def stop(self) -> None:
        self._ticker.stop()
        self.motion = None

    def _tick(self) -> None:
        age = time.monotonic() - self._started
        if self.motion and age < self.motion.seconds:
            self.motion = self.motion._replace(age=age)
            self._page.redraw_or_skip()
        else:
            self.stop()
            self._page.redraw()
            self._when_over()

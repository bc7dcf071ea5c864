"""Paces a stay: it pulls one machine again and again, until the rule or a key ends it."""

from collections.abc import Callable

from slotgame.game.pull_log import PullLog
from slotgame.game.stay import better_than
from slotgame.play.words import why_stopped
from slotgame.ui.drawing.canvas import Box
from slotgame.ui.drawing.layout import is_too_small
from slotgame.ui.jobs import Ticker
from slotgame.ui.page import Page

PULLS_A_SECOND = 25


class Stay:
    def __init__(self, page: Page, player: PullLog, pull: Callable[[int], None]) -> None:
        self._page, self._player, self._pull = page, player, pull
        self._ticker = Ticker(page, self._tick)
        self._machine = self._began_at = self._stopped_at = 0
        self._why = ""

    @property
    def running(self) -> bool:
        return self._ticker.running

    def why_stopped(self, machine: int, at: int) -> str:
        """Say why, if the rule stopped or refused a stay on this machine after `at` pulls."""
        return self._why if (machine, at) == (self._machine, self._stopped_at) else ""

    def start(self, machine: int) -> None:
        self._machine, self._began_at, self._why = machine, self._player.made, ""
        self._ticker.start(1 / PULLS_A_SECOND)
        self._tick()

    def stop(self) -> None:
        if self.running:
            self._ticker.stop()
            self._page.redraw()

    def _tick(self) -> None:
        made = self._player.made
        unseen = not self._page.is_active or is_too_small(Box(0, 0, *self._page.app.size))
        if unseen or self._player.finished:
            self.stop()
        elif better := better_than(self._player, self._machine, made):
            hall, self._stopped_at = self._player.deal.hall, made
            self._why = why_stopped(hall, self._machine, better, had_begun=made > self._began_at)
            self.stop()
        else:
            self._pull(self._machine)
            if self._player.finished:
                self.stop()

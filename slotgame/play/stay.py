"""Paces a stay: it pulls one machine again and again, until the rule or a key ends it."""

from collections.abc import Callable

from slotgame.game.pull_log import PullLog
from slotgame.game.stay import longest_stay, overtaken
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
        self._machine = self._stopped_at = 0
        self.pulls = range(0)  # those that the latest stay may make, counted from 0
        self._why = ""

    @property
    def running(self) -> bool:
        return self._ticker.running

    def why_stopped(self, machine: int, at: int) -> str:
        """Say why, if the rule stopped a stay on this machine after `at` pulls."""
        return self._why if (machine, at) == (self._machine, self._stopped_at) else ""

    def start(self, machine: int) -> None:
        made, self._machine, self._why = self._player.made, machine, ""
        self.pulls = range(made, made + longest_stay(self._player, machine, made))
        self._ticker.start(1 / PULLS_A_SECOND)
        self._tick()

    def stop(self) -> None:
        if self.running:
            self._ticker.stop()
            self._page.redraw()

    def _tick(self) -> None:
        player, machine = self._player, self._machine
        unseen = not self._page.is_active or is_too_small(Box(0, 0, *self._page.app.size))
        if unseen or player.finished:
            self.stop()
            return
        self._pull(machine)
        ahead = overtaken(player, machine, player.made)
        if ahead or player.made == self.pulls.stop or player.finished:
            self._why, self._stopped_at = why_stopped(player, machine, ahead), player.made
            self.stop()

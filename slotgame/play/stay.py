"""Paces a stay: it pulls one machine again and again, until the rule or a key ends it."""

from collections.abc import Callable

from slotgame.game.pull_log import PullLog
from slotgame.game.stay import longest_stay, overtaken
from slotgame.play.words import why_stopped
from slotgame.ui.jobs import Ticker
from slotgame.ui.page import Page

PULLS_A_SECOND = 25


class Stay(Ticker[Page]):
    def __init__(self, page: Page, player: PullLog, pull: Callable[[int], None]) -> None:
        super().__init__(page, self._pull_again)
        self._player, self._pull = player, pull
        self._machine = self._stopped_at = 0
        self.pulls = range(0)  # those that the latest stay may make, counted from 0
        self._why = ""

    def why_stopped(self, machine: int, at: int) -> str:
        """Say why, if the rule stopped a stay on this machine after `at` pulls."""
        return self._why if (machine, at) == (self._machine, self._stopped_at) else ""

    def begin(self, machine: int) -> None:
        made, self._machine, self._why = self._player.made, machine, ""
        self.pulls = range(made, made + longest_stay(self._player, machine, made))
        self.start(1 / PULLS_A_SECOND)
        self._pull_again()

    def stop(self) -> None:
        if self.running:
            super().stop()
            self._page.redraw()

    def _pull_again(self) -> None:
        player, machine = self._player, self._machine
        is_in_view = self._page.is_active and self._page.fits
        if not is_in_view or player.finished:
            self.stop()
            return
        self._pull(machine)
        ahead = overtaken(player, machine, player.made)
        if ahead or player.made == self.pulls.stop or player.finished:
            self._why, self._stopped_at = why_stopped(player, machine, ahead), player.made
            self.stop()

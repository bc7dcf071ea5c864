"""Paces a stay: it pulls one machine again and again, until the rule or a key ends it."""

from collections.abc import Callable

from textual.timer import Timer

from slotgame.game.pull_log import PullLog
from slotgame.game.stay import Better, better_than
from slotgame.render.canvas import Box
from slotgame.render.layout import is_too_small
from slotgame.tui.page import Page

PULLS_A_SECOND = 25


class Stay:
    def __init__(self, page: Page, player: PullLog, pull: Callable[[int], None]) -> None:
        self._page, self._player, self._pull = page, player, pull
        self._timer: Timer | None = None
        self._machine = 0
        self._ended_at: tuple[int, int] | None = None  # pulls made, and the machine

    @property
    def running(self) -> bool:
        return self._timer is not None

    def ended_by(self, machine: int, at: int) -> Better | None:
        """Return the better machine, if the rule ended or refused a stay on this one just now."""
        return better_than(self._player, machine, at) if self._ended_at == (at, machine) else None

    def start(self, machine: int) -> None:
        self._machine = machine
        self._timer = self._timer or self._page.set_interval(1 / PULLS_A_SECOND, self._tick)
        self._tick()

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None
            self._page.redraw()

    def _tick(self) -> None:
        if not self.running:  # a tick may have been on its way when a key stopped the stay
            return
        unseen = not self._page.is_active or is_too_small(Box(0, 0, *self._page.app.size))
        if unseen or self._player.finished:
            self.stop()
        elif better_than(self._player, self._machine, self._player.made):
            self._ended_at = self._player.made, self._machine
            self.stop()
        else:
            self._pull(self._machine)
            if self._player.finished:
                self.stop()

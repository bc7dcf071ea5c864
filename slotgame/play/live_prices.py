"""Prices the advisor's pick in the background, in the few positions where it may cost much."""

from functools import partial

from slotgame.bandit.advisor import Advice
from slotgame.game.position import Position, may_explore_too_late
from slotgame.ui.jobs import once
from slotgame.ui.page import Page


class LivePrices:
    """Only one position is priced at a time, so that quick pulls start no pile of jobs."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._wanted: Advice | None = None
        self._priced: Position | None = None
        self._working = False

    def of(self, advice: Advice) -> Position | None:
        """The prices of an advice's position, if they have come."""
        return self._priced if self._priced and self._priced.left == advice.left else None

    def want(self, advice: Advice) -> None:
        self._wanted = advice
        if not (self._working or self.of(advice)) and may_explore_too_late(advice):
            self._working = True
            self._page.start_job(once(partial(Position.of_advice, advice)), self._receive)

    def _receive(self, position: Position) -> None:
        self._priced, self._working = position, False
        if self._wanted and not self.of(self._wanted):
            self.want(self._wanted)
        elif self._wanted and position.explores_too_late(self._wanted.pick):
            self._page.redraw()

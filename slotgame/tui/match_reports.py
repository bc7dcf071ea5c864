"""What the screens of a match report."""

from dataclasses import dataclass

from slotgame.tui.page import Page
from slotgame.tui.reports import Report


@dataclass(frozen=True)
class RivalChosen(Report):
    name: str


class NextHallAsked(Report):
    """The player has had their break."""


class NewMatchAsked(Report):
    """The player wants to choose a rival."""


@dataclass(frozen=True)
class PageClosed(Report):
    page: Page

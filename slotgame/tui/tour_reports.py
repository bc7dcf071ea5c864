"""The reports that lead into the tour, and out of it."""

from dataclasses import dataclass

from slotgame.game.game import Game
from slotgame.text.tour import Topic
from slotgame.tui.page import key
from slotgame.tui.reports import Report

# A page that binds these has an `action_chapter`.
CHAPTER_KEYS = [
    key("1", "chapter(1)", "tour chapter", shown_as=f"1-{len(Topic)}"),
    *(key(str(topic), f"chapter({topic})") for topic in Topic if topic > 1),
]


@dataclass(frozen=True)
class ChapterAsked(Report):
    chapter: Topic


@dataclass(frozen=True)
class PracticeAsked(Report):
    """The tour has a game to be played, which stays out of the record."""

    game: Game

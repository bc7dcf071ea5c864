"""When the rival speaks, and of what.

The rival has played the whole tape, so it must not speak of what it knows. A remark is made from
the two scores and the player's own pulls, and comes at a moment that the game's length fixes.
"""

from enum import Enum, auto
from typing import NamedTuple

from slotgame.game.game import Game

_GREETING = 2  # pulls made
_FIRST_REMARK = 8  # and the rest come at 16, 32, 64, …
_UNTRIED_REMARK = 16
_HOME_STRETCH = 6  # pulls left
_LASTS = 3  # pulls


class Subject(Enum):
    ITSELF = auto()
    SCORE = auto()
    UNTRIED = auto()
    PULLS_LEFT = auto()


class Remark(NamedTuple):
    subject: Subject
    lead: float  # the player's, in coins
    left: int  # pulls
    untried: int  # machines that the player has not pulled


def _subject(at: int, pulls: int) -> Subject | None:
    for began in range(at, at - _LASTS, -1):
        if began == _GREETING:
            return Subject.ITSELF
        if began >= _FIRST_REMARK and began == pulls - _HOME_STRETCH:
            return Subject.PULLS_LEFT
        if began >= _FIRST_REMARK and began.bit_count() == 1:
            return Subject.UNTRIED if began == _UNTRIED_REMARK else Subject.SCORE
    return None


def remark(game: Game, at: int) -> Remark | None:
    """Return what the rival has to say after `at` pulls, if anything."""
    subject, lead = _subject(at, game.deal.pulls), game.lead(at)
    if subject is None or lead is None:
        return None
    untried = int((game.you.own(at)[0] == 0).sum())
    if subject is Subject.UNTRIED and not untried:
        subject = Subject.SCORE
    return Remark(subject, lead, game.deal.pulls - at, untried)

"""What a screen can report. Whoever opened the screen chooses what follows."""

from dataclasses import dataclass

from textual.binding import Binding

from slotgame.bandit.advisor import Advice
from slotgame.game.game import Game
from slotgame.game.grades import Grades


class Report:
    """Something that happened on a screen. A screen with news of its own subclasses this."""


@dataclass(frozen=True)
class HelpAsked(Report):
    guide: str
    keys: list[Binding]


@dataclass(frozen=True)
class MathsAsked(Report):
    advice: Advice
    machine: int


@dataclass(frozen=True)
class GameEnded(Report):
    game: Game


@dataclass(frozen=True)
class GameChosen(Report):
    game: Game
    notice: str = ""


@dataclass(frozen=True)
class GameSigned(Report):
    """The player has put their name to a game."""

    game: Game


@dataclass(frozen=True)
class FileChosen(Report):
    path: str


@dataclass(frozen=True)
class ReplayAsked(Report):
    game: Game
    at: int
    grades: Grades | None  # if they have been worked out


@dataclass(frozen=True)
class ReviewAsked(Report):
    game: Game


@dataclass(frozen=True)
class PuzzlesAsked(Report):
    """The player wants their own costliest pulls as puzzles."""

    grades: Grades

"""What there is to show of a lesson at one moment."""

from dataclasses import dataclass

from slotgame.go.lesson import Lesson
from slotgame.go.rules import Game
from slotgame.go.scoring import Score
from slotgame.go.snapshot import Snapshot


@dataclass(frozen=True)
class Thought:
    """A search so far, with at least one pull."""

    found: Snapshot
    playouts: int  # that it will have in the end
    move: int | None = None  # its choice, once it has finished
    is_branch: bool = False  # part of an earlier position's search, and not one of its own


@dataclass(frozen=True)
class RandomGame:
    """One pull so far."""

    start: Game
    move: int
    game: Game


@dataclass(frozen=True)
class View:
    lesson: Lesson
    cursor: int
    path: tuple[int, ...] = ()  # the moves that have been stepped into
    thought: Thought | None = None
    random_game: RandomGame | None = None
    score: Score | None = None  # of the finished lesson

    @property
    def hall(self) -> Game:
        """The position whose moves are the machines."""
        game = self.lesson.game
        for move in self.path:
            game = game.play(move)
        return game

    @property
    def is_exploring(self) -> bool:
        return bool(self.path or self.random_game)

    @property
    def current(self) -> Thought | None:
        """The thought, unless it is left over from the move before."""
        return self.thought if self.thought and self.thought.found.game == self.hall else None

    @property
    def chosen_move(self) -> int:
        """The move to look at: the cursor's, or the leading one if the cursor is on a stone."""
        is_on_a_stone = self.hall.position.colour_at(self.cursor) is not None
        return self.current.found.best_move if is_on_a_stone and self.current else self.cursor

"""What there is to show of a game at one moment."""

from dataclasses import dataclass

from slotgame.features.go.rules.board import Board
from slotgame.features.go.rules.game import YOU, GoGame
from slotgame.features.go.rules.scoring import Score, score, winner
from slotgame.features.go.rules.snapshot import Snapshot


@dataclass(frozen=True)
class SearchSoFar:
    """A search so far, with at least one pull."""

    found: Snapshot
    playouts: int  # that it will have in the end
    move: int | None = None  # its choice, once it has finished
    is_branch: bool = False  # part of an earlier board's search, and not one of its own


@dataclass(frozen=True)
class RandomGame:
    """One pull so far."""

    start: Board
    move: int
    board: Board


@dataclass(frozen=True)
class GoView:
    game: GoGame
    cursor: int
    path: tuple[int, ...] = ()  # the moves that have been stepped into
    thought: SearchSoFar | None = None
    random_game: RandomGame | None = None
    to_capture: int = 0  # the stones that you have just been warned of

    @property
    def board(self) -> Board:
        """The board whose moves are the machines."""
        return self.game.board.after(self.path)

    @property
    def is_exploring(self) -> bool:
        return bool(self.path or self.random_game)

    @property
    def score(self) -> Score | None:
        """The score of a game that two passes have ended."""
        board = self.game.board
        return score(board) if board.is_over and not board.resigned else None

    @property
    def you_have_won(self) -> bool:
        return self.game.board.is_over and winner(self.game.board) is YOU

    @property
    def current(self) -> SearchSoFar | None:
        """The thought, unless it is left over from the move before."""
        return self.thought if self.thought and self.thought.found.board == self.board else None

    @property
    def chosen_move(self) -> int:
        """The move to look at: the cursor's, or the search's choice if the cursor is on a stone."""
        is_on_a_stone = self.board.position.colour_at(self.cursor) is not None
        return self.current.found.choice if is_on_a_stone and self.current else self.cursor

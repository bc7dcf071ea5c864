"""The rules of play: captures, no suicide, and positional superko."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import reduce
from typing import NamedTuple

from slotgame.errors import InputError
from slotgame.features.go.rules.points import (
    BOARD,
    PASS,
    RESIGN,
    connected,
    move_name,
    neighbours,
    points_in,
    sensible_points,
)

KOMI = 8.5  # White's points for moving second
PASSES_TO_END = 2


class Colour(Enum):
    BLACK = "black"
    WHITE = "white"

    @property
    def opponent(self) -> Colour:
        return Colour.WHITE if self is Colour.BLACK else Colour.BLACK


class Illegal(Enum):
    """The reasons why a move may not be played."""

    GAME_OVER = "the game is over"
    OFF_BOARD = "it is off the board"
    OCCUPIED = "a stone is already there"
    SUICIDE = "the stone would capture nothing, and its group would touch no empty point"
    KO = "taking straight back would repeat the board (a ko)"
    SUPERKO = "it would repeat an earlier board, so the game might never end"

    def explain(self, move: int) -> str:
        name = f"move {move}" if self is Illegal.OFF_BOARD else move_name(move)
        return f"{name} cannot be played: {self.value}"


class Stones(NamedTuple):
    """The stones on the board, as a bitboard for each colour."""

    black: int = 0
    white: int = 0

    @property
    def empty(self) -> int:
        return BOARD ^ self.black ^ self.white

    def stones(self, colour: Colour) -> int:
        return self.black if colour is Colour.BLACK else self.white

    def as_seen_by(self, colour: Colour) -> tuple[int, int]:
        """The colour's own stones, and then its opponent's."""
        return (self.black, self.white) if colour is Colour.BLACK else (self.white, self.black)

    def colour_at(self, point: int) -> Colour | None:
        return next((colour for colour in Colour if self.stones(colour) >> point & 1), None)

    def without(self, stones: int) -> Stones:
        return Stones(self.black & ~stones, self.white & ~stones)

    def place(self, colour: Colour, point: int) -> Stones | None:
        """Put a stone on an empty point, and remove what it captures. Suicide gives None."""
        stone = 1 << point
        own, other = self.as_seen_by(colour)
        own |= stone
        beside, empty = neighbours(stone), self.empty ^ stone
        if beside & other:
            other = connected(neighbours(empty), other)
            empty = BOARD ^ own ^ other
        if not (beside & empty or neighbours(connected(stone, own)) & empty):
            return None
        return Stones(own, other) if colour is Colour.BLACK else Stones(other, own)

    def area(self, colour: Colour) -> int:
        """The colour's stones, and the empty points that it alone borders."""
        own, other = self.as_seen_by(colour)
        reached = connected(neighbours(own), self.empty)
        return own | reached & ~connected(neighbours(other), self.empty)


@dataclass(frozen=True)
class Board:
    """The moves so far. It never changes: `play` and `undo` return another."""

    komi: float = KOMI
    moves: tuple[int, ...] = ()
    turn: Colour = Colour.BLACK
    # The stones at the start, and after each move.
    positions: tuple[Stones, ...] = field(default=(Stones(),), repr=False)

    @classmethod
    def from_moves(cls, moves: Iterable[int]) -> Board:
        return cls().after(moves)

    @property
    def position(self) -> Stones:
        return self.positions[-1]

    @property
    def last_move(self) -> int | None:
        return self.moves[-1] if self.moves else None

    @property
    def resigned(self) -> Colour | None:
        return self.turn.opponent if self.last_move == RESIGN else None

    @property
    def is_over(self) -> bool:
        return self.last_move == RESIGN or self.moves[-PASSES_TO_END:] == (PASS,) * PASSES_TO_END

    @property
    def just_captured(self) -> int:
        """The stones that the last move took."""
        return self.position.empty & ~self.positions[-2].empty if self.moves else 0

    def why_illegal(self, move: int) -> Illegal | None:
        outcome = self._outcome(move)
        return outcome if isinstance(outcome, Illegal) else None

    def sensible_moves(self) -> list[int]:
        """The legal points, less the eyes of the player to move."""
        points = points_in(sensible_points(*self.position.as_seen_by(self.turn)))
        return [point for point in points if self.why_illegal(point) is None]

    def play(self, move: int) -> Board:
        outcome = self._outcome(move)
        if isinstance(outcome, Illegal):
            raise InputError(outcome.explain(move))
        return Board(self.komi, (*self.moves, move), self.turn.opponent, (*self.positions, outcome))

    def after(self, moves: Iterable[int]) -> Board:
        return reduce(Board.play, moves, self)

    def undo(self) -> Board:
        """The board before its last move."""
        if not self.moves:
            raise InputError("there is no move to undo")
        return Board(self.komi, self.moves[:-1], self.turn.opponent, self.positions[:-1])

    def resumed(self, turn: Colour) -> Board:
        """The board with `turn` to move, even out of turn or after two passes, as GTP allows."""
        if self.is_over and not self.resigned:
            return replace(self, turn=turn, moves=self.moves[:-2], positions=self.positions[:-2])
        return replace(self, turn=turn)

    def _outcome(self, move: int) -> Stones | Illegal:
        if self.is_over:
            return Illegal.GAME_OVER
        if move in (PASS, RESIGN):
            return self.position
        if move < 0 or not BOARD >> move & 1:
            return Illegal.OFF_BOARD
        if not self.position.empty >> move & 1:
            return Illegal.OCCUPIED
        after = self.position.place(self.turn, move)
        if after is None:
            return Illegal.SUICIDE
        if after in self.positions:
            return Illegal.KO if after == self.positions[-2] else Illegal.SUPERKO
        return after

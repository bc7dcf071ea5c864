"""The score, by rule: stones that provably cannot live are taken off, and the rest stand.

The proof is Benson's algorithm (1976), which finds the groups that could never be captured, even
if their owner passed for ever.
"""

from dataclasses import dataclass

from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.points import BOARD, connected, groups, neighbours

EYES_TO_LIVE = 2


@dataclass(frozen=True)
class Score:
    """Who has which points, as bitboards. Each area includes the dead stones that lie in it."""

    black: int
    white: int
    dead: int
    komi: float

    @property
    def lead(self) -> float:
        """By how much Black wins, after komi. It is negative if White wins."""
        return self.black.bit_count() - self.white.bit_count() - self.komi

    @property
    def winner(self) -> Colour | None:
        if self.lead == 0:
            return None
        return Colour.BLACK if self.lead > 0 else Colour.WHITE

    @property
    def neutral(self) -> int:
        """The empty points that count for nobody, since both sides border them."""
        return BOARD ^ self.black ^ self.white


def score(board: Board) -> Score:
    """The score if the game ended now."""
    black, white = board.position
    return _count(board, _dead_stones(black, white) | _dead_stones(white, black))


def score_as_it_stands(board: Board) -> Score:
    """The score with every stone counted as alive, as a random game's is."""
    return _count(board, dead=0)


def winner(board: Board) -> Colour | None:
    """The winner of a finished game, by resignation or by the score. A draw gives None."""
    return board.resigned.opponent if board.resigned else score(board).winner


def is_behind(board: Board) -> bool:
    """Whether the player to move would lose if the game ended now.

    Another program's referee may take no stones off, so a loss by that count is a loss too.
    """
    return board.turn.opponent in (score(board).winner, score_as_it_stands(board).winner)


def _count(board: Board, dead: int) -> Score:
    standing = board.position.without(dead)
    return Score(standing.area(Colour.BLACK), standing.area(Colour.WHITE), dead, board.komi)


def _dead_stones(own: int, other: int) -> int:
    """The stones of `other` that pass-alive groups of `own` wall in, with no room for two eyes."""
    empty, alive = BOARD ^ own ^ other, _pass_alive(own, other)
    room_for_eyes = empty & ~neighbours(alive)
    return other & sum(
        region
        for region in _walled_in(alive, own)
        if alive and (region & room_for_eyes).bit_count() < EYES_TO_LIVE
    )


def _walled_in(walls: int, own: int) -> list[int]:
    """The regions between the stones of `own` that touch none of them but `walls`."""
    between = BOARD ^ own
    return list(groups(between ^ connected(neighbours(own ^ walls), between)))


def _pass_alive(own: int, other: int) -> int:
    """Drop each group that has under two eyes, and the eyes that it walls, until none is left.

    A region is an eye of a group if all of its empty points are liberties of that group.
    """
    alive = own
    while True:
        spaces = [region & ~other for region in _walled_in(alive, own)]
        kept = sum(
            group
            for group in groups(alive)
            if sum(not space & ~neighbours(group) for space in spaces) >= EYES_TO_LIVE
        )
        if kept == alive:
            return alive
        alive = kept

"""The final score, with dead stones found by playing the position out.

Both sides finish the game several times, at random but without blunders. A group that is lost in
most of those games is dead. The dead are taken off, and then the areas are counted.
"""

import random
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from slotgame.features.go.rules.board import PASSES_TO_END, Board, Colour, Stones
from slotgame.features.go.rules.points import (
    POINTS,
    connected,
    groups,
    neighbours,
    points_in,
    sensible_points,
)

FINISHES = 24
SHARE_LOST_IF_DEAD = 0.6
SHARE_IF_SETTLED = 0.85
_MOST_MOVES = 3 * len(POINTS)
_LARGEST_KILLING_SHAPE = 6  # stones


@dataclass(frozen=True)
class Score:
    """Who has which points, as bitboards. Each area includes the dead stones that lie in it."""

    black: int
    white: int
    dead: int
    komi: float

    @property
    def margin(self) -> float:
        """By how much Black wins, after komi. It is negative if White wins."""
        return self.black.bit_count() - self.white.bit_count() - self.komi

    @property
    def winner(self) -> Colour | None:
        if self.margin == 0:
            return None
        return Colour.BLACK if self.margin > 0 else Colour.WHITE

    @property
    def neutral_points(self) -> int:
        return len(POINTS) - (self.black | self.white).bit_count()


def score(board: Board) -> Score:
    """The score if the game ended now. The same stones always get the same score."""
    dead = dead_stones(board.position)
    alive = board.position.without(dead)
    return Score(alive.area(Colour.BLACK), alive.area(Colour.WHITE), dead, board.komi)


def winner(board: Board) -> Colour | None:
    """The winner of a finished game, by resignation or by the score. A draw gives None."""
    return board.resigned.opponent if board.resigned else score(board).winner


def points_in_doubt(board: Board) -> int:
    """The points that playing on often gives to another owner than the score does."""
    final = score(board)
    disputed = [
        ending.area(Colour.BLACK) ^ final.black | ending.area(Colour.WHITE) ^ final.white
        for ending in _endings(board.position)
    ]
    most_disputes = (1 - SHARE_IF_SETTLED) * FINISHES
    disputes = Counter(*points_in(points) for points in disputed)
    return sum(1 << point for point, times in disputes.items() if times > most_disputes)


@lru_cache(maxsize=16)
def _endings(position: Stones) -> tuple[Stones, ...]:
    rng = random.Random(0)
    return tuple(_finish(position, first, rng) for first in Colour for _ in range(FINISHES // 2))


def dead_stones(position: Stones) -> int:
    endings, dead = _endings(position), 0
    for colour in Colour:
        taken = [ending.area(colour.opponent) for ending in endings]
        for group in groups(position.stones(colour)):
            stones_lost = sum((group & area).bit_count() for area in taken)
            if stones_lost > SHARE_LOST_IF_DEAD * FINISHES * group.bit_count():
                dead |= group
    return dead


def _finish(position: Stones, turn: Colour, rng: random.Random) -> Stones:
    seen, passes = {position}, 0
    for _ in range(_MOST_MOVES):
        after = _careful_move(position, turn, seen, rng)
        passes = passes + 1 if after == position else 0
        if passes == PASSES_TO_END:
            break
        seen.add(after)
        position, turn = after, turn.opponent
    return position


def _careful_move(position: Stones, turn: Colour, seen: set[Stones], rng: random.Random) -> Stones:
    """The position after a random move, or the same one after a pass.

    Captures and escapes come first. No group is put in atari by its own player, which would lose
    a seki, unless it is the kind of sacrifice that kills.
    """
    own, other = position.as_seen_by(turn)
    choices, urgent = sensible_points(own, other), _last_liberties(position)
    for tier in (urgent, choices & ~urgent):
        points = list(points_in(tier))
        rng.shuffle(points)
        for point in points:
            after = position.place(turn, point)
            if after is None or after in seen:
                continue
            group = connected(1 << point, after.stones(turn))
            in_atari = (neighbours(group) & after.empty).bit_count() == 1
            captures = after.stones(turn.opponent) != other
            is_sacrifice = tier != urgent and _is_killing_shape(group)
            if not in_atari or captures or is_sacrifice:
                return after
    return position


def _last_liberties(position: Stones) -> int:
    """The points where a group of either colour would be captured."""
    empty, points = position.empty, 0
    for stones in position:
        for group in groups(stones):
            liberties = neighbours(group) & empty
            if liberties.bit_count() == 1:
                points |= liberties
    return points


def _is_killing_shape(group: int) -> bool:
    """Whether the space that these stones leave, when captured, can be kept to one eye (nakade)."""
    if group.bit_count() > _LARGEST_KILLING_SHAPE:
        return False
    for vital_point in points_in(group):
        arms = neighbours(1 << vital_point) & group
        rest = group ^ arms ^ 1 << vital_point
        # At most one stone may be out of its reach, in the corner between two arms.
        if not rest or (rest.bit_count() == 1 and (neighbours(rest) & arms).bit_count() == 2):
            return True
    return False

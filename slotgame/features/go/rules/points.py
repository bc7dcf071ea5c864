"""The board's geometry. A set of points is a bitboard: an integer with one bit for each point.

A point is numbered row * 8 + column, from the top left. The eighth column is always empty, so
that a shift by one bit never carries a stone round to the next row.
"""

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from slotgame.errors import InputError

SIZE = 7
STRIDE = SIZE + 1
COLUMNS = "ABCDEFG"
POINTS = tuple(row * STRIDE + column for row in range(SIZE) for column in range(SIZE))
BOARD = sum(1 << point for point in POINTS)

# A move is a point, or one of these two, which lie off the board.
PASS = SIZE * STRIDE
RESIGN = PASS + 1

# Of uint64, which NumPy's type stubs forget at a shift by a plain int.
type Bitboards = NDArray[Any]


def point_at(row: int, column: int) -> int:
    """Rows count from 0 at the top, and columns from 0 at the left."""
    return row * STRIDE + column


def row_and_column(point: int) -> tuple[int, int]:
    return divmod(point, STRIDE)


def move_name(move: int) -> str:
    """`pass`, `resign`, or a point from `A1` at the bottom left to `G7` at the top right."""
    if move == PASS:
        return "pass"
    if move == RESIGN:
        return "resign"
    row, column = row_and_column(move)
    return f"{COLUMNS[column]}{SIZE - row}"


_MOVES_BY_NAME = {move_name(move).lower(): move for move in (*POINTS, PASS, RESIGN)}


def read_move(text: str) -> int:
    """The move that `move_name` would write so, in any case."""
    move = _MOVES_BY_NAME.get(text.strip().lower())
    if move is None:
        raise InputError(f"a move is a point from A1 to G7, pass or resign, not {text!r}")
    return move


def points_in(bits: int) -> Iterator[int]:
    while bits:
        point = bits.bit_length() - 1
        yield point
        bits ^= 1 << point


def neighbours[Bits: (int, Bitboards)](bits: Bits) -> Bits:
    """Every point that is next to one of `bits`, along a line."""
    return (bits << 1 | bits >> 1 | bits << STRIDE | bits >> STRIDE) & BOARD


def connected(seeds: int, within: int) -> int:
    """The points of `within` that a path through it joins to one of `seeds`."""
    reached = seeds & within
    while (grown := reached | neighbours(reached) & within) != reached:
        reached = grown
    return reached


def groups(stones: int) -> Iterator[int]:
    while stones:
        group = connected(1 << next(points_in(stones)), stones)
        yield group
        stones ^= group


_EDGE = sum(1 << point for point in POINTS if neighbours(1 << point).bit_count() < 4)


def sensible_points[Bits: (int, Bitboards)](own: Bits, other: Bits) -> Bits:
    """The empty points, less the player's own eyes: if it filled those, no group would ever live.

    An eye has only the player's stones next to it. It is false, and may be filled, if the
    opponent holds two of its diagonals, or one at the edge.
    """
    left, right = other << 1, other >> 1
    one_side, both_sides = left | right, left & right
    above, below = one_side << STRIDE, one_side >> STRIDE
    two_diagonals = both_sides << STRIDE | both_sides >> STRIDE | above & below
    false_eyes = two_diagonals | (above | below) & _EDGE
    not_own = own ^ BOARD
    points: Bits = (not_own ^ other) & (neighbours(not_own) | false_eyes)
    return points

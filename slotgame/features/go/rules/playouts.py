"""Random games, up to thousands at a time, on arrays of bitboards.

A player picks evenly among its legal moves, except that it never fills its own eye, and passes
when it has none. Only simple ko is checked, so a game that goes round in circles is cut short.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from slotgame.bandit.arrays import Floats, Ints
from slotgame.features.go.rules.board import PASSES_TO_END, Board, Colour
from slotgame.features.go.rules.points import (
    BOARD,
    PASS,
    STRIDE,
    Bitboards,
    neighbours,
    points_in,
    sensible_points,
)

MOST_TRIES = 400  # in one game; the usual game needs about 110, for its 70 moves
FLOOD_ROUNDS = 5  # in one try; this is enough for most moves
GAMES_TO_JUDGE, SHARE_IF_OFTEN = 200, 0.6

# The constants of the inner loops are arrays, since NumPy converts a Python number at every use.
_ONE, _ROW, _ROW_MASK, _LAST_ROW, _HALF_WORD = (
    np.array(number, np.uint64) for number in (1, STRIDE, 0xFF, 56, 32)
)
_EACH_ROW = np.array(0x0101_0101_0101_0101, np.uint64)  # the lowest bit of each byte
_ROW_TOPS = np.array(0x8080_8080_8080_8080, np.uint64)  # and the highest


def random_game(board: Board, seed: int) -> Board:
    """One playout with its moves kept, for showing. It is scored as it stands."""
    rng = np.random.default_rng(seed)
    while not board.is_over:
        board = board.play(int(rng.choice(board.sensible_moves() or [PASS])))
    return board


def often_captured(board: Board) -> int:
    """The opponent's stones whose points most random games give to the player to move."""
    rng = np.random.default_rng(0)
    games = Playouts(rng)
    first_moves = rng.choice(board.sensible_moves() or [PASS], GAMES_TO_JUDGE)
    games.start([board], np.array([GAMES_TO_JUDGE]), first_moves, np.arange(GAMES_TO_JUDGE))
    while not games.ended.all():
        games.try_a_move()
    own = np.where(games.black_to_move == (board.turn is Colour.BLACK), games.own, games.other)
    area = own | neighbours(own) & ~(games.own | games.other)
    stones = points_in(board.position.stones(board.turn.opponent))
    return sum(1 << point for point in stones if np.mean(area >> point & 1) > SHARE_IF_OFTEN)


def _bits_by_rank() -> Bitboards:
    """The table whose entry `row * 8 + k` is the kth lowest bit of a row, or 0 if it has none."""
    table = np.zeros((1 << STRIDE, STRIDE), np.uint64)
    for row in range(len(table)):
        table[row, : row.bit_count()] = sorted(1 << column for column in points_in(row))
    return table.ravel()


_BITS_BY_RANK = _bits_by_rank()


def pick_one(choices: Bitboards, rng: np.random.Generator) -> Bitboards:
    """One point of each bitboard, picked evenly, or none from an empty one.

    A row is a byte, so one multiplication makes the running totals of all the rows, and one
    subtraction compares them all with the rank of the point that is wanted.
    """
    totals = np.bitwise_count(choices.view(np.uint8)).view(np.uint64) * _EACH_ROW
    fraction = rng.bit_generator.random_raw(len(choices)) >> _HALF_WORD
    rank = fraction * (totals >> _LAST_ROW) >> _HALF_WORD
    rows_before = np.bitwise_count(((rank * _EACH_ROW | _ROW_TOPS) - totals) & _ROW_TOPS)
    shift = rows_before * _ROW
    rank -= totals << _ROW >> shift & _ROW_MASK
    row = choices >> shift & _ROW_MASK
    picked: Bitboards = _BITS_BY_RANK.take((row * _ROW + rank).view(np.int64)) << shift
    return picked


def _spread(reached: Bitboards, across: Bitboards, down: Bitboards) -> Bitboards:
    """One round of a flood fill. `across` and `down` mark the points joined to the next one."""
    reached = reached.copy()
    reached |= (reached & down) << _ROW
    reached |= ((reached & across) + across) ^ across  # the carry runs along a whole row
    reached |= reached >> _ROW & down
    reached |= reached >> _ONE & across
    return reached


def _area_lead(own: Bitboards, other: Bitboards) -> Floats:
    stones = np.stack([own, other])
    empty = (own | other) ^ BOARD
    across, down = empty & empty >> _ONE, empty & empty >> _ROW
    bordered = neighbours(stones) & empty
    while ((grown := _spread(bordered, across, down)) != bordered).any():
        bordered = grown
    counts = np.bitwise_count(stones | bordered).astype(np.float64)  # shared points cancel
    lead: Floats = counts[0] - counts[1]
    return lead


class Playouts:
    """The random games in flight. New ones join as old ones end, so the arrays stay full."""

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        self.tickets = np.zeros(0, np.int64)  # the caller's own number for each game
        self.own = np.zeros(0, np.uint64)  # the stones of the player to move
        self.other = np.zeros(0, np.uint64)
        self.black_to_move = np.zeros(0, np.bool_)
        self._earlier = np.zeros(0, np.uint64)  # all the stones before the last move, for ko
        self._allowed = np.zeros(0, np.uint64)  # the points not yet found illegal on this turn
        self._waiting = np.zeros(0, np.uint64)  # the stone, if any, whose flood is unfinished
        self._flooded = np.zeros(0, np.uint64)  # and how far that flood has come
        self._passes = np.zeros(0, np.int64)
        self._tries = np.zeros(0, np.int64)

    def __len__(self) -> int:
        return len(self.tickets)

    @property
    def ended(self) -> NDArray[np.bool_]:
        return (self._passes >= PASSES_TO_END) | (self._tries >= MOST_TRIES)

    def start(self, boards: Sequence[Board], counts: Ints, moves: Ints, tickets: Ints) -> None:
        """Add `counts[k]` random games from `boards[k]`. Each has a first move and a ticket.

        A first move must be a pass, or a legal one of the `sensible_points`.
        """
        stones = [board.position.as_seen_by(board.turn) for board in boards]
        own, other = np.repeat(np.array(stones, np.uint64), counts, axis=0).T
        black_to_move = np.repeat([board.turn is Colour.BLACK for board in boards], counts)
        zeros = np.zeros(len(moves), np.int64)
        self.tickets = np.append(self.tickets, tickets)
        self.own = np.append(self.own, own)
        self.other = np.append(self.other, other)
        self.black_to_move = np.append(self.black_to_move, black_to_move)
        self._earlier = np.append(self._earlier, own | other)
        self._allowed = np.append(self._allowed, _ONE << moves.astype(np.uint64))
        self._waiting = np.append(self._waiting, zeros.view(np.uint64))
        self._flooded = np.append(self._flooded, zeros.view(np.uint64))
        self._passes = np.append(self._passes, zeros)
        self._tries = np.append(self._tries, zeros)

    def try_a_move(self) -> None:
        """Try one move in every game. Where it proves illegal, the same player is to try again.

        Captures are found by flooding the groups from their liberties. A game whose flood is slow
        tries the same move again and goes on flooding, so that the others need not wait for it.
        """
        own, other = self.own, self.other
        picked = pick_one(sensible_points(own, other) & self._allowed, self._rng)
        stone: Bitboards = np.where(self._waiting != 0, self._waiting, picked)
        placed = own | stone
        stones = placed | other
        across = placed & placed >> _ONE | other & other >> _ONE
        down = placed & placed >> _ROW | other & other >> _ROW
        alive = self._flooded | neighbours(stones ^ BOARD) & stones
        for _ in range(FLOOD_ROUNDS):
            before, alive = alive, _spread(alive, across, down)
        in_danger = ((stone | neighbours(stone) & other) & ~alive) != 0
        flooding = in_danger & (alive != before)

        survivors = np.where(in_danger, other & alive, other)
        suicide = in_danger & (survivors == other)
        passed = stone == 0
        ko = (placed | survivors) == self._earlier
        moved = passed | ~(flooding | suicide | ko)

        self.own = np.where(moved, survivors, own)
        self.other = np.where(moved, placed, other)
        self.black_to_move ^= moved
        self._earlier = np.where(moved, own | other, self._earlier)
        self._allowed = np.where(moved, BOARD, self._allowed & ~stone)
        self._waiting = np.where(flooding, stone, 0)
        self._flooded = np.where(flooding, alive, 0)
        self._passes = np.where(moved, np.where(passed, self._passes + 1, 0), self._passes)
        self._tries += 1

    def collect(self) -> tuple[Ints, Floats]:
        """Remove the games that have ended. Return their tickets, and Black's lead in area."""
        ended = self.ended
        lead = _area_lead(self.own[ended], self.other[ended])
        results = self.tickets[ended], np.where(self.black_to_move[ended], lead, -lead)
        going = np.flatnonzero(~ended)
        self.tickets = self.tickets[going]
        self.own = self.own[going]
        self.other = self.other[going]
        self.black_to_move = self.black_to_move[going]
        self._earlier = self._earlier[going]
        self._allowed = self._allowed[going]
        self._waiting = self._waiting[going]
        self._flooded = self._flooded[going]
        self._passes = self._passes[going]
        self._tries = self._tries[going]
        return results

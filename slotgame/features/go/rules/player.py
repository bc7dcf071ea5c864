"""The computer as a player: how hard it thinks, when it stops, and which stones it thinks dead."""

from collections.abc import Callable
from dataclasses import replace

from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.playouts import often_captured
from slotgame.features.go.rules.points import PASS, RESIGN, connected, neighbours
from slotgame.features.go.rules.scoring import is_behind, score
from slotgame.features.go.rules.search import FEW_MOVES, Search, candidate_moves
from slotgame.features.go.rules.snapshot import Snapshot

STRENGTHS = {"gentle": 100, "steady": 3_000, "strong": 60_000}  # playouts a move

HOPELESS = 0.05  # the share of random games won, below which it gives up
PULLS_TO_JUDGE = 50
SURE = 0.9  # the win rate from which it takes the game as won
PULLS_TO_TRY_A_CAPTURE = 5_000
_ENDLESS = 10**12  # playouts, for a search that the clock stops


def start_search(board: Board, playouts: int, seed: int) -> Search:
    """A search for a move to play. It captures dead stones before it passes, and without delay."""
    moves = candidate_moves(board)
    if board.last_move == PASS:
        moves = _safe_attacks(board, _suspects(board)) or moves
    elif PASS in moves and _safe_attacks(board, _suspects(board)):
        moves.remove(PASS)
    return Search(board, playouts, seed, moves)


def search_for(board: Board, seconds: float, seed: int, clock: Callable[[], float]) -> Snapshot:
    """Search until the time is up, and until at least one playout has ended."""
    deadline = clock() + seconds
    search = start_search(board, _ENDLESS, seed)
    while clock() < deadline or not search.finished:
        search.step()
    return search.snapshot()


def choose_move(found: Snapshot) -> int:
    """The move to play after a search: a point, PASS or RESIGN."""
    is_hopeless = found.total >= PULLS_TO_JUDGE and sum(found.wins) < HOPELESS * found.total
    if is_hopeless:
        return PASS if found.board.last_move == PASS else RESIGN
    return PASS if _should_pass(found) else found.choice


def _should_pass(found: Snapshot) -> bool:
    """Open borders and dead stones leave neutral points, so without any the board is finished."""
    board, is_sure = found.board, found.win_rate >= SURE
    neutral = score(board).neutral.bit_count()
    if board.last_move != PASS:
        return is_sure and not neutral and not is_behind(board)
    if is_behind(board):
        return not neutral and found.win_rate < 0.5
    # A pass wins at once. It plays on if it is sure, has stones to take, or has hardly begun.
    is_risky = neutral <= FEW_MOVES and not is_sure
    return not neutral or (is_risky and not _safe_attacks(board, _suspects(board)))


def stones_to_capture(board: Board) -> int:
    """The opponent's stones that look dead, but would count as alive. It is only an opinion."""
    suspects = _suspects(board)
    if safe_attacks := _safe_attacks(board, suspects):
        return connected(neighbours(sum(1 << move for move in safe_attacks)), suspects)
    if not (sacrifices := _attacks(board, suspects)):
        return 0
    # A sacrifice may kill, or lose a seki. Try it with a komi that only the capture makes up.
    gain = suspects.bit_count() if board.turn is Colour.BLACK else -suspects.bit_count()
    handicapped = replace(board, komi=board.komi + score(board).lead + gain)
    found = Search(handicapped, PULLS_TO_TRY_A_CAPTURE, seed=0, moves=sacrifices).run()
    return suspects if found.win_rate > 0.5 else 0


def _suspects(board: Board) -> int:
    """The opponent's groups that the score leaves standing, and that random games often take."""
    stones = board.position.stones(board.turn.opponent)
    return connected(often_captured(board), stones) & ~score(board).dead


def _attacks(board: Board, stones: int) -> list[int]:
    return [move for move in board.sensible_moves() if neighbours(stones) >> move & 1]


def _safe_attacks(board: Board, stones: int) -> list[int]:
    """The attacks that capture something, or leave their own group more than one liberty."""

    def is_safe(move: int) -> bool:
        after = board.play(move)
        group = connected(1 << move, after.position.stones(board.turn))
        liberties = neighbours(group) & after.position.empty
        return bool(after.just_captured) or liberties.bit_count() > 1

    return list(filter(is_safe, _attacks(board, stones)))

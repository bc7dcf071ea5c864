"""The computer as a player: how hard it thinks, when it stops, and which stones it thinks dead."""

from dataclasses import replace

from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.playouts import often_captured
from slotgame.features.go.rules.points import PASS, RESIGN, connected, neighbours
from slotgame.features.go.rules.scoring import is_behind, score
from slotgame.features.go.rules.search import FEW_MOVES, Search
from slotgame.features.go.rules.snapshot import Snapshot

STRENGTHS = {"gentle": 100, "steady": 3_000, "strong": 60_000}  # playouts a move

HOPELESS = 0.05  # the share of random games won, below which it gives up
PULLS_TO_JUDGE = 50
SURE = 0.9  # the win rate from which it takes the game as won
PULLS_TO_TRY_A_CAPTURE = 5_000


def choose_move(found: Snapshot) -> int:
    """The move to play after a search: a point, PASS or RESIGN."""
    is_hopeless = found.total >= PULLS_TO_JUDGE and sum(found.wins) < HOPELESS * found.total
    if is_hopeless:
        return PASS if found.board.last_move == PASS else RESIGN
    return PASS if _should_pass(found) else found.best_move


def _should_pass(found: Snapshot) -> bool:
    """Open borders and dead stones leave neutral points, so without any the board is finished."""
    board, is_sure = found.board, found.win_rate >= SURE
    neutral = score(board).neutral.bit_count()
    if board.last_move != PASS:
        return is_sure and not neutral and not is_behind(board)
    if is_behind(board):
        return not neutral and found.win_rate < 0.5
    # A pass wins at once. It first takes what it safely can, and plays on in a wide open game.
    return not neutral or (neutral <= FEW_MOVES and not is_sure)


def stones_to_capture(board: Board) -> int:
    """The opponent's stones that look dead, but would count as alive. It is only an opinion."""
    final, stones = score(board), board.position.stones(board.turn.opponent)
    suspects = connected(often_captured(board), stones) & ~final.dead
    attacks = [move for move in board.sensible_moves() if neighbours(suspects) >> move & 1]
    safe_attacks = sum(1 << move for move in attacks if not _is_sacrifice(board, move))
    if safe_attacks or not attacks:
        return connected(neighbours(safe_attacks), suspects)
    # A sacrifice may kill, or lose a seki. Try it with a komi that only the capture makes up.
    gain = suspects.bit_count() if board.turn is Colour.BLACK else -suspects.bit_count()
    handicapped = replace(board, komi=board.komi + final.lead + gain)
    found = Search(handicapped, PULLS_TO_TRY_A_CAPTURE, seed=0, moves=attacks).run()
    return suspects if found.win_rate > 0.5 else 0


def _is_sacrifice(board: Board, move: int) -> bool:
    """Whether a move captures nothing, and leaves its own group with one liberty."""
    after = board.play(move)
    group = connected(1 << move, after.position.stones(board.turn))
    return not after.just_captured and (neighbours(group) & after.position.empty).bit_count() == 1

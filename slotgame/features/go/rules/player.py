"""The computer as an opponent: how hard it thinks, and when it passes or resigns."""

from slotgame.features.go.rules.board import Colour
from slotgame.features.go.rules.points import PASS, RESIGN
from slotgame.features.go.rules.scoring import points_in_doubt, score
from slotgame.features.go.rules.snapshot import Snapshot

STRENGTHS = {"gentle": 100, "steady": 3_000, "strong": 60_000}  # playouts a move

HOPELESS = 0.05  # the share of random games won, below which it resigns
PULLS_TO_JUDGE = 50
SURE = 0.9  # the win rate from which it offers to stop, by passing first
MOST_IN_DOUBT = 3  # points, in a finished game; with more, its score would be a guess


def choose_move(found: Snapshot, count_every_stone: bool = False) -> int:
    """The move to play after a search: a point, PASS or RESIGN.

    `count_every_stone` is for opponents whose referee may take no dead stones off. Against them
    it plays on until the board, as it stands, shows its win.
    """
    if _should_pass(found, count_every_stone):
        return PASS
    if found.total >= PULLS_TO_JUDGE and sum(found.wins) < HOPELESS * found.total:
        return RESIGN
    if found.best_move == PASS and len(found.moves) > 1:
        return found.moves[1] if _loses_by_passing(found) else _settling_move(found)
    return found.best_move


def _settling_move(found: Snapshot) -> int:
    """The most pulled move on a point in doubt, or PASS if few are, so that a score is sound."""
    doubtful = points_in_doubt(found.board)
    if doubtful.bit_count() <= MOST_IN_DOUBT:
        return PASS
    return next((move for move in found.moves if doubtful >> move & 1), PASS)


def _should_pass(found: Snapshot, count_every_stone: bool) -> bool:
    """It passes once the board is settled, and the score agrees with the search on who wins."""
    board = found.board
    opponent_passed = board.last_move == PASS
    if not opponent_passed and found.win_rate < SURE:
        return False
    if points_in_doubt(board).bit_count() > (MOST_IN_DOUBT if opponent_passed else 0):
        return False
    if score(board).winner is not board.turn:
        return opponent_passed and found.win_rate < 0.5
    margin_as_it_stands = board.position.lead - board.komi
    leads = margin_as_it_stands > 0 if board.turn is Colour.BLACK else margin_as_it_stands < 0
    return leads or not count_every_stone


def _loses_by_passing(found: Snapshot) -> bool:
    """The search counts dead stones as alive when a pass ends the game, and the score does not."""
    board = found.board
    return board.last_move == PASS and score(board).winner is board.turn.opponent

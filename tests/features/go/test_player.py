import pytest

from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.player import (
    STRENGTHS,
    choose_move,
    start_search,
    stones_to_capture,
)
from slotgame.features.go.rules.points import PASS, POINTS, RESIGN, read_move
from slotgame.features.go.rules.scoring import score, winner
from slotgame.features.go.rules.search import Search
from slotgame.features.go.rules.snapshot import Snapshot
from tests.features.go.support import ONE_EYE, SEKIS, diagram, marked

WHITE_LEADS = "..XO.O. ..XOOOO ..XO.O. ..XOOOO ..XO... ..XO... ..XO..."
A_DEAD_STONE = "..XO.O. ..XOOOO ..XO... ..XO... ..XO.x. ..XO... ..XO..."
CLOSE = ".X.XO.O XXXXOOO .X.XO.. XXXXOOO ...XO.O ...XOOO ...XO.O"  # Black by 7, before komi


def reply(board, playouts=400):
    return choose_move(start_search(board, playouts, seed=0).run())


def finished(board):
    """Black only captures or passes, and `gentle` plays White."""
    while not board.is_over:
        captures = (move for move in board.sensible_moves() if board.play(move).just_captured)
        is_black = board.turn is Colour.BLACK
        board = board.play(next(captures, PASS) if is_black else reply(board, STRENGTHS["gentle"]))
    return board


def test_it_accepts_the_end_of_a_finished_game():
    assert reply(diagram(WHITE_LEADS).play(PASS), STRENGTHS["gentle"]) == PASS


@pytest.mark.parametrize("komi", [0.5, 20.5], ids=["behind", "ahead"])
def test_it_captures_the_dead_before_it_passes(komi):
    board = finished(diagram(A_DEAD_STONE, komi=komi))
    assert score(board).white & marked(A_DEAD_STONE, "x")
    assert len(board.moves) <= 12


def test_it_gives_up_stones_to_kill_a_group_with_one_eye():
    assert score(diagram(ONE_EYE)).winner is Colour.BLACK
    assert winner(finished(diagram(ONE_EYE))) is Colour.WHITE


@pytest.mark.parametrize("turn", Colour)
@pytest.mark.parametrize("name", SEKIS)
def test_it_leaves_a_won_seki_alone_and_calls_none_of_it_dead(name, turn):
    text, lead = SEKIS[name]
    board = diagram(text, turn.opponent, lead + (0.5 if turn is Colour.WHITE else -0.5)).play(PASS)
    assert reply(board) == PASS
    assert not stones_to_capture(board)


def test_it_names_the_dead_that_the_score_would_leave_standing():
    assert stones_to_capture(diagram(A_DEAD_STONE, Colour.WHITE)) == marked(A_DEAD_STONE, "x")
    assert stones_to_capture(diagram(ONE_EYE, Colour.WHITE)) == marked(ONE_EYE, "X")
    assert not stones_to_capture(diagram(A_DEAD_STONE))


def test_it_passes_first_once_the_borders_are_closed_and_it_has_won():
    assert reply(diagram(WHITE_LEADS, Colour.WHITE)) == PASS


def test_an_early_pass_does_not_end_the_game():
    assert reply(Board().play(PASS)) in POINTS


def test_it_resigns_a_lost_game_but_lets_a_finished_one_be_counted():
    assert reply(diagram(CLOSE, komi=30)) == RESIGN
    assert reply(diagram(CLOSE, Colour.WHITE).play(PASS)) == PASS


def test_a_few_lost_playouts_are_no_reason_to_resign():
    assert choose_move(Snapshot.of(Board(), [read_move("D4")], [3], [0])) == read_move("D4")


def test_a_pass_that_would_lose_is_no_machine():
    assert PASS not in Search(diagram(ONE_EYE, Colour.WHITE), 100, seed=0).run().moves
    assert PASS in Search(diagram(ONE_EYE), 100, seed=0).run().moves


def test_it_plays_the_highest_p_best_of_the_four_most_pulled():
    pulls, wins = [2_500, 2_000, 1_200, 1_000, 20], [1_100, 950, 500, 400, 12]
    found = Snapshot.of(Board(), POINTS[:5], pulls, wins)
    assert choose_move(found) == POINTS[1] == found.moves[found.advice.p_best.argmax()]

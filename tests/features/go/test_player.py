import pytest

from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.player import STRENGTHS, choose_move
from slotgame.features.go.rules.points import PASS, POINTS, RESIGN, read_move
from slotgame.features.go.rules.search import Search
from slotgame.features.go.rules.snapshot import Snapshot
from tests.features.go.support import diagram

WHITE_LEADS = "..XO.O. ..XOOOO ..XO.O. ..XOOOO ..XO... ..XO... ..XO..."
A_DEAD_STONE = "..XO.O. ..XOOOO ..XO... ..XO... ..XO.x. ..XO... ..XO..."
CLOSE = ".X.XO.O XXXXOOO .X.XO.. XXXXOOO ...XO.O ...XOOO ...XO.O"  # Black by 7, before komi


def reply(game, playouts=400, **rules):
    return choose_move(Search(game, playouts, seed=0).run(), **rules)


@pytest.mark.parametrize("playouts", [STRENGTHS["gentle"], 1_000])
def test_it_accepts_the_end_of_a_finished_game_with_dead_stones_on_the_board(playouts):
    assert reply(diagram(A_DEAD_STONE).play(PASS), playouts) == PASS


def test_for_a_referee_that_counts_every_stone_it_first_captures_the_dead():
    game = diagram(A_DEAD_STONE, komi=0.5).play(PASS)
    assert reply(game, count_every_stone=True) in POINTS
    assert reply(diagram(WHITE_LEADS).play(PASS), count_every_stone=True) == PASS


def test_it_passes_first_once_the_borders_are_closed_and_it_has_won():
    assert reply(diagram(WHITE_LEADS, Colour.WHITE)) == PASS


def test_an_early_pass_does_not_end_the_game():
    assert reply(Board().play(PASS)) in POINTS


def test_it_resigns_a_lost_game_but_lets_a_finished_one_be_counted():
    assert reply(diagram(CLOSE, komi=30)) == RESIGN
    assert reply(diagram(CLOSE, Colour.WHITE).play(PASS)) == PASS


def test_a_few_lost_playouts_are_no_reason_to_resign():
    assert choose_move(Snapshot.of(Board(), [read_move("D4")], [3], [0])) == read_move("D4")


def test_it_does_not_pass_into_a_loss_that_its_dead_stones_hide():
    game = diagram("....XO. .o..XO. " + "....XO. " * 5).play(PASS)
    assert choose_move(Snapshot.of(game, [PASS, 0], [90, 10], [90, 1])) == 0


# Most of White's stones would be scored as dead, though the fight has hardly begun.
UNFOUGHT = "....... .X.X... OOOXO.. .X.X... .OX.O.. .OXX... ......O"
# Neither side's stones at the top right are clearly dead, so their area would go to nobody.
UNSETTLED = "..O.OO. .XXXXOO .XXXXX. OX.XOXO OOXXOOO OOO.XXO ...OO.."


def test_it_does_not_agree_to_end_a_game_whose_score_would_be_a_guess():
    game = diagram(UNFOUGHT).play(PASS)
    assert choose_move(Snapshot.of(game, [read_move("A6")], [30], [10])) == read_move("A6")


def test_it_settles_the_board_even_if_a_pass_has_the_most_pulls():
    game = diagram(UNSETTLED).play(PASS)
    found = Snapshot.of(game, [PASS, read_move("G5")], [90, 10], [90, 5])
    assert choose_move(found) == read_move("G5")

import pytest

from slotgame.errors import InputError
from slotgame.features.go.rules.board import Board, Colour, Illegal
from slotgame.features.go.rules.points import PASS, POINTS, RESIGN, move_name, point_at, read_move
from tests.features.go.support import after, diagram, legal_points

KO = """
.......
.......
..XO...
.XO.O..
..XO...
.......
.......
"""


def bits(names):
    return sum(1 << read_move(name) for name in names.split())


def test_points_are_named_from_a1_at_the_bottom_left():
    assert (move_name(point_at(6, 0)), move_name(point_at(0, 6))) == ("A1", "G7")
    assert read_move(" d4\r") == point_at(3, 3)
    with pytest.raises(InputError, match=r"A1 to G7.*'H1'"):
        read_move("H1")


def test_a_group_is_captured_when_its_last_liberty_is_filled():
    game = after(Board(), "A2 A1 B2 B1")
    assert game.just_captured == 0
    game = after(game, "C1")
    assert game.just_captured == bits("A1 B1")
    assert game.position == (bits("A2 B2 C1"), 0)


def test_the_ends_of_two_rows_are_not_neighbours():
    assert after(Board(), "G5 G4 G3 pass F4").just_captured == bits("G4")
    assert after(Board(), "A5 A4 A3 pass B4").just_captured == bits("A4")


def test_a_ko_may_be_retaken_only_after_a_move_elsewhere():
    game = after(diagram(KO), "D4")
    assert game.why_illegal(read_move("C4")) is Illegal.KO
    assert after(game, "G7 G1 C4").just_captured == bits("D4")


def test_superko_forbids_a_repetition_that_is_not_a_simple_ko():
    """Black sends two stones, White takes them, and taking one back would restore the start."""
    game = after(diagram("....... ....... ....... ....... ....... OOX.... .X.X..."), "A1 C1")
    assert game.just_captured == bits("A1 B1")
    assert game.why_illegal(read_move("B1")) is Illegal.SUPERKO


@pytest.mark.parametrize("moves", ["A2 pass B1", "A2 B1 B2 pass C1"], ids=["stone", "group"])
def test_suicide_is_illegal(moves):
    game = after(Board(), moves)
    assert read_move("A1") not in legal_points(game)
    with pytest.raises(InputError, match="A1 cannot be played"):
        after(game, "A1")
    assert game.why_illegal(read_move("A1")) is Illegal.SUICIDE


def test_a_move_without_liberties_is_legal_if_it_captures():
    assert after(diagram(KO), "D4").just_captured == bits("C4")


def test_a_snapback_is_not_a_ko():
    game = after(diagram("....... ....... ....... ....... XXX.... OOOX... ..OX..."), "B1 A1")
    assert game.just_captured == bits("B1")
    assert after(game, "B1").just_captured == bits("A2 B2 C2 A1 C1")


def test_every_illegal_move_has_its_reason():
    game = after(Board(), "D4")
    assert game.why_illegal(read_move("D4")) is Illegal.OCCUPIED
    assert {game.why_illegal(move) for move in (-1, 7, 10**9)} == {Illegal.OFF_BOARD}
    assert after(game, "pass pass").why_illegal(PASS) is Illegal.GAME_OVER


def test_two_passes_in_a_row_or_a_resignation_end_the_game():
    assert not after(Board(), "pass D4 pass").is_over
    assert after(Board(), "D4 pass pass").is_over
    resigned = after(Board(), "D4").play(RESIGN)
    assert (resigned.is_over, resigned.resigned) == (True, Colour.WHITE)


def test_undo_puts_back_captured_stones_and_reopens_a_finished_game():
    before = diagram(KO)
    assert after(before, "D4").undo() == before
    assert after(before, "resign").undo() == before
    with pytest.raises(InputError, match="no move to undo"):
        before.undo()


def test_a_game_is_rebuilt_from_its_moves():
    game = after(Board(), "A2 A1 B1 pass")
    assert Board.from_moves(game.moves) == game
    assert len(legal_points(game)) == len(POINTS) - 2

import random

import pytest

from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.playouts import random_game
from slotgame.features.go.rules.points import PASS, neighbours
from slotgame.features.go.rules.scoring import is_behind, score, winner
from tests.features.go.support import ONE_EYE, SEKIS, after, diagram, legal_points, marked

ALIVE_BELOW = "XXXXXXX OOOOOOO O.O.O.O"
# Each has the stones that come off in lower case, and Black's area less White's.
BOARDS = {
    "no dead stones": ("...XO.. " * 7, 7),
    "a stone inside an eye": (f".o.X.XX XXXXXXX XXXXXXX XXXXXXX {ALIVE_BELOW}", 21),
    "a group with one eye": (f".oX.X.X ooXXXXX XXXXXXX XXXXXXX {ALIVE_BELOW}", 21),
    "dead, but beyond the proof": (f".O.OX.X OOOXXXX XXXXX.X XXXXXXX {ALIVE_BELOW}", 7),
    "one on each side": (".o.X.XX XXXXXXX XXXXXXX XXXXXXX OOOOOOO OOOOOOO .x.O.OO", 7),
    "a group with two eyes": (f".O.OX.X OOOOXXX XXXXX.X XXXXXXX {ALIVE_BELOW}", 5),
    "room for two eyes": (f"...OX.X OOOOXXX XXXXX.X XXXXXXX {ALIVE_BELOW}", 5),
    "a wall with a false eye": (".O.XX.X XXXXXXO XXXXXOO XXXXXOO XXXXXOO OOOOOOO O.O.O.O", 3),
    "a stray stone in the open": ("...XO.. .O.XO.. " + "...XO.. " * 5, -15),
    "a killing shape inside": (ONE_EYE, 15),
    **SEKIS,
}


@pytest.mark.parametrize(("text", "lead"), BOARDS.values(), ids=BOARDS)
def test_only_stones_that_provably_cannot_live_come_off(text, lead):
    final = score(diagram(text))
    assert final.dead == marked(text, "xo")
    assert final.lead == lead - 8.5


def test_the_shared_liberties_of_a_seki_belong_to_nobody():
    assert score(diagram(SEKIS["seki with no eye"][0])).neutral.bit_count() == 2


def test_no_run_of_free_moves_captures_a_stone_around_the_dead():
    rng, checked = random.Random(0), 0
    for seed in range(12):
        positions = random_game(Board(), seed).positions
        for stones in positions[-30::5]:
            for colour in Colour:
                board = Board(turn=colour, positions=(stones,))
                if not (dead := score(board).dead & stones.stones(colour)):
                    continue
                walls = neighbours(dead) & stones.stones(colour.opponent)
                while moves := legal_points(board):
                    board = board.play(rng.choice(moves)).play(PASS)
                assert not walls & ~board.position.stones(colour.opponent)
                checked += 1
    assert checked >= 10


def test_a_win_that_needs_stones_taken_off_is_not_yet_safe_with_another_referee():
    board = diagram(BOARDS["a group with one eye"][0], komi=15.5)
    assert (score(board).winner, is_behind(board)) == (Colour.BLACK, True)
    assert not is_behind(after(board, "A7 pass"))


def test_komi_decides_a_close_game_and_a_whole_komi_can_draw():
    winners = [score(diagram("...XO.. " * 7, komi=komi)).winner for komi in (6.5, 7, 8.5)]
    assert winners == [Colour.BLACK, None, Colour.WHITE]


def test_whoever_resigns_loses_whatever_the_board_says():
    assert winner(after(diagram("....XO. " * 7), "resign")) is Colour.WHITE
    assert winner(after(Board(), "pass pass")) is Colour.WHITE

import pytest

from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.scoring import score, winner
from tests.features.go.support import after, diagram, marked

# Each has its dead stones in lower case, and Black's area less White's.
POSITIONS = {
    "no dead stones": ("...XO.. " * 7, 7),
    "a stray stone on each side": ("...XO.. .o.XO.. ...XO.. ...XO.. ...XO.x ...XO.. ...XO..", 7),
    "a group with one eye": (".oX.XO. ooX.XO. XXX.XO. ....XO. ....XO. ....XO. ....XO.", 21),
    "a group with two eyes": (".O.OXO. OOOOXO. XXXXXO. ....XO. ....XO. ....XO. ....XO.", 5),
    "a false second eye": (".o.oXO. oooXXO. XXXXXO. ....XO. ....XO. ....XO. ....XO.", 21),
    "seki": (".XXX.OX OOOOOOX XXXXXXX ....... XXXXXXX OOOOOOO .......", 5),
    "seki with an eye each": (".X.O.OX XXOOOOX OOXXXXX .OX.... OOX.... .OX.... OOX....", 14),
    "a killing shape inside": ("XX.oX.. X.ooX.. oooXX.. XXXX... XXXXXXX OOOOOOO .......", 21),
}


@pytest.mark.parametrize(("text", "lead"), POSITIONS.values(), ids=POSITIONS)
def test_dead_stones_count_for_the_side_that_surrounds_them(text, lead):
    final = score(diagram(text))
    assert final.dead == marked(text, "xo")
    assert final.margin == lead - 8.5


def test_the_shared_liberties_of_a_seki_belong_to_nobody():
    assert score(diagram(POSITIONS["seki"][0])).neutral_points == 2


def test_dead_stones_left_on_the_board_do_not_change_the_winner():
    strayed = after(diagram("....XO. .o..XO. " + "....XO. " * 5), "pass pass")
    assert strayed.position.lead < strayed.komi
    assert winner(strayed) is Colour.BLACK


def test_komi_decides_a_close_game_and_a_whole_komi_can_draw():
    winners = [score(diagram("...XO.. " * 7, komi=komi)).winner for komi in (6.5, 7, 8.5)]
    assert winners == [Colour.BLACK, None, Colour.WHITE]


def test_whoever_resigns_loses_whatever_the_board_says():
    assert winner(after(diagram("....XO. " * 7), "resign")) is Colour.WHITE
    assert winner(after(Board(), "pass pass")) is Colour.WHITE


def test_a_seki_is_not_in_doubt_but_an_open_border_is():
    assert points_in_doubt(diagram(POSITIONS["seki"][0])) & marked("#...#" + "." * 44, "#") == 0
    assert points_in_doubt(diagram("..X.O.. " * 7)) & marked("...#... " * 7, "#")

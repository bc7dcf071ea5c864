"""The rivals' portraits, as pixels. A cell holds one over another."""

from slotgame.play.rivals import HOME_MADE, character_of, family_of
from slotgame.ui.cabinets.ascii_art import pictures
from slotgame.ui.drawing.canvas import Box, Canvas, stand_in

WIDTH, HEIGHT = 12, 6  # cells, at a scale of 1

_INKS = {
    "r": "red",
    "g": "green",
    "b": "blue",
    "a": "amber",
    "y": "lamp",
    "k": "black",
    "w": "white",
    "e": "lamp-off",
    "c": "reel-edge",
    "p": "body2",
    "t": "body6",
    "n": "body9",
    ".": "night",
}


_DRAWN = """
    ..y..yy..y.. y....yy....y .....pp..... y..a.yy.a..y .n........n. ............
    ..yyyyyyyy.. rr...bb...rr ....ppyp.... .a.aaaaaa.a. .nn......nn. .cccccccccc.
    ..yryyyyry.. .rrrbbbbrrr. ...pyppppp.. ..ayyyyyya.. .nnnnnnnnnn. .ckkcccckkc.
    .gggggggggg. .rrrbbbbrrr. pppppppppppp .ayyyyyyyya. nwwwwnnwwwwn .ckkcccckkc.
    ggkkggggkkgg .cccccccccc. .cccccccccc. aayykyykyyaa nwkkwnnwkkwn .cccccccccc.
    ggwkggggkwgg .cwkccckkkc. .cwbccccbwc. .ayykyykyya. nwkkwnnwkkwn .ccccrrcccc.
    .gggggggggg. .ccccrrcccc. .cccccccccc. aayyyyyyyyaa nwwwwyywwwwn .ccccrrcccc.
    .gggggggggg. .cccccccccc. .ecccccccce. .ayyyyyyyya. nnnnnyynnnnn .cccccccccc.
    .gggggggggg. .cccccccccc. .ecccccccce. .ayyyyyyyya. .naaaaaaaan. .cccccccccc.
    .gggggggggg. .cccccccccc. .ecccccccce. ..yyyyyyyy.. .naaaaaaaan. .cccccccccc.
    ..gggggggg.. ..cccccccc.. ..eeeeeeee.. .a.ayyyya.a. ..aaaaaaaa.. .cccccccccc.
    .pppyyyyppp. .rbrbrbrbrb. ....eeee.... y....aa....y ...yy..yy... ............
"""
_MORE_DRAWN = """
    ............ ....tttt.... ....nnnn.... .....yy..... ....gggg.... .....rr.....
    ...cccccc... tttttttttttt ...nanana... ...rrrrrr... ...gggggg... .....ee.....
    .ecccccccce. y.tttttttt.. ..nanananan. ..rrrrrrrr.. ..nnnnnnnn.. .eeeeeeeeee.
    eeccccccccee yaaaaaaaaaa. nnnnnnnnnnnn .wbwbwbwbwb. gggggggggggg .eeeeeeeeee.
    ennnnccnnnne .ttttaatttt. .cccccckkkc. .aaaaaaaaaa. .cccccccccc. bekkkeekkkeb
    .nwknnnnkwn. .twkttttkwt. .ckkkcckwkc. .awkaaaakwa. .cwkcccckwc. bekykeekykeb
    .cccccccccc. .aaaaaaaaaa. .cccccckkkc. .aaaaaaaaaa. .cccccccccc. bekkkeekkkeb
    .cceeeeeecc. .aaaaaaaaaa. .ccccccccck. .aaaaaaaaaa. .cnnnnnnnnc. .eeeeeeeeee.
    .cccccccccc. .aaaaaaaaaa. .cccccccccck .aaaaaaaaaa. .cccccccccc. .eeeeeeeeee.
    .cccccccccc. .aaaaaaaaaa. .cccccccccc. .aaaaaaaaaa. .cccccccccc. .eeeeeeeeee.
    ..cccccccc.. ..aaaaaaaa.. ..cccccccc.. ..aaaaaaaa.. ..cccccccc.. .eeeeeeeeee.
    .bbbbrrbbbb. .tttwrrwttt. .nnnnwwnnnn. .rrrrrrrrrr. .gggyyyyggg. ...bbbbbb...
"""
_NAMES = "greedy epsilon-greedy thompson ucb gittins random"
_MORE_NAMES = f"ucb1 kl-ucb imed gradient explore-then-commit {HOME_MADE}"
_PORTRAITS = dict(
    zip(f"{_NAMES} {_MORE_NAMES}".split(), pictures(_DRAWN) + pictures(_MORE_DRAWN), strict=True)
)
# Every face has its mouth in the same two rows of pixels. These are its dark ones, as (x, y).
_LIPS, _CORNERS = range(4, 8), (3, 8)
_SMILE = {*((x, 8) for x in _CORNERS), *((x, 9) for x in _LIPS)}
_FROWN = {*((x, 9) for x in _CORNERS), *((x, 8) for x in _LIPS)}
_STRAIGHT = {(x, 9) for x in _LIPS}


def _in_ascii(face: str, scale: int) -> list[str]:
    """Frame a one-line face, for terminals that have no half blocks."""
    inside, rows = WIDTH * scale - 4, HEIGHT * scale - 2
    lines = [face if row == (rows - 1) // 2 else "" for row in range(rows)]
    edge = f" +{'-' * inside}+ "
    return [edge, *(f" |{line:^{inside}}| " for line in lines), edge]


def draw_portrait(canvas: Canvas, box: Box, rival: str, lead: float, scale: int = 1) -> None:
    """Draw a rival in the top left of a box. Its mouth answers the player's `lead`."""
    picture = _PORTRAITS[family_of(rival)]
    mouth = _FROWN if lead > 0 else _SMILE if lead < 0 else _STRAIGHT

    def ink(x: int, y: int) -> str:
        x, y = x // scale, y // scale
        return "black" if (x, y) in mouth else _INKS[picture[y][x]]

    face = character_of(rival).face
    for y, forms in enumerate(_in_ascii(face, scale)[: box.height]):
        uppers = [ink(x, 2 * y) for x in range(len(forms))]
        lowers = [ink(x, 2 * y + 1) for x in range(len(forms))]
        cells = [
            stand_in(" " if upper == lower else "▀", form, "rival!", "night")
            for upper, lower, form in zip(uppers, lowers, forms, strict=True)
        ]
        canvas.paste(box.x, box.y + y, (cells, uppers, lowers))

"""The reels' symbols and the big letters, as pixels."""

from functools import lru_cache

from slotgame.game.reels import Symbol
from slotgame.ui.cabinets.ascii_art import pictures, with_ascii_letters

INKS = {"r": "red", "g": "green", "b": "blue", "a": "amber", "k": "black", "w": "white"}

# For reels too narrow for a picture: (ink, one column, two, three).
GLYPHS = {
    Symbol.CHERRY: ("red", "%", "●●", "●^●"),
    Symbol.GEM: ("blue", "◆", "◀▶", "◀█▶"),
    Symbol.BELL: ("amber", "Ω", "▟▙", "▟█▙"),
    Symbol.BAR: ("black", "≡", "▬▬", "BAR"),
    Symbol.SEVEN: ("red", "7", "77", " 7 "),
}


# By the reel's width in columns. A cell holds 2 × 2 pixels, so a pixel is twice as tall as wide.
SPRITES = {
    4: pictures("""
        ...ggg ...... ..aa.. ...... rrrrrr
        ..gg.. .bbbb. .aaaa. kkkkkk ....rr
        ..g... bbbbbb .aaaa. ...... ...rr.
        .rrrr. bbbbbb .aaaa. kkkkkk ..rr..
        rrrrrr .bbbb. aaaaaa ...... .rr...
        .rrrr. ..bb.. ..aa.. kkkkkk .rr...
    """),
    6: pictures("""
        ......ggg. .......... ....aa.... .......... rrrrrrrrrr
        ....gg.g.. ..bbbbbb.. ..aaaaaa.. kkkkkkkkkk rr.....rrr
        ...g...g.. bbbbbbbbbb ..aaaaaa.. .......... ......rrr.
        ..g....g.. bbbbbbbbbb ..aaaaaa.. kkkkkkkkkk ....rrr...
        rrrr..rrrr .bbbbbbbb. .aaaaaaaa. .......... ...rrr....
        rrrr..rrrr ...bbbb... aaaaaaaaaa kkkkkkkkkk ...rrr....
        .rr....rr. ....bb.... ....aa.... .......... ...rrr....
    """),
    10: pictures("""
        ..........gggg.. ................ .......aa....... kkkkkkkkkkkkkkkkkk rrrrrrrrrrrrrrrr
        ........ggggggg. ...bbbbbbbbbb... .....aaaaaa..... .................. rrrrrrrrrrrrrrrr
        ......gg..gg.... .bbwwbbbbbbbbbb. ...aaaaaaaaaa... kkkk....kk...kkkk. rrr.......rrrrr.
        ....gg.....gg... bbwwbbbbbbbbbbbb ...awwaaaaaaa... kk.kk..k..k..kk.kk ........rrrrr...
        ...gg......gg... bbbbbbbbbbbbbbbb ..aawwaaaaaaaa.. kkkk..kkkkkk.kkkk. .......rrrr.....
        .rrrrr....rrrrr. ..bbbbbbbbbbbb.. ..aaaaaaaaaaaa.. kk.kk.kk..kk.kk.kk .....rrrrr......
        rrwwrrr..rwwrrrr ....bbbbbbbb.... .aaaaaaaaaaaaaa. kkkk..kk..kk.kk.kk ....rrrrr.......
        rrrrrrr..rrrrrrr ......bbbb...... aaaaaaaaaaaaaaaa .................. ....rrrrr.......
        .rrrrr....rrrrr. .......bb....... ......aaaa...... kkkkkkkkkkkkkkkkkk ....rrrrr.......
    """),
}

_LETTERS = """
    ### .#. ### ### #.# ### ### ### ### ### ... ... .#. ### ### ### ### ### ..# #.# #.#
    #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ... .#. #.# #.. #.. #.. #.. .#. ..# #.# #.#
    #.# .#. ### .## ### ### ### .#. ### ### ### ### ### #.. ##. ##. #.# .#. ..# ##. ###
    #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# ... .#. #.# #.. #.. #.. #.# .#. #.# #.# #.#
    ### ### ### ### ..# ### ### .#. ### ### ... ... #.# ### ### #.. ### ### ### #.# #.#
"""
_MORE_LETTERS = """
    ##. #.. #...# #..# ### ### ##. ### ### #.# #.# #...# #.# . . ..#
    #.# #.. ##.## ##.# #.# #.# #.# #.. .#. #.# #.# #...# #.# . . ..#
    #.# #.. #.#.# #.## #.# ### ##. ### .#. #.# #.# #.#.# ### . . .#.
    #.# #.. #...# #..# #.# #.. #.# ..# .#. #.# #.# ##.## .#. . . #..
    ##. ### #...# #..# ### #.. #.# ### .#. ### .#. #...# .#. . # #..
"""
_HALF_BLOCKS = {"..": " ", ".#": "▄", "#.": "▀", "##": "█"}  # by the upper and the lower pixel
_FONT = dict(
    zip(
        "0123456789-+ACEFGIJKHDLMNOPRSTUVWY ./",
        pictures(_LETTERS) + pictures(_MORE_LETTERS),
        strict=True,
    )
)


@lru_cache(maxsize=256)
def big(text: str) -> list[str]:
    """Write a text in three rows of half blocks."""
    text = text.replace(",", "")  # big digits need no marks between their thousands
    pixels = [".".join(_FONT[char][row] for char in text) for row in range(5)]
    pixels.insert(0, "." * len(pixels[0]))
    rows = [
        "".join(_HALF_BLOCKS[up + down] for up, down in zip(*pair, strict=True))
        for pair in zip(pixels[::2], pixels[1::2], strict=True)
    ]
    return with_ascii_letters(rows, text, [len(_FONT[char][0]) for char in text])

"""One reel, seen through its window, at rest or turning."""

from collections import Counter
from functools import lru_cache

from slotgame.game.reels import Symbol
from slotgame.ui.cabinets.art import GLYPHS, INKS, SPRITES
from slotgame.ui.cabinets.ascii_art import with_ascii_symbol
from slotgame.ui.drawing.canvas import Row

# The order of the symbols around each of the three reels.
_STRIPS = ((0, 1, 2, 3, 4), (0, 2, 4, 1, 3), (0, 4, 3, 2, 1))
_QUADRANTS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█"
_GAP = 3  # pixels between symbols


def reel(place: int, symbol: int, to_go: float, width: int, height: int, lit: bool) -> list[Row]:
    """Draw the reel in `place` (0 to 2), with `to_go` symbols to pass before `symbol` lands."""
    position = (_STRIPS[place].index(symbol) + to_go) % len(Symbol)
    if width in SPRITES:
        pitch = len(SPRITES[width][0]) + _GAP
        return _pictures(place, round(position * pitch), width, height, lit)
    return _glyphs(place, round(position), width, height, lit)


@lru_cache(maxsize=512)
def _glyphs(place: int, position: int, width: int, height: int, lit: bool) -> list[Row]:
    rows: list[Row] = []
    for step in range(-(height // 2), height - height // 2):
        ink, *forms = GLYPHS[Symbol(_STRIPS[place][(position + step) % len(Symbol)])]
        paper = "reel-edge" if step else "reel-lit" if lit else "reel"
        rows.append((forms[width - 1], [ink if step else f"{ink}!"] * width, [paper] * width))
    return rows


@lru_cache(maxsize=1024)
def _cell(pixels: str, paper: str) -> tuple[str, str, str]:
    """Draw four pixels in the two colours that a cell can have."""
    common = Counter(pixels.replace(".", "")).most_common(2)
    if not common:
        return " ", "text", paper
    ink = common[0][0]
    if "." in pixels or len(common) == 1:
        shape = sum(2**n for n, pixel in enumerate(pixels) if pixel != ".")
    else:
        shape, paper = sum(2**n for n, p in enumerate(pixels) if p == ink), INKS[common[1][0]]
    return _QUADRANTS[shape], INKS[ink], paper


@lru_cache(maxsize=1024)
def _pictures(place: int, offset: int, width: int, height: int, lit: bool) -> list[Row]:
    sprites = SPRITES[width]
    tall = len(sprites[0])
    strip = [
        line.center(2 * width, ".") for n in _STRIPS[place] for line in (*sprites[n], *[""] * _GAP)
    ]
    margin = (2 * height - tall + 1) // 2
    rows: list[Row] = []
    for y in range(-margin, 2 * height - margin, 2):
        upper, lower = (strip[(offset + y + n) % len(strip)] for n in (0, 1))
        paper = "reel-edge" if y < -2 or y > tall else "reel-lit" if lit else "reel"
        drawn = [_cell(upper[x : x + 2] + lower[x : x + 2], paper) for x in range(0, 2 * width, 2)]
        chars, inks, papers = zip(*drawn, strict=True)
        nth, pixel_row = divmod((offset + y) % len(strip), tall + _GAP)
        symbol, line = _STRIPS[place][nth], pixel_row // 2
        rows.append(with_ascii_symbol((chars, inks, papers), symbol, line, paper))
    return rows

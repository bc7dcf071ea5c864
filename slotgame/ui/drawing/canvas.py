"""A grid of characters, each with an ink and a paper from the palette."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from slotgame.text.width import cells, clip, wrap

type Row = tuple[Sequence[str], Sequence[str], Sequence[str]]  # characters, inks, papers
_EIGHTHS = " ▏▎▍▌▋▊▉"


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def top(self, rows: int) -> Box:
        return Box(self.x, self.y, self.width, max(min(rows, self.height), 0))

    def below(self, rows: int) -> Box:
        return Box(self.x, self.y + rows, self.width, max(self.height - rows, 0))

    def inset(self, columns: int) -> Box:
        return Box(self.x + columns, self.y, self.width - 2 * columns, self.height)

    def split(self, left: int, gap: int = 2) -> tuple[Box, Box]:
        rest = Box(self.x + left + gap, self.y, self.width - left - gap, self.height)
        return self._replace(width=left), rest

    def halves(self, gap: int = 2) -> tuple[Box, Box]:
        return self.split((self.width - gap) // 2, gap)


class Spot(NamedTuple):
    """A box in which the mouse runs an action.

    A `{}` in the action gets the column clicked, or if it `drags`, a share from 0 to 1.
    """

    box: Box
    action: str
    drags: bool = False


class StandIn(str):
    """A cell of a picture, which knows what to show in its place in ASCII."""

    in_ascii: tuple[str, str, str]  # a character, and an ink and a paper unless they stay the same


@cache
def stand_in(cell: str, form: str, ink: str = "", paper: str = "") -> StandIn:
    made = StandIn(cell)
    made.in_ascii = form, ink, paper
    return made


class Art(str):
    """A row of a picture, and a row of ASCII as wide to show in its place."""

    cells: tuple[StandIn, ...]

    def __new__(cls, row: str, in_ascii: str) -> Art:
        art = super().__new__(cls, row)
        art.cells = tuple(map(stand_in, row, in_ascii, strict=False))
        return art


def bar(solid: float, shaded: float = 0, block: str = "█") -> str:
    """Return a bar with a solid part and then a shaded one, each so many cells long."""
    if block == "█" and not shaded:
        whole, part = divmod(round(solid * 8), 8)
        return (block * whole + _EIGHTHS[part]).rstrip()
    return block * round(solid) + "░" * (round(solid + shaded) - round(solid))


class Canvas:
    """A grid to draw on. What falls outside is dropped, and an ink that ends in "!" is bold."""

    def __init__(self, width: int, height: int) -> None:
        self.box = Box(0, 0, width, height)
        self._width, self._height = width, height
        self.rows = [([" "] * width, ["text"] * width, ["night"] * width) for _ in range(height)]
        self.spots: list[Spot] = []

    def paste(self, x: int, y: int, row: Row) -> None:
        """Copy in a row of cells. One with no papers keeps those beneath it."""
        chars, inks, papers = row
        stop = x + len(chars)
        if x < 0 or stop > self._width:
            inside = slice(max(-x, 0), max(self._width - x, 0))
            chars, inks, papers, x = chars[inside], inks[inside], papers[inside], max(x, 0)
            stop = x + len(chars)
        if 0 <= y < self._height:
            mine = self.rows[y]
            mine[0][x:stop], mine[1][x:stop] = chars, inks
            if papers:
                mine[2][x:stop] = papers

    def text(self, x: int, y: int, text: str, ink: str = "text", paper: str = "") -> int:
        """Write on the paper beneath, unless given one. Return the column after the text."""
        columns = text.cells if isinstance(text, Art) else cells(text)
        size = len(columns)
        stop = x + size
        if not paper and x >= 0 and stop <= self._width and 0 <= y < self._height:
            chars, inks, _ = self.rows[y]  # the usual case, which a frame meets hundreds of times
            chars[x:stop], inks[x:stop] = columns, (ink,) * size
        else:
            self.paste(x, y, (columns, (ink,) * size, (paper,) * size if paper else ()))
        return stop

    def right(self, end: int, y: int, text: str, ink: str = "text", paper: str = "") -> int:
        """Write text that stops just before the column `end`, and return its first column."""
        x = end - len(cells(text))
        self.text(x, y, text, ink, paper)
        return x

    def centre(self, box: Box, text: str, ink: str = "text", paper: str = "") -> None:
        text = clip(text, box.width)
        self.text(box.x + (box.width - len(cells(text))) // 2, box.y, text, ink, paper)

    def fill(self, box: Box, paper: str) -> None:
        row = (" " * box.width, ("text",) * box.width, (paper,) * box.width)
        for y in range(box.y, box.bottom):
            self.paste(box.x, y, row)

    def column(self, box: Box, share: float, ink: str) -> None:
        """Draw a bar that rises from the foot of the box."""
        eighths = math.ceil(share * 8 * box.height)
        for y in reversed(range(box.y, box.bottom)):
            self.text(box.x, y, " ▁▂▃▄▅▆▇█"[min(max(eighths, 0), 8)] * box.width, ink)
            eighths -= 8

    def paragraph(self, box: Box, text: str, ink: str = "text") -> Box:
        """Write wrapped text, and return the space that is left."""
        lines = wrap(text, box.width)
        for y, line in enumerate(lines[: box.height]):
            cut = y == box.height - 1 and len(lines) > box.height
            self.text(box.x, box.y + y, clip(f"{line} …" if cut else line, box.width), ink)
        return box.below(len(lines))

    def heading(self, box: Box, title: str) -> Box:
        """Write a title on a rule, and return the space below it."""
        x = self.text(box.x, box.y, clip(title, box.width), "gold!")
        self.text(x + 1, box.y, "─" * (box.right - x - 1), "line")
        return box.below(1)

    def runs(self, y: int) -> Iterator[tuple[str, str, str]]:
        """Yield a row as (text, ink, paper), in few pieces: a space takes any ink at hand."""
        text, ink, paper = "", "text", self.rows[y][2][0]
        for char, its_ink, its_paper in zip(*self.rows[y], strict=True):
            if its_paper == paper and (its_ink == ink or char == " "):
                text += char
            elif its_paper == paper and not text.strip():
                text, ink = text + char, its_ink
            else:
                yield text, ink, paper
                text, ink, paper = char, its_ink, its_paper
        yield text, ink, paper

"""Tables as lines of text, for the screen and the command line alike."""

from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import category, east_asian_width

from slotgame.text.formatting import plain


class Table(NamedTuple):
    titles: Sequence[str]  # one that starts with "<" has its column set to the left
    rows: Sequence[Sequence[str]]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (char for char in text if category(char) not in ("Mn", "Me", "Cf"))
    return sum(1 + (east_asian_width(char) in "WF") for char in visible)


def lay_out(table: Table) -> list[str]:
    columns = []
    for title, *texts in zip(table.titles, *table.rows, strict=True):
        cells = [title.removeprefix("<"), *map(plain, texts)]
        widths = [*map(_width, cells)]
        widest = max(widths)
        pad = str.ljust if title.startswith("<") else str.rjust
        columns.append([pad(c, widest - w + len(c)) for c, w in zip(cells, widths, strict=True)])
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]

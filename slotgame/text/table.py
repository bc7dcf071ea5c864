"""Tables as lines of text, for the screen and the command line alike."""

from collections.abc import Sequence
from typing import NamedTuple

from slotgame.text.formatting import plain
from slotgame.text.width import width_of


class Table(NamedTuple):
    titles: Sequence[str]  # one that starts with "<" has its column set to the left
    rows: Sequence[Sequence[str]]


def lay_out(table: Table) -> list[str]:
    """Return the table's lines, with each column as wide as its widest cell."""
    columns = []
    for title, *texts in zip(table.titles, *table.rows, strict=True):
        cells = [title.removeprefix("<"), *map(plain, texts)]
        widest = max(map(width_of, cells))
        pad = str.ljust if title.startswith("<") else str.rjust
        columns.append([pad(cell, len(cell) + widest - width_of(cell)) for cell in cells])
    return ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]

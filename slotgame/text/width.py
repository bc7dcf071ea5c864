"""The one measure of how many cells of a terminal a text takes, and fitting text to a width."""

import re
from collections.abc import Sequence
from functools import lru_cache

lazy from rich.cells import get_character_cell_size

from slotgame.text.formatting import plain

_ROW_SHIFTERS = "\u200d\ufe0e\ufe0f"  # terminals disagree on the width of what these join or vary


@lru_cache(maxsize=4096)
def cells(text: str) -> tuple[str, ...]:
    """Split a text into a string a column. A wide character is followed by an empty string."""
    text = plain(text)
    if text.isascii():
        return tuple(text)
    columns: list[str] = []
    for char in text:
        size = get_character_cell_size(char)
        if size:
            columns += [char, ""][:size]
        elif columns and char not in _ROW_SHIFTERS:
            columns[-1 if columns[-1] else -2] += char
    return tuple(columns)


def width_of(text: str) -> int:
    return len(cells(text))


def _cut(columns: Sequence[str], width: int) -> int:
    """Return how many of `columns` fit in `width`, without halving a wide character."""
    return width if columns[width] else width - 1


def clip(text: str, width: int) -> str:
    """Cut a text that is too wide, and end it with an ellipsis."""
    columns = cells(text)
    if len(columns) <= max(width, 0):
        return text
    return "".join(columns[: _cut(columns, max(width - 1, 0))]) + "…"


def first_to_fit(wordings: Sequence[str], width: int) -> str:
    """Return the first wording that fits, or else the last."""
    return next((text for text in wordings if width_of(text) <= width), wordings[-1])


@lru_cache(maxsize=256)
def wrap(text: str, width: int) -> list[str]:
    """Break a text into lines at spaces, and within any word that is wider than a line."""
    width = max(width, 2)  # a line must hold a wide character
    rest = cells(re.sub(r"[\t\n\r]", " ", text).rstrip(" "))
    lines = []
    while len(rest) > width:
        spaces = [column for column in range(1, width + 1) if rest[column] == " "]
        end = spaces[-1] if spaces else _cut(rest, width)
        lines.append("".join(rest[:end]).rstrip(" "))
        while end < len(rest) and rest[end] == " ":
            end += 1
        rest = rest[end:]
    return [*lines, "".join(rest)] if rest else lines

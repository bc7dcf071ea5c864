"""Redraws a finished canvas in ASCII and background colours, for terminals that need it.

Users' own text stays as it is, wherever the terminal's encoding can hold it.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from slotgame.ui.drawing.canvas import Canvas, Row, StandIn


def _forms(glyphs: str, forms: str) -> dict[str, str]:
    return dict(zip(glyphs, forms, strict=True))


def _braille(dots: int) -> str:
    """Return the character that runs through a cell as this piece of a curve does."""
    left = [row for row, bit in enumerate((1, 2, 4, 64)) if dots & bit]
    right = [row for row, bit in enumerate((8, 16, 32, 128)) if dots & bit]
    rows = left + right
    if not rows:
        return " "
    if max(rows) - min(rows) < 2:
        return "'-._"[round(sum(rows) / len(rows))]
    if not (left and right):
        return "|"
    fall = sum(right) / len(right) - sum(left) / len(left)
    if abs(fall) < 1:
        return ":"  # two curves, one over the other
    return "\\" if fall > 0 else "/"


# One cell for every glyph that the game draws.
FORMS = {
    **_forms("─━│┃┣┫┤├┬┴┼╸┛┓╭╮╰╯┌┐└┘", "-=||[]+++++='.++++++++"),
    **_forms("▁▂▃▄▅▆▇█░▒▓▔", "____####:%#-"),
    **_forms("▏▎▍▌▋▊▉▐▕", "  ||###||"),
    **_forms("▘▝▀▖▗▞▚▛▜▙▟", "`'\",./\\PYbd"),
    **_forms("←→↑↓◀▶▲▼◂▸▾‹›«»", "<>^v<>^v<>v<><>"),
    **_forms("●○◆■▬★•·✓≡…", "oO#o=*..+=~"),
    **_forms("×−–—±≤≥≠≈²⁺∫\xa0", "x---~<>#~2+S "),
    **_forms("λμπΠΩ", "LupPA"),
    **{chr(0x2800 + dots): _braille(dots) for dots in range(256)},
}
# These are written out where the row has spaces to spare.
_LONG_FORMS = {"…": "...", "±": "+-", "≤": "<=", "≥": ">=", "≠": "!=", "²": "^2", "π": "pi"}
_SOLID = set("█▇▆▅▉▊▋▌")  # the blocks of a bar that fill half a cell or more
_EDGES = set("▐▌▗▖▝▘▀▄")


@cache
def _encodable(cell: str, encoding: str) -> str:
    """Return the cell if the encoding holds it, or else its letter without accents, or "?"."""
    for form in cell, unicodedata.normalize("NFC", cell), unicodedata.normalize("NFD", cell)[0]:
        try:
            form.encode(encoding)
        except UnicodeEncodeError:
            continue
        return form
    return "?"


def _beside(cells: Sequence[str], x: int) -> set[str]:
    return {*cells[max(x - 1, 0) : x], *cells[x + 1 : x + 2]}


def _is_in_a_word(cells: Sequence[str], x: int) -> bool:
    """Tell a letter of a Greek name from a symbol in a formula or on a reel."""
    others = _beside(cells, x) - {cells[x]}
    return cells[x].isalpha() and any(cell.isalpha() and not cell.isascii() for cell in others)


def _form(cells: Sequence[str], x: int, encoding: str) -> str:
    if cells[x] == "×" and _beside(cells, x) == {" "}:  # in a formula, where x is a variable
        return "*"
    if cells[x] in FORMS and not _is_in_a_word(cells, x):
        return FORMS[cells[x]]
    return _encodable(cells[x], encoding)


def ascii_cells(cells: Sequence[str], encoding: str) -> list[str]:
    """Give each cell its ASCII form, whatever its colours. The width stays the same."""
    forms = [cell if cell.isascii() else _form(cells, x, encoding) for x, cell in enumerate(cells)]
    for x, form in enumerate(forms):
        if not form and forms[x - 1].isascii():  # a wide character has become a narrow one
            forms[x] = " "
    return forms


def replace_in_ascii(encoding: str, error: UnicodeError) -> tuple[bytes, int]:
    """Give a character that ASCII lacks its form, as a codec's error handler.

    A letter stays as it is if the terminal's `encoding` has it.
    """
    assert isinstance(error, UnicodeEncodeError)
    text, at = error.object, error.start
    if len(_LONG_FORMS.get(text[at], "")) == 2 and text.startswith(" ", at + 1):
        return _LONG_FORMS[text[at]].encode(), at + 2  # in the space's place, to keep columns
    return _form(text, at, encoding).encode(encoding), at + 1


def _write_out(row: tuple[list[str], list[str], list[str]], x: int, long_form: str) -> None:
    """Put in a longer form, if the gap that ends its phrase, or the next space, has the room."""
    cells, inks, papers = row
    extra = len(long_form) - 1
    gaps = (n for n in range(x + 1, len(cells)) if cells[n : n + 2] == [" ", " "])
    gap = next(gaps, len(cells))
    has_room = cells[gap : gap + extra + 1] == [" "] * (extra + 1)
    if has_room and len(set(papers[x : gap + extra])) == 1:
        cells[x : gap + extra] = [*long_form, *cells[x + 1 : gap]]
        inks[x : gap + extra] = [inks[x]] * extra + inks[x:gap]
    elif extra == 1 and cells[x + 1 : x + 2] == [" "]:
        cells[x : x + 2], inks[x + 1] = long_form, inks[x]


@lru_cache(maxsize=256)  # a frame changes few of its rows
def _ascii_row(row: Row, encoding: str, backgrounds: bool) -> Row:
    cells, inks, papers = ascii_cells(row[0], encoding), list(row[1]), list(row[2])
    for x in reversed(range(len(cells))):  # from the right, since a long form moves what follows
        glyph = row[0][x]
        if glyph in _LONG_FORMS and cells[x] != glyph:
            _write_out((cells, inks, papers), x, _LONG_FORMS[glyph])
        elif glyph in _EDGES and inks[x].startswith(("body", "panel")):
            cells[x] = " "  # a cabinet or a panel looks best without its half cells
        elif glyph in _SOLID and backgrounds:
            cells[x], papers[x] = " ", inks[x].rstrip("!")
    return cells, inks, papers


def redraw_in_ascii(canvas: Canvas, encoding: str, backgrounds: bool = True) -> None:
    """Replace every glyph on a canvas. Without `backgrounds`, solid blocks become "#"."""
    for cells, inks, papers in canvas.rows:
        for x, cell in enumerate(cells):
            if isinstance(cell, StandIn):
                cells[x], ink, paper = cell.in_ascii
                inks[x], papers[x] = ink or inks[x], paper or papers[x]
        if not "".join(cells).isascii():
            drawn = (tuple(cells), tuple(inks), tuple(papers))
            cells[:], inks[:], papers[:] = _ascii_row(drawn, encoding, backgrounds)

"""The big letters and the reels' symbols as they look in ASCII, where a cell has no pixels."""

from collections.abc import Sequence

from slotgame.ui.drawing.canvas import Art, Row, stand_in


def pictures(drawn: str) -> list[tuple[str, ...]]:
    """Split pictures that are drawn side by side. A "~" is a space."""
    rows = [[part.replace("~", " ") for part in row.split()] for row in drawn.strip().splitlines()]
    return list(zip(*rows, strict=True))


_DIGITS = r"""
    ~_~ ~~~ ~_~ ~_~ ~~~ ~_~ ~_~ __~ ~_~ ~_~ ~~~ ~~~ ~
    |~| /|~ ~_| ~_| |_| |_~ |_~ ~~/ |_| |_| ___ _|_ ~
    |_| _|_ |_~ ~_| ~~| ~_| |_| ~/~ |_| ~_| ~~~ ~|~ .
"""
_LETTERS = r"""
    ~_~ ~_~ ~__ ~_~ ~__ ~__ ~__ ~~~ ___ ~~~ ~~~ ~~~ ~~~~~ ~~~~ ~_~ ~_~ ~_~ ~__ ___ ~~~ ~~~ ~~~~~ ~~~
    |_| |_) /~~ |~\ |_~ |_~ /~_ |_| ~|~ ~~| |_/ |~~ |\~/| |\~| /~\ |_) |_) (_~ ~|~ |~| \~/ |~.~| \_/
    |~| |_) \__ |_/ |__ |~~ \_| |~| _|_ \_| |~\ |__ |~V~| |~\| \_/ |~~ |~\ __) ~|~ |_| ~V~ |/~\| ~|~
"""
_FONT = dict(
    zip("0123456789-+.ABCDEFGHIJKLMNOPRSTUVWY", pictures(_DIGITS) + pictures(_LETTERS), strict=True)
)

# By the reel's width, in the order of `Symbol`.
_SYMBOLS = {
    4: pictures(r"""
        ~~/| ~/\~ ~/\~ ==== 7777
        ~/~| <##> /##\ BAR~ ~~7~
        @@@@ ~\/~ ~()~ ==== ~7~~
    """),
    6: pictures(r"""
        ~~~/\~ ~____~ ~~/\~~ ====== 777777
        ~~/~|~ /_/\_\ ~|##|~ ~BAR~~ ~~~77~
        @@@~@@ \~\/~/ /####\ ====== ~~77~~
        @@@~@@ ~\__/~ ~~()~~ ~~~~~~ ~~77~~
    """),
    10: pictures(r"""
        ~~~~~_/\~~ ~~______~~ ~~~~/\~~~~ ========== ~77777777~
        ~~~_/~~|~~ ~/_/__\_\~ ~~~/##\~~~ ~~~~~~~~~~ ~~~~~~777~
        ~~/~~~~|~~ ~\~\~~/~/~ ~~|####|~~ ~~B~A~R~~~ ~~~~~777~~
        @@@@~~@@@@ ~~\~\/~/~~ ~/######\~ ~~~~~~~~~~ ~~~~777~~~
        @@@@~~@@@@ ~~~\__/~~~ ~~~~()~~~~ ========== ~~~~777~~~
    """),
}
_INKS = ("green", "blue", "amber", "black", "red")
_FRUIT = "@"  # the one part that has an ink of its own


def with_ascii_letters(rows: Sequence[str], text: str, widths: Sequence[int]) -> list[str]:
    """Give big letters their ASCII forms. Each letter is so wide, and a space divides them."""
    letters = [_FONT.get(char, ("", char, "")) for char in text]
    forms = [
        " ".join(letter[y].center(width) for letter, width in zip(letters, widths, strict=True))
        for y in range(len(rows))
    ]
    return [Art(row, form) for row, form in zip(rows, forms, strict=True)]


def with_ascii_symbol(row: Row, symbol: int, line: int, paper: str) -> Row:
    """Give a row of a reel its ASCII form: that line of the symbol, or blank paper below it."""
    cells, inks, papers = row
    picture = _SYMBOLS[len(cells)][symbol]
    forms = picture[line] if line < len(picture) else " " * len(cells)
    drawn = [
        stand_in(cell, form, "red!" if form == _FRUIT else f"{_INKS[symbol]}!", paper)
        for cell, form in zip(cells, forms, strict=True)
    ]
    return drawn, inks, papers

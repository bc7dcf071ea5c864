"""Shares out a screen among the cabinets, the advisor's table, its words and the charts."""

from typing import NamedTuple

from slotgame.bandit.deal import Deal
from slotgame.text.width import wrap
from slotgame.ui.cabinets.floor import Layout, fit
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.layout import Fill, Width, stack

# In rows.
_WORDS, _LEAST_WORDS = 3, 2
_GOOD_CHART, _LEAST_CHART = 9, 5
_LEAST_TABLE = 3

_PICTURE_REEL = 4  # columns: a narrower reel shows letters


class PlayLayout(NamedTuple):
    cabinets: Layout
    floor: Box
    table: Box
    words: Box
    charts: Box  # has no height on a small screen


def play_layout(box: Box, deal: Deal) -> PlayLayout:
    table = deal.machines + 1
    room = box.height - table - _WORDS
    cabinets = fit(deal, box.width, room - _GOOD_CHART)
    if cabinets.size.reel < _PICTURE_REEL or cabinets.height > room - _GOOD_CHART:
        cabinets = fit(deal, box.width, room)  # pictures come before charts
    floor, rest = stack(box, cabinets.height, Fill())
    if table > rest.height - _LEAST_WORDS:
        table = max(rest.height - _WORDS, _LEAST_TABLE)
    words = _WORDS if box.width >= Width.VAST else _WORDS + 1
    return PlayLayout(cabinets, floor, *stack(rest.inset(1), table, words, Fill(_LEAST_CHART)))


def draw_words(canvas: Canvas, box: Box, lines: list[tuple[str, str]], notes: list[str]) -> None:
    """Draw some sentences in their inks, and then those notes on the table that fit whole."""
    if len("   ".join(notes)) <= box.width:
        notes = ["   ".join(notes)]
    if sum(len(wrap(text, box.width)) for text in (*dict(lines), *notes)) < box.height:
        box = box.below(1)
    for text, ink in lines:
        if len(wrap(text, box.width)) <= box.height or len(lines) == 1:
            box = canvas.paragraph(box, text, ink)
    for note in notes:
        if len(wrap(note, box.width)) <= box.height:
            box = canvas.paragraph(box, note, "dim")

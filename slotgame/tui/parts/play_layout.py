"""Shares out a screen among the cabinets, the advisor's table, its words and the charts."""

from typing import NamedTuple

from slotgame.bandit.advisor import Advice
from slotgame.bandit.deal import Deal
from slotgame.render.canvas import Box, Canvas, wrap
from slotgame.text.reasons import footnotes
from slotgame.tui.parts.floor import Layout, fit

_WORDS = 3  # rows
_CHART = 8  # the least rows of a chart that is worth drawing


class PlayLayout(NamedTuple):
    layout: Layout
    floor: Box
    panel: Box
    words: Box
    charts: Box  # has no height on a small screen


def play_layout(box: Box, deal: Deal) -> PlayLayout:
    room = box.height - (deal.machines + 1) - _WORDS
    layout = fit(deal, box.width, room - _CHART - 1)
    if layout.size.reel < 4 or layout.height > room - _CHART - 1:  # pictures come before charts
        layout = fit(deal, box.width, room)
    rest = box.below(layout.height).inset(1)
    whole = deal.machines + 1  # for which a footnote may give way
    panel = rest.top(whole if whole <= rest.height - 2 else max(rest.height - _WORDS, 3))
    rest = rest.below(panel.height)
    words = rest.top(_WORDS + (box.width < 160))
    charts = rest.below(words.height)
    charts = charts.top(charts.height * (charts.height > 4))
    return PlayLayout(layout, box.top(layout.height), panel, words, charts)


def draw_words(canvas: Canvas, box: Box, sentence: str, advice: Advice, machine: int) -> None:
    """A sentence on the choice of `machine`, and then its index, or what the table means."""
    notes = footnotes(advice, machine)
    notes = ["   ".join(notes)] if len("   ".join(notes)) <= box.width else notes
    rows = sum(len(wrap(text, box.width)) for text in (sentence, *notes))
    rest = canvas.paragraph(box.below(rows < box.height), sentence, "text!")
    for note in notes:
        rest = canvas.paragraph(rest, note, "dim")

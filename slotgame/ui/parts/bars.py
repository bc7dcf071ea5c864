"""Labelled bars, across or upright."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from slotgame.text.width import first_to_fit
from slotgame.ui.drawing.canvas import Box, Canvas, bar
from slotgame.ui.drawing.layout import Fill, stack

_MARK = len("▶ ")
_LEAST_LABEL = 18  # columns, so that bars hold still as their labels change
_ROW_FIGURES = 12  # columns
_SPACED_ROWS, _THICK_ROWS = 2, 4  # for each bar, with the gap above it


class Bar(NamedTuple):
    label: str
    solid: float
    shaded: float  # it goes on from the end of the solid part
    figure: str
    ink: str
    marked: bool = False


def middle(box: Box, rows: int) -> Box:
    """Return so many rows from the middle of a box."""
    return stack(box, Fill(), rows, Fill())[1]


def draw_bars(
    canvas: Canvas, box: Box, title: str, bars: Sequence[Bar], top: float | None = None
) -> None:
    """Draw bars across, on a scale up to `top` or else to the longest."""
    room = (box.height - 2) // len(bars)  # less the title, and a blank row at the foot
    pitch = max(rows for rows in (1, _SPACED_ROWS, _THICK_ROWS) if rows <= max(room, 1))
    thickness = max(pitch - 1, 1)
    box = canvas.heading(middle(box, 1 + pitch * len(bars)), title)
    start = box.x + _MARK + max(_LEAST_LABEL, *(len(each.label) for each in bars)) + 2
    length = box.right - start - max(len(each.figure) for each in bars) - 1
    cells = length / (max(top or 0, *(each.solid + each.shaded for each in bars)) or 1)
    for place, each in enumerate(bars, 1):
        rows = range(box.y + place * pitch - thickness, box.y + place * pitch)
        y, block = rows[thickness // 2], "▇" if pitch == 1 else "█"
        drawn = bar(each.solid * cells, each.shaded * cells, block) or "▏"
        canvas.text(box.x, y, "▶" if each.marked else "", "good!")
        canvas.text(box.x + _MARK, y, each.label, f"{each.ink}!")
        canvas.text(start + len(drawn) + 1, y, each.figure, "text!")
        for row in rows:
            canvas.text(start, row, drawn, each.ink)


def draw_columns(canvas: Canvas, box: Box, bars: Sequence[Bar], top: float) -> list[Box]:
    """Draw the bars' solid parts upright, on a scale up to `top`. Return where their labels are."""
    _, area, foot = stack(box, 1, Fill(), 1)
    pitch = box.width // len(bars)
    left = box.x + (box.width - pitch * len(bars)) // 2
    labels = [Box(left + place * pitch, foot.y, pitch, 1) for place in range(len(bars))]
    for each, label in zip(bars, labels, strict=True):
        share, ink = min(each.solid / top, 1), "gold" if each.marked else each.ink
        canvas.column(Box(label.x + 1, area.y, pitch - 2, area.height), share, ink)
        above = area.bottom - math.ceil(share * area.height) - 1
        canvas.centre(label._replace(y=above), each.figure, f"{ink}!")
        if each.marked:
            canvas.centre(
                label, first_to_fit((f"▸{each.label}◂", each.label), pitch), "black!", "lamp"
            )
        else:
            canvas.centre(label, each.label, "dim")
    return labels


def draw_bar_row(canvas: Canvas, box: Box, row: Bar, top: float) -> None:
    """Draw a label, a figure and a bar on one row, on a scale up to `top`."""
    canvas.text(box.x, box.y, row.label, f"{row.ink}!")
    canvas.right(box.x + _ROW_FIGURES - 1, box.y, row.figure)
    canvas.text(
        box.x + _ROW_FIGURES, box.y, bar(row.solid / top * (box.width - _ROW_FIGURES)), row.ink
    )

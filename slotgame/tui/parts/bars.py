"""Labelled bars, across or upright."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from slotgame.render.canvas import Box, Canvas
from slotgame.render.layout import Fill, stack
from slotgame.text.width import first_to_fit

_MARK = len("▶ ")
_LEAST_LABEL = 18  # columns, so that bars hold still as their labels change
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
    room = (box.height - 1) // len(bars)
    pitch = max(rows for rows in (1, _SPACED_ROWS, _THICK_ROWS) if rows <= max(room, 1))
    thickness = max(pitch - 1, 1)
    box = canvas.heading(middle(box, 1 + pitch * len(bars)), title)
    start = box.x + _MARK + max(_LEAST_LABEL, *(len(bar.label) for bar in bars)) + 2
    length = box.right - start - max(len(bar.figure) for bar in bars) - 1
    cells = length / (max(top or 0, *(bar.solid + bar.shaded for bar in bars)) or 1)
    for place, bar in enumerate(bars, 1):
        rows = range(box.y + place * pitch - thickness, box.y + place * pitch)
        y, solid = rows[thickness // 2], round(bar.solid * cells)
        shaded = round((bar.solid + bar.shaded) * cells) - solid
        canvas.text(box.x, y, "▶" if bar.marked else "", "good!")
        canvas.text(box.x + _MARK, y, bar.label, f"{bar.ink}!")
        canvas.text(start + max(solid + shaded, 1) + 1, y, bar.figure, "text!")
        block = "▇" if pitch == 1 else "█"
        for row in rows:
            canvas.text(start, row, (block * solid + "░" * shaded) or "▏", bar.ink)


def draw_columns(canvas: Canvas, box: Box, bars: Sequence[Bar], top: float) -> list[Box]:
    """Draw the bars' solid parts upright, on a scale up to `top`. Return where their labels are."""
    _, area, foot = stack(box, 1, Fill(), 1)
    pitch = box.width // len(bars)
    left = box.x + (box.width - pitch * len(bars)) // 2
    labels = [Box(left + place * pitch, foot.y, pitch, 1) for place in range(len(bars))]
    for bar, label in zip(bars, labels, strict=True):
        share, ink = min(bar.solid / top, 1), "gold" if bar.marked else bar.ink
        canvas.column(Box(label.x + 1, area.y, pitch - 2, area.height), share, ink)
        above = area.bottom - math.ceil(share * area.height) - 1
        canvas.centre(label._replace(y=above), bar.figure, f"{ink}!")
        if bar.marked:
            canvas.centre(
                label, first_to_fit((f"▸{bar.label}◂", bar.label), pitch), "black!", "lamp"
            )
        else:
            canvas.centre(label, bar.label, "dim")
    return labels

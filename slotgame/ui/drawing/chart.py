"""Line charts in braille dots. Each line is named where it ends, so none needs its colour."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from slotgame.bandit.arrays import Floats
from slotgame.text.formatting import short
from slotgame.text.names import short_names
from slotgame.text.width import width_of
from slotgame.ui.drawing.canvas import Box, Canvas

_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]], np.uint8)  # braille's bit for each dot
_BRAILLE = np.array([" ", *map(chr, range(0x2801, 0x2900))], object)
_LONGEST_NAME = 14
_TICK_ROOM = 9  # columns for each label of the x axis
_LEAST_COLUMNS, _LEAST_ROWS = 8, 2  # of lines that can be read


class Curve(NamedTuple):
    name: str
    ink: str
    x: ArrayLike  # rising
    y: ArrayLike


def nice_step(span: float) -> float:
    """Return the least of 1, 2, 5, 10, 20, ... that covers `span`."""
    power = 10.0 ** math.floor(math.log10(span))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= span * (1 - 1e-9))


class Axis(NamedTuple):
    low: float
    high: float
    log: bool = False

    @classmethod
    def covering(cls, *values: ArrayLike, least: float = 1) -> Axis:
        """Return an axis between round numbers that holds 0 and all the values."""
        every = np.concatenate([[0.0], *values], axis=None)
        low = float(every.min())
        return cls.around(low, max(float(every.max()), low + least))

    @classmethod
    def around(cls, low: float, high: float) -> Axis:
        """Return an axis between the round numbers just outside `low` and `high`."""
        step = nice_step((high - low) / 5)
        return cls(math.floor(low / step) * step, math.ceil(high / step) * step)

    def share(self, values: ArrayLike) -> Floats:
        """Return how far along the axis each value lies."""
        if not self.log:
            return (np.asarray(values, np.float64) - self.low) / ((self.high - self.low) or 1)
        logs: Floats = np.log(np.maximum(values, self.low / 10) / self.low)
        return logs / (math.log(self.high / self.low) or 1)

    def ticks(self, most: int) -> list[float]:
        if self.log:
            first, last = math.log10(self.low), math.log10(self.high)
            every = max(math.ceil((last - first) / max(most, 1)), 1)
            return [10.0**n for n in range(math.floor(last), math.ceil(first) - 1, -every)][::-1]
        step = nice_step((self.high - self.low or 1) / max(most, 1))
        first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
        return [n * step for n in range(first, last + 1)]


def plot(
    canvas: Canvas, box: Box, curves: Sequence[Curve], x: Axis, y: Axis
) -> list[tuple[int, float]]:
    """Draw bare lines, the later ones on top. Return the column and the exact row of each end."""
    columns, rows = np.linspace(0, 1, 2 * box.width), 4 * box.height
    heights = np.full((len(curves), len(columns)), np.nan)
    ends = []
    for line, curve in zip(heights, curves, strict=True):
        across, up = x.share(curve.x), (1 - y.share(curve.y)) * (rows - 1)
        last = 0
        if len(across):
            first, last = np.rint(across[[0, -1]].clip(0, 1) * (len(columns) - 1)).astype(int)
            line[first : last + 1] = np.interp(columns[first : last + 1], across, up).round()
        height = min(max(up[-1] + 0.5, 0), rows - 1) if len(up) else rows - 1
        ends.append((box.x + last // 2, box.y + height / 4))

    # Each column's dots reach back to the column before, so that a steep line has no gaps.
    before = np.concatenate([heights[:, :1], heights[:, :-1]], axis=1)
    before = np.where(np.abs(before - heights) > 1, before - np.sign(before - heights), heights)
    dot_rows = np.arange(rows, dtype=np.float64)[:, None]
    lit = dot_rows >= np.minimum(heights, before)[:, None]
    lit &= dot_rows <= np.maximum(heights, before)[:, None]
    bits = lit.reshape(len(curves), box.height, 4, -1) * np.tile(_DOTS, box.width)
    halves = np.bitwise_or.reduce(bits, axis=2)
    codes = halves[..., ::2] | halves[..., 1::2]
    top = np.where(codes, np.arange(1, len(curves) + 1)[:, None, None], 0).max(axis=0)
    chars = _BRAILLE[np.bitwise_or.reduce(codes)].tolist()
    inks = np.array(["text", *(curve.ink for curve in curves)], object)[top].tolist()
    for row in range(box.height):
        canvas.paste(box.x, box.y + row, (chars[row], inks[row], ()))
    return ends


def x_axis(canvas: Canvas, box: Box, axis: Axis) -> None:
    """Write labels on the row below `box`."""
    ticks, free = axis.ticks(box.width // _TICK_ROOM), box.x - 1
    for tick, share in zip(ticks, axis.share(ticks).tolist(), strict=True):
        label = short(tick)
        x = min(box.x + round(share * (box.width - 1)) - len(label) // 2, box.right - len(label))
        if max(x, box.x) > free:
            free = canvas.text(max(x, box.x), box.bottom, label, "dim")


def _spread_out(rows: list[float], box: Box) -> list[int]:
    """Return the nearest rows on which no two names overlap, in the order of the lines' ends."""
    order, placed = sorted(range(len(rows)), key=rows.__getitem__), [0] * len(rows)
    free = box.y
    for place, n in enumerate(order):
        placed[n] = max(min(int(rows[n]), box.bottom - len(rows) + place), free)
        free = placed[n] + 1
    return placed


def chart(canvas: Canvas, box: Box, title: str, curves: Sequence[Curve], x: Axis, y: Axis) -> None:
    """Draw a titled chart, or nothing where there is no room to read it."""
    names = short_names([curve.name for curve in curves], _LONGEST_NAME)
    margin = max(map(width_of, names))
    ticks = y.ticks(max((box.height - 2) // 2, 2))
    indent = max([3, *(len(short(tick)) for tick in ticks)]) + 1
    area = Box(box.x + indent, box.y + 1, box.width - indent - margin - 1, box.height - 2)
    if area.height < _LEAST_ROWS or area.width < _LEAST_COLUMNS:
        return
    canvas.heading(box, title)
    for row in range(area.y, area.bottom):
        canvas.text(area.x - 1, row, "│", "line")
    for tick, share in zip(ticks, y.share(ticks).tolist(), strict=True):
        row = area.y + round((1 - share) * (4 * area.height - 1)) // 4
        canvas.right(area.x - 1, row, short(tick).rjust(indent - 1), "dim")
        canvas.text(area.x - 1, row, "┤", "line")
    x_axis(canvas, area, x)
    ends, named = plot(canvas, area, curves, x, y), [n for n, name in enumerate(names) if name]
    for n, row in zip(named, _spread_out([ends[n][1] for n in named], area), strict=True):
        if row < box.bottom:
            canvas.text(ends[n][0] + 1, row, f" {names[n]}", curves[n].ink)

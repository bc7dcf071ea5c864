"""The advisor's table: a row a machine, with as many columns as fit."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from slotgame.bandit.advisor import Advice
from slotgame.bandit.arrays import Floats
from slotgame.render.canvas import Box, Canvas, Spot, bar
from slotgame.render.chart import Axis, short
from slotgame.render.palette import hue
from slotgame.text.formatting import chance, per_pull
from slotgame.text.reasons import kl_cell

_LEAST_BAR = 8
_PAST_LIMIT = 1.13  # a ucb may pass the highest possible mean, so the scale runs on a little


class _Column(NamedTuple):
    title: str
    cells: list[str]
    ink: str = "text"
    least: int = 0  # so that the layout holds still as the figures change

    @property
    def width(self) -> int:
        return max(self.least, len(self.title), *map(len, self.cells)) + 1


def _columns(advice: Advice, width: int) -> tuple[list[_Column], list[_Column]]:
    """Those to the left of the interval bars, and those to the right."""
    hall, machines = advice.hall, range(len(advice.pulls))

    def figures(values: Floats) -> list[str]:
        return [per_pull(hall, value) for value in values.tolist()]

    ends = zip(figures(advice.low), figures(advice.high), strict=True)
    intervals = [f"{low} to {high}" if low != "–" else low for low, high in ends]
    roomy = width >= (72 if advice.chances is None else 100)
    left = [
        _Column("pulls" if roomy else "n", [f"{n:.0f}" for n in advice.pulls.tolist()], least=3),
        _Column("mean", figures(advice.mean), least=4 + roomy),
        _Column("ucb", figures(advice.ucb), "text!", 4 + roomy),
        _Column("95% interval" if roomy else "95%", intervals, "dim", 13 * roomy),
    ]
    kl = [kl_cell(advice, n, "leader" if roomy else "lead ") for n in machines]
    right = [
        _Column("KL bound" if roomy else "KL ", kl, least=5),
        _Column("P(best)" if roomy else "best", [*map(chance, advice.p_best.tolist())], "text!"),
    ]
    if advice.chances is not None:
        percents = [[f"{p:.0%}"[:-1] for p in row] for row in advice.chances.clip(0, 0.99).tolist()]
        title = "".join(f"{n:>3}" for n in range(1, len(percents[0]) + 1))
        cells = ["".join(f"{p if p != '0' else '<1':>3}" for p in row) for row in percents]
        right += [
            _Column("expected" if roomy else "exp", figures(advice.expected), "text!"),
            _Column(f"setting %{title}" if width >= 112 else f"%{title[1:]}", cells, "dim"),
        ]

    def crowded() -> bool:
        return 3 + sum(column.width for column in left + right) + _LEAST_BAR + 1 > width

    if crowded():
        left.pop()
    while crowded() and len(right) > 2:
        right.pop()
    return left, right


def scale(advice: Advice, truth: Floats | None = None) -> Axis:
    """The hall's usual range of means, and more where the figures need it."""
    hall, played = advice.hall, advice.pulls > 0
    if hall.mean_limits == hall.display.scale:
        return Axis(hall.display.scale[0], hall.display.scale[1] * _PAST_LIMIT)
    shown = (advice.low[played], advice.ucb[played], hall.display.scale if truth is None else truth)
    return Axis.covering(hall.display.scale, *shown)


def _interval(canvas: Canvas, box: Box, ink: str, places: list[float]) -> None:
    """`places` are shares of the scale: both ends of the interval, the mean and the ucb."""
    last = box.width - 1
    low, high, mean, ucb = (min(max(round(place * last), 0), last) for place in places)
    canvas.text(box.x + low, box.y, "┣" + "━" * (high - low), ink)
    canvas.text(box.x + high, box.y, "┫" if places[1] <= 1.001 else "╸", ink)
    canvas.text(box.x + mean, box.y, "●", "text")
    canvas.text(box.x + ucb + (ucb == mean), box.y, "▲" if places[3] <= 1.001 else "»", "gold!")


def draw_advisor_table(
    canvas: Canvas,
    box: Box,
    advice: Advice,
    focus: int | None = None,
    truth: Floats | None = None,
    action: str = "",
) -> Box:
    """Scrolls to keep the machine `focus` in view. Returns the space that is left."""
    machines = len(advice.pulls)
    room = min(box.height - 1, machines)
    if room < 1:
        return box
    focus = advice.pick if focus is None else focus
    first = min(max(focus - room // 2, 0), machines - room)
    shown = list(enumerate(range(first, first + room), box.y + 1))
    left, right = _columns(advice, box.width)
    spare = box.width - 4 - sum(column.width for column in left + right)
    meter = spare // 5 if spare > 24 else 0
    bars = Box(box.x + 4 + sum(column.width for column in left), box.y, spare - meter - 1, 1)

    canvas.fill(box.top(1), "panel")
    more = "↑" * (first > 0) + "↓" * (first + room < machines)
    canvas.text(box.x, box.y, f"{more:2}#", "dim")
    for y, n in shown:
        if n == advice.pick:
            canvas.fill(Box(box.x, y, box.width, 1), "panel")
            canvas.text(box.x, y, "▶", "good")
        canvas.right(box.x + 3, y, str(n + 1), f"{hue(n)}!")
        if action:
            canvas.spots.append(Spot(Box(box.x, y, box.width, 1), f"{action}({n})"))

    x = box.x + 3
    for column in left + right:
        x = bars.right + 1 if column is right[0] else x
        width = column.width
        canvas.text(x, box.y, column.title.rjust(width), "dim")
        for y, n in shown:
            canvas.text(x, y, column.cells[n].rjust(width), column.ink)
        x += width
        if column is right[1] and meter:
            for y, n in shown:
                canvas.text(x + 1, y, bar(advice.p_best[n], meter - 1), hue(n))
            x += meter

    if bars.width >= 4:
        _draw_bars(canvas, bars, advice, shown, truth)
    return box.below(room + 1)


def _draw_bars(
    canvas: Canvas, bars: Box, advice: Advice, shown: list[tuple[int, int]], truth: Floats | None
) -> None:
    axis, last = scale(advice, truth), bars.width - 1
    top = min(axis.high, (advice.hall.mean_limits or axis)[1])
    end = bars.x + round(float(axis.share(top)) * last) + 1
    start = canvas.text(bars.x, bars.y, short(axis.low), "dim")
    gap = Box(start, bars.y, canvas.right(end, bars.y, short(top), "dim") - start, 1)
    key = "● mean ▲ ucb" + " ◆ true" * (truth is not None)
    if gap.width >= len(key) + 2:
        canvas.centre(gap, key, "dim")
    places = axis.share(np.array([advice.low, advice.high, advice.mean, advice.ucb]).T).tolist()
    for y, n in shown:
        canvas.text(bars.x, y, "·" * (end - bars.x), "line")
        if not math.isnan(places[n][0]):
            _interval(canvas, bars._replace(y=y), hue(n), places[n])
        if truth is not None:
            canvas.text(bars.x + round(float(axis.share(truth[n])) * last), y, "◆", "good!")

"""Draws the advisor's table: a row a machine, with as many columns as fit."""

from collections.abc import Collection, Sequence

import numpy as np

from slotgame.bandit.advisor import Advice
from slotgame.bandit.arrays import Floats
from slotgame.text.formatting import short
from slotgame.text.readouts import readout
from slotgame.text.readouts.coins import Column
from slotgame.text.width import width_of
from slotgame.ui.drawing.canvas import Box, Canvas, Spot, bar
from slotgame.ui.drawing.layout import Width, window
from slotgame.ui.drawing.palette import hue
from slotgame.ui.parts.scales import interval_scale

# Widths, in columns.
_FULL_TITLES = 72
_LEAST_BARS = 8  # for which a column of figures gives way
_LEAST_DRAWING = 4  # of bars or a meter
_BARS_AND_METER = 24
_WIDEST_METER = 24

_JUST_OFF_SCALE = 1.001  # as a share of it
_INKS = {"ucb": "text!", "interval": "dim", "p_best": "text!", "high": "text!", "true": "good!"}
_LEFT_OF_BARS = ("pulls", "mean", "ucb", "interval")
_FIRST_TO_GO = ("interval", "grapes", "expected")
_LAST_TO_GO = ("mean", "ucb", "high")

type Rows = list[tuple[int, int]]  # each machine in view, after the row on which it stands


def _columns(
    advice: Advice, width: int, truth: Floats | None, own_scores: Floats | None
) -> dict[str, Column]:
    """Return the hall's columns, each title padded to its column's width and a gap."""
    compact, wide = width < _FULL_TITLES, width >= Width.WIDE
    columns = readout(advice.hall).columns_on_screen(advice, compact, wide, truth)
    if own_scores is not None:
        scores = ["–" if np.isnan(score) else f"{score:z.3g}" for score in own_scores]
        columns["ucb"] = Column("score", scores)
    return {
        name: Column(title.rjust(max(least, len(title), *map(len, cells)) + 1), cells)
        for name, (title, cells, least) in columns.items()
    }


def _draw_labels(canvas: Canvas, box: Box, rows: Rows, labels: Sequence[str], pick: int) -> None:
    """Draw the rows' labels to the right edge of `box`, under arrows if more are out of view."""
    above, below = rows[0][1] > 0, rows[-1][1] < len(labels) - 1
    arrows = ("↑" if above else "") + ("↓" if below else "")
    canvas.text(box.x, box.y, arrows.ljust(box.width - 1) + "#", "dim")
    for y, n in rows:
        if n == pick:
            canvas.text(box.x, y, "▶", "good")
        canvas.right(box.right, y, labels[n], f"{hue(n)}!")


def _draw_bars(
    canvas: Canvas, box: Box, rows: Rows, advice: Advice, truth: Floats | None, with_ucb: bool
) -> None:
    """Draw each machine's interval, mean and ucb on one scale."""
    axis, display, last = interval_scale(advice, truth), advice.hall.display, box.width - 1
    top = min(axis.high, display.scale[1]) if display.scale_holds_every_mean else axis.high
    end = box.x + round(float(axis.share(top)) * last) + 1
    start = canvas.text(box.x, box.y, short(axis.low), "dim")
    if start + len(short(top)) < end:
        gap = Box(start, box.y, canvas.right(end, box.y, short(top), "dim") - start, 1)
        key = "● mean" + (" ▲ ucb" if with_ucb else "") + ("" if truth is None else " ◆ true")
        if gap.width >= len(key) + 2:
            canvas.centre(gap, key, "dim")
    shares = axis.share(np.array([advice.low, advice.high, advice.mean, advice.ucb]))
    places = np.rint(np.fmax(shares, 0).clip(max=1) * last).astype(np.intp).T.tolist()
    _, high_fits, _, ucb_fits = (shares <= _JUST_OFF_SCALE).tolist()
    for y, n in rows:
        canvas.text(box.x, y, "·" * (end - box.x), "line")
        if advice.pulls[n]:
            low, high, mean, ucb = places[n]
            canvas.text(box.x + low, y, "┣" + "━" * (high - low), hue(n))
            canvas.text(box.x + high, y, "┫" if high_fits[n] else "╸", hue(n))
            canvas.text(box.x + mean, y, "●", "text")
            if with_ucb:
                beside_mean = ucb + 1 if ucb == mean else ucb
                canvas.text(box.x + beside_mean, y, "▲" if ucb_fits[n] else "»", "gold!")
        if truth is not None:
            canvas.text(box.x + round(float(axis.share(truth[n])) * last), y, "◆", "good!")


def draw_advisor_table(
    canvas: Canvas,
    box: Box,
    advice: Advice,
    focus: int | None = None,
    truth: Floats | None = None,
    action: str = "",
    *,
    only: Collection[str] | None = None,
    labels: Sequence[str] | None = None,
    show_pick: bool = True,
    own_scores: Floats | None = None,
) -> None:
    """Draw the table, scrolled to the machine `focus`.

    `only` names the columns to draw: keys of `Readout.columns`, and "bars" for the intervals'
    picture. `labels` stand in place of the machines' numbers. A click on a row runs `action`.
    `own_scores` are those of a user's agent: they replace the ucb, and the pick that rests on it.
    """
    machines, reading = len(advice.pulls), readout(advice.hall)
    room = min(box.height - 1, machines)
    if room < 1:
        return
    in_view = window(machines, room, advice.pick if focus is None else focus)
    rows = list(enumerate(in_view, box.y + 1))
    pick = advice.pick if show_pick and own_scores is None else -1
    canvas.fill(box.top(1), "panel")
    for y, n in rows:
        if n == pick:
            canvas.fill(Box(box.x, y, box.width, 1), "panel")
        if action:
            canvas.spots.append(Spot(Box(box.x, y, box.width, 1), f"{action}({n})"))
    labels = labels or [str(n + 1) for n in range(machines)]
    margin = box._replace(width=1 + max(2, *map(width_of, labels)))
    _draw_labels(canvas, margin, rows, labels, pick)

    columns = _columns(advice, box.width, truth, own_scores)
    if only is not None:
        columns = {name: column for name, column in columns.items() if name in only}
    with_bars = reading.shows_intervals and (only is None or "bars" in only)
    spare = box.width - margin.width - 1 - sum(len(column.title) for column in columns.values())
    for name in _FIRST_TO_GO:
        if name in columns and spare < (_LEAST_BARS if with_bars else 0):
            spare += len(columns.pop(name).title)
    from_the_right = list(reversed(columns))
    for name in sorted(from_the_right, key=lambda name: name in _LAST_TO_GO):
        if spare < 0:
            spare += len(columns.pop(name).title)

    # A meter pictures the table's headline chance. The bars take the rest of the spare room.
    metered, chances = reading.metered, reading.meter(advice)
    meter = 0
    if metered in columns and with_bars and spare > _BARS_AND_METER:
        meter = spare // 5
    elif metered in columns and not with_bars and spare > _LEAST_DRAWING:
        meter = min(spare, _WIDEST_METER)
    left = sum(len(columns[name].title) for name in _LEFT_OF_BARS if name in columns)
    bars = Box(margin.right + left + 2, box.y, spare - meter - 2, 1)

    x = margin.right
    for name, (title, cells, _) in columns.items():
        if with_bars and name not in _LEFT_OF_BARS:
            x = max(x, bars.right + 1)
        width, ink = len(title), _INKS.get(name, "text")
        for y, n in rows:
            canvas.text(x, y, cells[n].rjust(width), ink)
        x = canvas.text(x, box.y, title, "dim")
        if name == metered and meter:
            for y, n in rows:
                canvas.text(x + 1, y, bar(chances[n] * (meter - 1)), hue(n))
            x += meter
    if with_bars and bars.width >= _LEAST_DRAWING:
        with_ucb = "ucb" in columns and own_scores is None
        _draw_bars(canvas, bars, rows, advice, truth, with_ucb)

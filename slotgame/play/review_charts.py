"""The review's chart of coins given up, and its ladder."""

from collections.abc import Mapping

import numpy as np

from slotgame.game.grades import Grades
from slotgame.game.position import GRADE_COSTS, grades_of
from slotgame.game.review import Review
from slotgame.text.formatting import in_all
from slotgame.text.names import short_name
from slotgame.text.prices import price_figure
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.chart import Axis, x_axis

GRADE_INKS = ("dim", "rival", "gold", "bad")


def draw_costs(canvas: Canvas, box: Box, grades: Grades, labels: Mapping[int, str]) -> None:
    """Draw each pull's cost as a column, with `labels` over some. Crowded ones show the tallest."""
    hall, pulls = grades.player.deal.hall, len(grades.costs)
    box = canvas.heading(box, f"Coins given up, by {hall.display.pull_word}")
    top = max(float(grades.costs.max()), GRADE_COSTS[1] * hall.spread)
    scale = price_figure(hall, top)
    area = box.split(len(scale), 1)[1].top(box.height - 1)
    bars = area.below(1)  # a label fits over the tallest
    canvas.right(area.x - 1, bars.y, scale, "dim")
    canvas.right(area.x - 1, bars.bottom - 1, "0", "dim")
    canvas.text(bars.x, bars.bottom - 1, "_" * bars.width, "line")
    x_axis(canvas, area, Axis(0, pulls))

    starts = np.arange(area.width) * pulls // area.width  # the first pull of each column
    heights = np.maximum.reduceat(grades.costs, starts)
    inks = grades_of(hall, heights).tolist()
    for x, height in enumerate(heights.tolist()):
        if price_figure(hall, height) != price_figure(hall, 0):
            canvas.column(
                Box(bars.x + x, bars.y, 1, bars.height), height / top, GRADE_INKS[inks[x]]
            )
    taken = set()
    for at, label in labels.items():
        x = int(starts.searchsorted(at, "right")) - 1
        y = bars.bottom - 1 - int(np.ceil(heights[x] / top * bars.height))
        while x in taken:
            x += 1
        taken.add(x)
        canvas.text(bars.x + x, y, label, "text!")


def draw_ladder(canvas: Canvas, box: Box, review: Review) -> None:
    canvas.fill(box.top(1), "panel")
    canvas.text(box.x, box.y, "ladder", "dim")
    canvas.right(box.right, box.y, "given up", "dim")
    for y, rung in enumerate(review.ladder or (), box.y + 1):
        ink = "gold!" if rung.is_you else "rival" if rung.name == review.game.rival.name else "text"
        start = canvas.right(box.right, y, in_all(review.game.deal.hall, rung.given_up), ink)
        x = canvas.text(box.x, y, "▶ " if rung.is_you else "  ", ink)
        canvas.text(x, y, short_name(rung.name, start - x - 1), ink)

"""The review's details: the cost of each pull, and all the agents on the same machines."""

import numpy as np

from slotgame.game.grades import Grades
from slotgame.game.position import GRADE_COSTS
from slotgame.game.review import Review
from slotgame.text.formatting import in_all
from slotgame.text.names import short_name
from slotgame.text.prices import price_figure
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.chart import Axis, x_axis

GRADE_INKS = ("dim", "rival", "gold", "bad")


def draw_costs(canvas: Canvas, box: Box, grades: Grades) -> None:
    """Draw each pull's cost as a column. Crowded ones show the tallest."""
    hall, pulls = grades.player.deal.hall, len(grades.costs)
    box = canvas.heading(box, f"The cost of each {hall.display.pull_word}")
    top = max(float(grades.costs.max()), GRADE_COSTS[1] * hall.spread)
    scale = price_figure(hall, top)
    bars = box.split(len(scale), 1)[1].top(box.height - 1)
    canvas.right(bars.x - 1, bars.y, scale, "dim")
    canvas.right(bars.x - 1, bars.bottom - 1, "0", "dim")
    canvas.text(bars.x, bars.bottom - 1, "_" * bars.width, "line")
    x_axis(canvas, bars, Axis(0, pulls))

    starts = np.arange(bars.width) * pulls // bars.width  # the first pull of each column
    heights = np.maximum.reduceat(grades.costs, starts)
    inks = np.maximum.reduceat(grades.grades, starts).tolist()
    for x, height in enumerate(heights.tolist()):
        if price_figure(hall, height) != price_figure(hall, 0):
            canvas.column(
                Box(bars.x + x, bars.y, 1, bars.height), height / top, GRADE_INKS[inks[x]]
            )


def draw_ranking(canvas: Canvas, box: Box, review: Review) -> None:
    canvas.fill(box.top(1), "panel")
    canvas.text(box.x, box.y, "on these machines", "dim")
    canvas.right(box.right, box.y, "cost", "dim")
    for y, each in enumerate(review.ranking or (), box.y + 1):
        ink = "gold!" if each.is_you else "rival" if each.name == review.game.rival.name else "text"
        start = canvas.right(box.right, y, in_all(review.game.deal.hall, each.given_up), ink)
        x = canvas.text(box.x, y, "▶ " if each.is_you else "  ", ink)
        canvas.text(x, y, short_name(each.name, start - x - 1), ink)

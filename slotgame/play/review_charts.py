"""The review's pictures: each pull's cost, true means that move, and the agents' ranking."""

import numpy as np

from slotgame.game.game import Game
from slotgame.game.grades import Grades
from slotgame.game.position import GRADE_COSTS
from slotgame.game.review import Review
from slotgame.text.formatting import in_all
from slotgame.text.names import short_name
from slotgame.text.prices import price_figure
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.chart import Axis, Curve, chart, x_axis
from slotgame.ui.drawing.palette import body, hue

GRADE_INKS = ("dim", "rival", "gold", "bad")

MACHINE_MARKS = "1234567890abcdefghij"  # as on the keyboard: 0 is the tenth machine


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
    canvas.right(box.right, box.y, "cost" if review.game.deal.hall.has_prices else "regret", "dim")
    for y, each in enumerate(review.ranking or (), box.y + 1):
        ink = "gold!" if each.is_you else "rival" if each.name == review.game.rival.name else "text"
        start = canvas.right(box.right, y, in_all(review.game.deal.hall, each.cost), ink)
        x = canvas.text(box.x, y, "▶ " if each.is_you else "  ", ink)
        canvas.text(x, y, short_name(each.name, start - x - 1), ink)


def draw_moving_means(canvas: Canvas, box: Box, game: Game) -> None:
    """Chart the true means with the player's pulls on them, over a row of each player's pulls."""
    path, pulls = game.you.true_path(), game.deal.pulls
    numbers = np.arange(pulls) + 1
    curves = [Curve(f"machine {n + 1}", hue(n), numbers, means) for n, means in enumerate(path.T)]
    y = Axis.around(float(path.min()), float(path.max()))
    title = "The true means by pull, and a sample of your pulls (●)"
    area = chart(canvas, box.top(box.height - 2), title, curves, Axis(1, max(pulls, 2)), y)
    if area is None:
        return
    moments = np.linspace(0, pulls - 1, area.width).round().astype(np.intp)
    for row, player, ink in (1, game.you, "gold"), (2, game.rival, "rival"):
        machines = player.machines[moments].tolist()
        for x, machine in enumerate(machines, area.x):
            canvas.text(x, area.bottom + row, MACHINE_MARKS[machine], "white", body(machine))
        name = short_name(player.name, box.right - area.right - 1)
        canvas.text(area.right + 1, area.bottom + row, name, f"{ink}!")
    pulled = game.you.machines[moments]
    rows = ((1 - y.share(path[moments, pulled])) * (4 * area.height - 1)).round() // 4
    for x, (machine, row) in enumerate(zip(pulled.tolist(), rows.tolist(), strict=True), area.x):
        canvas.text(x, area.y + int(row), "●", f"{hue(machine)}!")

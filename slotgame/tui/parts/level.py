"""A player's level beside the agents', each with its error bar."""

from slotgame.game.level import Level
from slotgame.render.canvas import Box, Canvas
from slotgame.render.chart import Axis
from slotgame.text.history import level_table, level_title
from slotgame.text.table import lay_out


def draw_level(canvas: Canvas, box: Box, level: Level) -> Box:
    """Draw a row a player, the fewest coins given up first. Return the space that is left."""
    box = canvas.heading(box, level_title(level))
    titles, *lines = lay_out(level_table(level))
    averages = sorted([level.you, *level.agents], key=lambda average: average.given_up)
    bars = box.split(max(map(len, lines)))[1]
    axis = Axis(0, max(each.given_up + each.standard_error for each in averages) or 1)

    canvas.text(box.x, box.y, titles, "dim")
    canvas.right(box.right, box.y, "± a standard error", "dim")
    for y, (line, average) in enumerate(zip(lines, averages, strict=True), box.y + 1):
        ink = "gold!" if average is level.you else "text"
        _, mean, error = average
        shares = axis.share([max(mean - error, 0), mean, mean + error])
        low, middle, high = (bars.x + round(share * (bars.width - 1)) for share in shares.tolist())
        canvas.text(box.x, y, line, ink)
        canvas.text(bars.x, y, "·" * bars.width, "line")
        canvas.text(low, y, "━" * (high - low + 1), ink)
        canvas.text(middle, y, "●", ink)
    return box.below(len(lines) + 1)

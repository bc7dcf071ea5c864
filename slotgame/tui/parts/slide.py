"""Which machine is best at each number of pulls left, as a track with a knob."""

import math
from bisect import bisect_left
from itertools import groupby

from slotgame.game.puzzles.puzzle import Slide
from slotgame.render.canvas import Box, Canvas, Spot
from slotgame.render.palette import body


def stops_by_column(slide: Slide, width: int) -> list[int]:
    """Lay the stops on a log scale, since one pull more matters most when few are left."""
    scale = [math.log(position.left) for position in slide.positions]
    borders = [(scale[n] + scale[n + 1]) / 2 for n in range(len(scale) - 1)]
    return [bisect_left(borders, scale[-1] * x / (width - 1)) for x in range(width)]


def draw_slide(canvas: Canvas, box: Box, slide: Slide, stop: int, action: str) -> None:
    """Draw the track, with the knob on the row above.

    The mouse runs `action` with a column of the track and the track's width.
    """
    last, y = f"{slide.positions[-1].left:,} left", box.y + 1
    x = canvas.text(box.x, y, "1 left ", "dim")
    width = canvas.right(box.right, y, f" {last}", "dim") - x
    stops = stops_by_column(slide, width)
    start = x
    for best, columns in groupby(slide.bests[each] for each in stops):
        stretch = Box(start, y, len(list(columns)), 1)
        canvas.fill(stretch, body(best))
        canvas.text(start, y, "▏" if start > x else "", "white")  # a border that needs no colour
        names = (f"machine {best + 1}", str(best + 1), "")
        canvas.centre(stretch, next(n for n in names if len(n) < stretch.width), "white!")
        start = stretch.right

    nearest = min(stops, key=lambda each: abs(each - stop))
    knob = x + stops.index(nearest) + stops.count(nearest) // 2
    canvas.text(knob, box.y, f"▼ {slide.positions[stop].left:,}", "gold!")
    canvas.spots.append(Spot(Box(x, box.y, width, 2), f"{action}({{}}, {width})", drags=True))

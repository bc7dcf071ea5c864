"""Chapter 3's pictures of the leader's copies. The unlucky ones are lit."""

import math

from slotgame.features.tour.rules import reruns
from slotgame.features.tour.rules.reruns import COPIES, LEADERS_MEAN, PULLS
from slotgame.text.formatting import bound
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.layout import Fill, stack
from slotgame.ui.drawing.palette import hue
from slotgame.ui.parts.bars import Bar, draw_columns, middle

_SQUARE = 10  # copies in a row, where there is room for as many rows
_WIDEST_CELL = 9  # columns
_WIDEST_PILE = 5  # dots in a row


def draw_copies(canvas: Canvas, box: Box, pulls: int) -> None:
    """Draw each copy's pulls."""
    box = canvas.heading(box, "● win  · loss  ▸ as bad as machine 2, or worse")
    across = max(_SQUARE, math.ceil(COPIES / max(box.height, 1)))
    down = math.ceil(COPIES / across)
    width, height = min(box.width // across, _WIDEST_CELL), max(box.height // down, 1)
    box = middle(box, down * height).inset((box.width - across * width) // 2)
    for copy, payouts in enumerate(reruns.payouts()[:, :pulls].tolist()):
        x, y = box.x + copy % across * width, box.y + copy // across * height
        marks = "".join("●" if coins else "·" for coins in payouts)
        if sum(payouts) <= reruns.trailers_wins(pulls):
            canvas.text(x, y, f"▸{marks} "[:width], "black!", "lamp")
        else:
            canvas.text(x + 1, y, marks, "dim")


def draw_piles(canvas: Canvas, box: Box, pulls: int) -> None:
    """Draw a dot for each copy, above its mean."""
    area, axis, labels = stack(box.below(1), Fill(), 1, 1)
    area, counts = area.inset(_WIDEST_PILE // 2), reruns.copies_by_wins(pulls)
    trailers_wins, last = reruns.trailers_wins(pulls), area.width - 1

    def column(mean: float) -> int:
        return area.x + round(mean * last)

    across = max(min(last // pulls - 1, _WIDEST_PILE), 1)  # with a gap beside each pile
    copies_a_dot = math.ceil(max(counts) / (across * max(area.height, 1)))
    dot_is = "a copy" if copies_a_dot == 1 else f"up to {copies_a_dot} copies"
    canvas.heading(box, f"A dot is {dot_is}  ● as bad as machine 2, or worse")
    for wins, copies in enumerate(counts):
        x, dots = column(wins / pulls) - across // 2, math.ceil(copies / copies_a_dot)
        dot, ink = ("●", "gold!") if wins <= trailers_wins else ("•", hue(0))
        for row, y in enumerate(reversed(range(area.y, area.bottom))):
            canvas.text(x, y, dot * min(dots - row * across, across), ink)

    trailer, leader = column(trailers_wins / pulls), column(LEADERS_MEAN)
    canvas.text(area.x, axis.y, "─" * area.width, "line")
    canvas.text(area.x, axis.y, "━" * (trailer - area.x), "gold")
    canvas.text(trailer, axis.y, "▲", f"{hue(1)}!")
    canvas.text(leader, axis.y, "▲", f"{hue(0)}!")
    canvas.text(area.x, labels.y, "0", "dim")
    canvas.right(area.right, labels.y, "1", "dim")
    canvas.right(trailer + 2, labels.y, f"machine 2: {trailers_wins / pulls:.2f}", f"{hue(1)}!")
    canvas.text(leader - 2, labels.y, f"{LEADERS_MEAN:.2f}: the leader", f"{hue(0)}!")


def draw_fading(canvas: Canvas, box: Box, pulls: int) -> None:
    """Draw the KL bound by pulls, over the number of copies that are lit at each."""
    box = canvas.heading(box, "The KL bound, and how many copies did as badly")
    chart, counts = stack(box, Fill(), 1)
    bars = []
    for each in PULLS:
        kl_bound = reruns.kl_bound(each)
        bars.append(Bar(str(each), kl_bound, 0, bound(kl_bound), "rival", each == pulls))
    captions, chart = chart.split(len("copies"), 0)
    columns = draw_columns(canvas, chart, bars, reruns.kl_bound(PULLS[0]))
    canvas.text(captions.x, captions.y, "bound", "rival!")
    canvas.text(captions.x, captions.bottom - 1, "pulls", "dim")
    canvas.text(captions.x, counts.y, "copies", "text!")
    for each, column in zip(PULLS, columns, strict=True):
        canvas.centre(column._replace(y=counts.y), str(reruns.unlucky_copies(each)), "text!")

"""Which machine each player pulled, a column a pull, and a slider over the whole game."""

from collections.abc import Sequence

from slotgame.game.grades import Grades
from slotgame.game.pull_log import PullLog
from slotgame.play.review_charts import GRADE_INKS
from slotgame.text.names import short_name
from slotgame.text.prices import GRADE_MARKS
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import window
from slotgame.ui.drawing.palette import body, hue
from slotgame.ui.slider import draw_track

_NAMES = 8  # columns
_LABELS = "1234567890abcdefghij"  # as on the keyboard: 0 is the tenth machine


def _mark(canvas: Canvas, x: int, y: int, grade: int) -> None:
    canvas.text(x, y, GRADE_MARKS[grade], f"{GRADE_INKS[grade]}!" if grade else "line")


def draw_timeline(
    canvas: Canvas, box: Box, players: Sequence[tuple[PullLog, str]], at: int, grades: Grades | None
) -> Box:
    """The pulls around `at`, under the first player's grades. Returns the space that is left."""
    pulls, strip = players[0][0].deal.pulls, box.split(_NAMES, 1)[1]
    shown = window(pulls, strip.width, at)
    first = shown.start
    canvas.text(box.x, box.y, "cost", "dim")
    for x, grade in enumerate(
        grades.grades[first : shown.stop].tolist() if grades else (), strip.x
    ):
        _mark(canvas, x, box.y, grade)
    if at < pulls and not (grades and grades.grades[at]):
        canvas.text(strip.x + at - first, box.y, "▾")
    for y, (player, ink) in enumerate(players, box.y + 1):
        canvas.text(box.x, y, short_name(player.name, _NAMES), ink)
        machines = player.machines[first : shown.stop].tolist()
        inks = ["white" if pull < at else hue(n) for pull, n in enumerate(machines, first)]
        papers = [body(n) if pull < at else "panel" for pull, n in enumerate(machines, first)]
        canvas.paste(strip.x, y, ([_LABELS[n] for n in machines], inks, papers))
        if 0 <= at - first < len(machines):
            canvas.text(strip.x + at - first, y, _LABELS[machines[at - first]], "black!", "lamp")
    rows = len(players) + 1
    canvas.spots.append(Spot(strip._replace(width=len(shown)).top(rows), f"seek({{}}, {first})"))
    canvas.text(box.x, box.y + rows, "game", "dim")
    track, last = strip.below(rows), strip.width - 1
    draw_track(canvas, track, at / pulls, "slide")
    for pull in grades.worst if grades else ():
        if grades and (column := round(pull / pulls * last)) != round(at / pulls * last):
            _mark(canvas, track.x + column, track.y, grades.grades[pull])
    return box.below(rows + 1)

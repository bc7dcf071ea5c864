"""Which machine each player pulled, a column a pull, and a slider over the whole game."""

from slotgame.game.grades import Grades
from slotgame.play.review_charts import GRADE_INKS, MACHINE_MARKS
from slotgame.text.names import short_name
from slotgame.text.prices import GRADE_MARKS
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import window
from slotgame.ui.drawing.palette import body, hue
from slotgame.ui.parts.plots import Inked
from slotgame.ui.slider import draw_track

_NAMES = 8  # columns


def _mark(canvas: Canvas, x: int, y: int, grade: int) -> None:
    canvas.text(x, y, GRADE_MARKS[grade], f"{GRADE_INKS[grade]}!" if grade else "line")


def draw_timeline(canvas: Canvas, box: Box, players: Inked, at: int, grades: Grades | None) -> None:
    """Draw the pulls around `at`, under the first player's grades."""
    pulls, strip = players[0][0].deal.pulls, box.split(_NAMES, 1)[1]
    shown = window(pulls, strip.width, at)
    first = shown.start
    if grades:
        canvas.text(box.x, box.y, "cost", "dim")
        for x, grade in enumerate(grades.grades[first : shown.stop].tolist(), strip.x):
            _mark(canvas, x, box.y, grade)
    cursor = strip.x + at - first
    if at < pulls and not (grades and grades.grades[at]):
        canvas.text(cursor, box.y, "▾")
    for y, (player, ink) in enumerate(players, box.y + 1):
        canvas.text(box.x, y, short_name(player.name, _NAMES), ink)
        machines = player.machines[first : shown.stop].tolist()
        inks = ["white" if pull < at else hue(n) for pull, n in enumerate(machines, first)]
        papers = [body(n) if pull < at else "panel" for pull, n in enumerate(machines, first)]
        canvas.paste(strip.x, y, ([MACHINE_MARKS[n] for n in machines], inks, papers))
        if 0 <= at - first < len(machines):
            canvas.text(cursor, y, MACHINE_MARKS[machines[at - first]], "black!", "lamp")
    rows = len(players) + 1
    canvas.spots.append(Spot(strip._replace(width=len(shown)).top(rows), f"seek({{}}, {first})"))
    canvas.text(box.x, box.y + rows, "game", "dim")
    track, last = strip.below(rows), strip.width - 1
    draw_track(canvas, track, at / pulls, "slide")
    if grades:
        for pull in grades.worst:
            if (column := round(pull / pulls * last)) != round(at / pulls * last):
                _mark(canvas, track.x + column, track.y, grades.grades[pull])

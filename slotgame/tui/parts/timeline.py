"""Which machine each player pulled, a column a pull, and a slider over the whole game."""

from collections.abc import Sequence

from slotgame.game.grades import Grades
from slotgame.game.pull_log import PullLog
from slotgame.render.canvas import Box, Canvas, Spot
from slotgame.render.layout import window
from slotgame.render.palette import body, hue
from slotgame.text.names import short_name
from slotgame.text.prices import GRADE_MARKS
from slotgame.tui.parts.review import GRADE_INKS

_NAMES = 8  # columns
_LABELS = "1234567890abcdefghij"  # as on the keyboard: 0 is the tenth machine


def _mark(canvas: Canvas, x: int, y: int, grade: int) -> None:
    canvas.text(x, y, GRADE_MARKS[grade], f"{GRADE_INKS[grade]}!" if grade else "line")


def draw_slider(
    canvas: Canvas, box: Box, at: int, pulls: int, grades: Grades | None = None
) -> None:
    last = box.width - 1
    knob = round(at / pulls * last)
    canvas.text(box.x, box.y, "─" * box.width, "line")
    canvas.text(box.x, box.y, "━" * knob, "gold")
    if grades:
        for pull in grades.worst:
            _mark(canvas, box.x + round(pull / pulls * last), box.y, grades.grades[pull])
    canvas.text(box.x + knob, box.y, "●", "text")
    canvas.spots.append(Spot(box.top(1), f"slide({{}}, {last})", drags=True))


def draw_timeline(
    canvas: Canvas, box: Box, players: Sequence[tuple[PullLog, str]], at: int, grades: Grades | None
) -> Box:
    """The pulls around `at`, under the first player's grades. Returns the space that is left."""
    pulls, strip = players[0][0].deal.pulls, box.split(_NAMES, 1)[1]
    shown = window(pulls, strip.width, at)
    first = shown.start
    canvas.text(box.x, box.y, "grade", "dim")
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
    draw_slider(canvas, strip.below(rows), at, pulls, grades)
    return box.below(rows + 1)

"""One slot machine."""

from functools import lru_cache
from typing import NamedTuple

from slotgame.game.reels import Line
from slotgame.render.canvas import Box, Canvas, Row
from slotgame.render.palette import body
from slotgame.tui.parts.reel import reel

TRIM = 5  # rows besides the reels and the counter: roof, sign, display, results and foot
_STOPS = (0.56, 0.78, 1.0)  # when each reel stops, as a share of the spin
_SYMBOLS_A_SPIN = 5.0


class Size(NamedTuple):
    reel: int  # columns
    heights: tuple[int, ...]  # that its window may have
    lever: bool = False

    @property
    def inner(self) -> int:
        return 3 * self.reel + 2

    @property
    def width(self) -> int:
        return self.inner + 2 + 2 * self.lever

    def counter_rows(self, counts: int) -> int:
        return counts if self.inner < 20 else (counts + 1) // 2


SIZES = (
    Size(10, (6, 8, 10, 12), lever=True),
    Size(6, (5, 7, 9), lever=True),
    Size(4, (4, 6)),
    Size(3, (1, 3)),
    Size(2, (1, 3)),
    Size(1, (1, 3)),
)


class Face(NamedTuple):
    """All that a cabinet shows."""

    machine: int
    line: Line
    display: tuple[str, ...]  # from the longest wording to the shortest
    results: str
    counter: tuple[tuple[str, int], ...]
    selected: bool
    advised: bool
    lit: bool  # it has just won
    spin: float = 1.0  # how far through its spin it is
    blink: int = 0


def _first_to_fit(wordings: tuple[str, ...], width: int) -> str:
    return next((text for text in wordings if len(text) <= width), wordings[-1])


def _sign(canvas: Canvas, box: Box, face: Face) -> None:
    lamps = ("★ ", " ★")[face.blink % 2] if face.lit else ("• ", " •")[face.blink % 2]
    half = (lamps * box.width)[: box.width // 2]
    ink = "lamp" if face.lit or face.selected else "lamp-off"
    canvas.text(box.x, box.y, half + " " * (box.width % 2) + half[::-1], ink)
    number = str(face.machine + 1)
    if face.selected:
        plate = _first_to_fit((f" ▸ {number} ◂ ", f"▸{number}◂"), box.width - 4)
        canvas.centre(box, plate, "black!", "lamp")
    else:
        canvas.centre(box, _first_to_fit((f"  {number}  ", f" {number} "), box.width - 4), "white!")


def _counter(canvas: Canvas, box: Box, counter: tuple[tuple[str, int], ...]) -> None:
    canvas.fill(box, "glass")
    columns = [box] if len(counter) <= box.height else box.split(box.width // 2 - 2, 1)[::-1]
    for n, (label, number) in enumerate(counter):
        # In two columns, the first and last counts are the long ones.
        column = columns[0 if n in (0, len(counter) - 1) else -1]
        y = box.y + n // len(columns)
        start = canvas.right(column.right, y, str(number), "lamp")
        canvas.text(column.x, y, label[: max(start - column.x, 1)], "lamp-off")


@lru_cache(maxsize=256)
def cabinet(face: Face, size: Size, window: int) -> list[Row]:
    """Remembered, since a pull changes only one or two of a row of cabinets."""
    counter_rows, paint = size.counter_rows(len(face.counter)), body(face.machine)
    canvas = Canvas(size.width, window + counter_rows + TRIM)
    front = Box(1, 1, size.inner, canvas.box.height - 2)
    canvas.fill(front, paint)
    canvas.text(0, 0, f"▗{'▄' * size.inner}▖", paint)
    canvas.text(0, front.bottom, f"▝{'▀' * size.inner}▘", paint)
    for y in range(front.y, front.bottom):
        canvas.text(0, y, "▐", paint)
        canvas.text(front.right, y, "▌", paint)
    if face.advised:
        tag = _first_to_fit((" ▼ ADVICE ▼ ", "▼ ADVICE", " ▼ "), size.inner)
        canvas.centre(front._replace(y=0), tag, "good!")
    _sign(canvas, front, face)

    for place, (symbol, stop) in enumerate(zip(face.line, _STOPS, strict=True)):
        to_go = max(stop - face.spin, 0) * _SYMBOLS_A_SPIN
        for y, row in enumerate(reel(place, symbol, to_go, size.reel, window, face.lit)):
            canvas.paste(1 + place * (size.reel + 1), 2 + y, row)
    if size.lever:
        pivot, ball = 2 + window // 2 + 1, 2 if face.spin > 0.5 else window + 2
        for y in range(min(pivot, ball), max(pivot, ball)):
            canvas.text(front.right + 1, y, "┃", "dim")
        canvas.text(front.right + 1, pivot, "┛" if ball < pivot else "┓", "dim")
        canvas.text(front.right + 1, ball, "●", "bad")

    results = front.below(1 + window)
    canvas.centre(results, face.results[-(size.inner - 2 * (size.reel > 2)) :], "lamp")
    display = results.below(1).top(1)
    canvas.fill(display, "lamp" if face.lit else "glass")
    canvas.centre(
        display, _first_to_fit(face.display, size.inner), "black!" if face.lit else "lamp"
    )
    _counter(canvas, results.below(2), face.counter)
    return list(canvas.rows)

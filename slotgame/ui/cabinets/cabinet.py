"""Draws one slot machine from its face, which says all that it shows."""

from functools import lru_cache
from typing import NamedTuple

from slotgame.game.reels import Line
from slotgame.text.readouts.coins import Count
from slotgame.text.width import first_to_fit
from slotgame.ui.cabinets.art import big
from slotgame.ui.cabinets.reel import reel
from slotgame.ui.drawing.canvas import Box, Canvas, Row
from slotgame.ui.drawing.palette import body

_TRIM = 4  # rows: roof, sign, display and foot
_BONUS_ROWS = 2  # of a counter: all that a narrow cabinet has room for
_NARROW = 8  # columns inside a cabinet
_LEVER = 2  # columns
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
        return self.inner + 2 + (_LEVER if self.lever else 0)

    def counter_rows(self, counts: int) -> int:
        return min(counts, _BONUS_ROWS) if self.inner <= _NARROW else counts

    def height(self, window: int, counts: int) -> int:
        """Return a cabinet's rows. One with no counter has a row of its latest results."""
        return _TRIM + window + (self.counter_rows(counts) or 1)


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
    results: str = ""  # a mark for each of the latest pulls
    counter: tuple[Count, ...] = ()  # shown in place of the results
    selected: bool = False
    advised: str = ""  # by whom
    lit: bool = False  # it has just won
    spin: float = 1.0  # how far through its spin it is
    blink: int = 0
    truth: str = ""  # once it is turned over, this stands in place of the reels


def _sign(canvas: Canvas, box: Box, face: Face) -> None:
    lamps = ("★ ", " ★")[face.blink % 2] if face.lit else ("• ", " •")[face.blink % 2]
    half = (lamps * box.width)[: box.width // 2]
    ink = "lamp" if face.lit or face.selected else "lamp-off"
    canvas.text(box.x, box.y, half + " " * (box.width % 2) + half[::-1], ink)
    number = str(face.machine + 1)
    if face.selected:
        plate = first_to_fit((f" ▸ {number} ◂ ", f"▸{number}◂"), box.width - 4)
        canvas.centre(box, plate, "black!", "lamp")
    else:
        canvas.centre(box, first_to_fit((f"  {number}  ", f" {number} "), box.width - 4), "white!")


def _counter(canvas: Canvas, box: Box, counts: tuple[Count, ...]) -> None:
    """Draw each count with its rate where both fit, or else with one of them."""
    canvas.fill(box, "glass")
    wordings = (
        [f"{count.hits} {count.rate:>6}" for count in counts],
        [count.rate for count in counts],
        [count.hits for count in counts],
    )
    for figures in wordings:
        lines = list(zip((count.label for count in counts), figures, strict=True))
        if all(len(label) + len(figure) < box.width for label, figure in lines):
            break
    for y, (label, figure) in enumerate(lines, box.y):
        start = canvas.right(box.right, y, figure, "lamp")
        canvas.text(box.x, y, label[: max(start - box.x - 1, 1)], "lamp-off")


def _reels(canvas: Canvas, window: Box, face: Face, size: Size) -> None:
    for place, (symbol, stop) in enumerate(zip(face.line, _STOPS, strict=True)):
        to_go = max(stop - face.spin, 0) * _SYMBOLS_A_SPIN
        for y, row in enumerate(reel(place, symbol, to_go, size.reel, window.height, face.lit)):
            canvas.paste(window.x + place * (size.reel + 1), window.y + y, row)


def _truth(canvas: Canvas, window: Box, face: Face) -> None:
    canvas.fill(window, "reel-lit" if face.lit else "reel")
    rows = big(face.truth)
    if len(rows) > window.height or len(rows[0]) > window.width:
        rows = [face.truth]
    for y, row in enumerate(rows, (window.height - len(rows)) // 2):
        canvas.centre(window.below(y), row, "black!")


def _lever(canvas: Canvas, x: int, window: Box, is_down: bool) -> None:
    pivot = window.y + window.height // 2 + 1
    ball = window.bottom if is_down else window.y
    for y in range(min(pivot, ball), max(pivot, ball)):
        canvas.text(x, y, "┃", "dim")
    canvas.text(x, pivot, "┛" if ball < pivot else "┓", "dim")
    canvas.text(x, ball, "●", "bad")


@lru_cache(maxsize=256)
def cabinet(face: Face, size: Size, window_rows: int) -> list[Row]:
    """Draw a cabinet. It is remembered, since a pull changes only one or two of a row."""
    paint = body(face.machine)
    canvas = Canvas(size.width, size.height(window_rows, len(face.counter)))
    front = Box(1, 1, size.inner, canvas.box.height - 2)
    canvas.fill(front, paint)
    canvas.text(0, 0, f"▗{'▄' * size.inner}▖", paint)
    canvas.text(0, front.bottom, f"▝{'▀' * size.inner}▘", paint)
    for y in range(front.y, front.bottom):
        canvas.text(0, y, "▐", paint)
        canvas.text(front.right, y, "▌", paint)
    if face.advised:
        tag = first_to_fit((f" ▼ {face.advised} ▼ ", f"▼{face.advised}", " ▼ "), size.inner)
        canvas.centre(front._replace(y=0), tag, "good!")
    _sign(canvas, front, face)

    window, below = front.below(1).top(window_rows), front.below(1 + window_rows)
    if face.truth:
        _truth(canvas, window, face)
    else:
        _reels(canvas, window, face, size)
    if size.lever:
        _lever(canvas, front.right + 1, window, is_down=face.spin <= 0.5)

    if face.counter:
        display, counter = below.top(1), below.below(1)
        _counter(canvas, counter, face.counter[: counter.height])
    else:
        display = below.below(1)
        marks = size.inner if size.inner <= _NARROW else size.inner - 2
        canvas.centre(below, face.results[-marks:], "lamp")
    canvas.fill(display, "lamp" if face.lit else "glass")
    canvas.centre(display, first_to_fit(face.display, size.inner), "black!" if face.lit else "lamp")
    return list(canvas.rows)

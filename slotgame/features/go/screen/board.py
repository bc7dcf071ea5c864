"""Draws the Go board: wood, lines, stones, and marks on its points."""

from typing import NamedTuple

from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.points import (
    COLUMNS,
    POINTS,
    SIZE,
    point_at,
    points_in,
    row_and_column,
)
from slotgame.features.go.rules.scoring import Score
from slotgame.ui.drawing.canvas import Box, Canvas, Spot

WOOD, GRAIN = "wood", "grain"
_LABELS = 2  # columns, for the rows' numbers
_LETTER_ROWS = 1
_CROSSINGS = ("┌┬┬┬┬┬┐", *["├┼┼┼┼┼┤"] * (SIZE - 2), "└┴┴┴┴┴┘")
_LETTERS = {Colour.BLACK: "X", Colour.WHITE: "O"}


class Scale(NamedTuple):
    """How large a board is drawn. `stone` is a stone's rows, or none if it is a letter."""

    across: int  # columns from one point to the next
    down: int  # and rows
    side: int  # columns of wood beside the outer lines
    rim: int  # and rows above and below them
    stone: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return _LABELS + (SIZE - 1) * self.across + 1 + 2 * self.side

    @property
    def height(self) -> int:
        return (SIZE - 1) * self.down + 1 + 2 * self.rim + _LETTER_ROWS


SMALL = Scale(across=4, down=2, side=2, rim=0)
USUAL = Scale(across=5, down=2, side=3, rim=1, stone=("▄▄▄", "▐███▌", "▀▀▀"))
LARGE = Scale(across=8, down=4, side=5, rim=2, stone=("▗▟███▙▖", "███████", "▝▜███▛▘"))


class BoardPicture:
    """A board on a canvas. With `lettered`, stones are X and O, which need no colour or blocks."""

    def __init__(self, canvas: Canvas, box: Box, scale: Scale, lettered: bool) -> None:
        self._canvas, self._box, self._scale = canvas, box, scale
        self.lettered = lettered or not scale.stone

    def _place(self, point: int) -> tuple[int, int]:
        (row, column), scale = row_and_column(point), self._scale
        left, top = self._box.x + _LABELS + scale.side, self._box.y + scale.rim
        return left + column * scale.across, top + row * scale.down

    def draw_grid(self, cursor: int | None) -> None:
        """Draw the empty board, on which each point can be clicked."""
        canvas, box, scale = self._canvas, self._box, self._scale
        canvas.fill(Box(box.x + _LABELS, box.y, scale.width - _LABELS, scale.height - 1), WOOD)
        lit_row, lit_column = (None, None) if cursor is None else row_and_column(cursor)
        for n in range(SIZE):
            x, y = self._place(point_at(n, 0))
            canvas.text(x, y, ("─" * (scale.across - 1)).join(_CROSSINGS[n]), GRAIN)
            for below in range(1, scale.down if n < SIZE - 1 else 0):
                canvas.text(x, y + below, (" " * (scale.across - 1)).join("│" * SIZE), GRAIN)
            canvas.text(box.x, y, str(SIZE - n), "gold!" if n == lit_row else "dim")
            ink = "gold!" if n == lit_column else "dim"
            canvas.text(x + n * scale.across, box.y + scale.height - 1, COLUMNS[n], ink)
        for point in POINTS:
            x, y = self._place(point)
            near = Box(x - scale.across // 2, y - (scale.down - 1) // 2, scale.across, scale.down)
            canvas.spots.append(Spot(near, f"point({point})"))

    def draw_stones(self, board: Board) -> None:
        for point in POINTS:
            if colour := board.position.colour_at(point):
                row, column = row_and_column(point)
                above = board.position.colour_at(point_at(row - 1, column)) if row else None
                self._draw_stone(point, colour, above)

    def _draw_stone(self, point: int, colour: Colour, above: Colour | None) -> None:
        canvas, (x, y), ink = self._canvas, self._place(point), colour.value
        if self.lettered:
            self.label(point, f" {_LETTERS[colour]} ", f"{colour.opponent.value}!", ink)
            return
        for row, cells in enumerate(self._scale.stone, y - 1):
            canvas.text(x - len(cells) // 2, row, cells, ink)
        if above and self._scale is USUAL:  # the two stones share the row between them
            if above is colour:
                canvas.text(x - 1, y - 1, "━━━", WOOD, ink)
            else:
                canvas.text(x - 1, y - 1, "▄▄▄", ink, above.value)

    def label(self, point: int, text: str, ink: str, paper: str = WOOD) -> None:
        x, y = self._place(point)
        self._canvas.text(x - len(text) // 2, y, text, ink, paper)

    @property
    def is_large(self) -> bool:
        return self._scale is LARGE

    def mark_stone(self, point: int, colour: Colour, mark: str) -> None:
        """Put a sign on a stone. A lettered stone keeps its letter beside the sign."""
        text = f"{mark}{_LETTERS[colour]}{mark}" if self.lettered else mark
        self.label(point, text, "lamp!" if colour is Colour.BLACK else "red!", colour.value)

    def draw_score(self, board: Board, score: Score) -> None:
        """Mark the points that each side has walled in, and the dead stones."""
        for colour, area in (Colour.BLACK, score.black), (Colour.WHITE, score.white):
            for point in points_in(area & board.position.empty):
                sign = _LETTERS[colour].lower() if self.lettered else "■"
                self.label(point, f" {sign} ", f"{colour.value}!")
            for point in points_in(score.dead & board.position.stones(colour)):
                self.mark_stone(point, colour, "#" if self.lettered else "×")

    def draw_cursor(self, point: int) -> None:
        (x, y), reach = self._place(point), self._scale.across // 2
        self._canvas.text(x - reach, y, "▶", "red!", WOOD)
        self._canvas.text(x + reach, y, "◀", "red!", WOOD)

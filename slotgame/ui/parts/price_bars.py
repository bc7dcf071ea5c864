"""What a pull of each machine pays and teaches, as bars."""

from collections.abc import Sequence

from slotgame.game.position import Position
from slotgame.text.prices import price_columns
from slotgame.text.width import first_to_fit
from slotgame.ui.drawing.canvas import Box, Canvas, bar
from slotgame.ui.drawing.layout import window
from slotgame.ui.drawing.palette import hue

_PAYS, _TEACHES = "▇", "░"
_LABEL = 5  # columns
_LEAST_BAR = 0.1  # of the longest, where the bars cannot start from 0


def _bars(position: Position, width: int) -> list[str]:
    lowest, highest = float(position.pays.min()), float(position.worth.max())
    start = 0.0 if lowest >= 0 else lowest - _LEAST_BAR * (highest - lowest or 1)
    cells = width / (highest - start or 1)
    parts = zip((position.pays - start) * cells, position.teaches * cells, strict=True)
    return [bar(pays, teaches, _PAYS) for pays, teaches in parts]


def _in_view(position: Position, room: int, pulled: int) -> list[int]:
    """The machines that have a row. The right pull is always among them."""
    best = position.best
    shown = list(window(len(position.pays), room, pulled))
    if best not in shown and len(shown) > 1:
        others = [n for n in shown if n != pulled]
        shown.remove(others[0] if best < shown[0] else others[-1])
        shown.append(best)
    return sorted(shown)


def draw_price_bars(
    canvas: Canvas, box: Box, position: Position, pulled: int, records: Sequence[str] = ()
) -> None:
    """Draw a row for each machine that fits, with `pulled` marked.

    `records`, if given, stand between the machines' numbers and their bars.
    """
    columns = price_columns(position)
    rows = list(enumerate(_in_view(position, box.height - 1, pulled), box.y + 1))

    canvas.fill(box.top(1), "panel")
    end = box.right
    for title, cells in reversed(columns.items()):
        canvas.right(end, box.y, title, "dim")
        for y, n in rows:
            canvas.right(end, y, cells[n], "good!" if cells[n] == "none" else "text")
        end -= max(len(title), *map(len, cells)) + 1

    start = box.x + _LABEL + max((len(record) + 1 for record in records), default=0)
    key = f"{_PAYS} pays {_TEACHES} teaches"
    keys = f"▶ yours {key}", key, ""
    canvas.text(box.x, box.y, first_to_fit(keys, end - box.x), "dim")
    bars = _bars(position, max(end - start, 0))
    for y, n in rows:
        canvas.text(box.x, y, "▶" if n == pulled else "", "gold!")
        canvas.right(box.x + _LABEL - 1, y, str(n + 1), f"{hue(n)}!")
        if records:
            canvas.right(start - 1, y, records[n])
        canvas.text(start, y, bars[n], hue(n))

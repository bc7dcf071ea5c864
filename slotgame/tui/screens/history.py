"""Past games, and the record against each rival."""

from __future__ import annotations

from pathlib import Path
from typing import ClassVar

from slotgame.errors import InputError
from slotgame.render.canvas import Box, Canvas, Spot, clip
from slotgame.render.chart import Axis, Curve, chart
from slotgame.render.layout import Width, window
from slotgame.render.palette import hue
from slotgame.storage.history import History, games_table, read_history, records_table
from slotgame.text.table import Table, lay_out
from slotgame.tui.jobs import once
from slotgame.tui.page import BACK, HELP, QUIT, THEME, Page, key
from slotgame.tui.parts.marquee import draw_title
from slotgame.tui.reports import FileChosen


def _fitted(games: Table, width: int) -> list[str]:
    """The figures stay. The year goes first, then long names, the advisor and the hall."""
    lines = lay_out(games)
    rows = [
        [started[5:], hall, clip(rival, 10), *rest] for started, hall, rival, *rest in games.rows
    ]
    for kept in range(7), (0, 1, 2, 4, 5, 6), (0, 2, 4, 5, 6):
        if len(lines[0]) > width:
            titles, *cells = ([row[n] for n in kept] for row in (games.titles, *rows))
            lines = lay_out(Table(titles, cells))
    return lines


def _read() -> History | InputError:
    try:
        return read_history()
    except InputError as error:
        return error


class HistoryScreen(Page):
    BINDINGS: ClassVar = [
        key("down,j", "move(1)", "choose", "choose a game", "↑↓"),
        key("up,k", "move(-1)"),
        key("pagedown", "move(15)"),
        key("pageup", "move(-15)"),
        key("end", "move(1_000_000_000)"),
        key("home", "move(-1_000_000_000)"),
        key("enter", "open", "replay or resume", "replay it, or resume it"),
        BACK,
        THEME,
        HELP,
        QUIT,
    ]
    guide = (
        "Your record counts finished games, for each rival and hall. A game counts as played "
        "with the advisor if you saw the advice at any pull.\n"
        "The margin is your coins less the rival's; the running margin adds those up. One game is "
        "mostly luck, but a margin that keeps growing is skill."
    )

    def __init__(self) -> None:
        super().__init__()
        self.history: History | None = None
        self.cursor = 0

    @property
    def files(self) -> list[str]:
        """The file of each row: the games, and then those that cannot be opened."""
        if self.history is None:
            return []
        return [*(entry.file for entry in self.history.entries), *self.history.refused]

    def on_mount(self) -> None:
        self.start_job(once(_read), self._show)

    def _show(self, history: History | InputError) -> None:
        if isinstance(history, InputError):
            self.tell(str(history))
            history = History([], [], {})
        self.history = history
        self.redraw()

    def action_move(self, by: int) -> None:
        self.cursor = max(min(self.cursor + by, len(self.files) - 1), 0)
        self.redraw()

    def scroll_by(self, notches: int) -> None:
        self.action_move(3 * notches)

    def action_click(self, row: int) -> None:
        if row == self.cursor:
            self.action_open()
        self.action_move(row - self.cursor)

    def action_open(self) -> None:
        if self.files:
            self.report(FileChosen(self.files[self.cursor]))

    def draw(self, canvas: Canvas, box: Box) -> None:
        history = self.history
        about = "reading…" if history is None else f"{len(history.entries):,} saved"
        if history and history.refused:
            about += f", and {len(history.refused):,} at the end that cannot be opened"
        box = draw_title(canvas, box, "GAMES", about).below(1).inset(1)
        if history and (history.entries or history.refused):
            self._draw_games(canvas, self._draw_records(canvas, box, history), history)
        elif history:
            canvas.centre(box.below(3), "No games yet. Each is saved from its first pull.", "dim")

    def _draw_records(self, canvas: Canvas, box: Box, history: History) -> Box:
        if not history.records:
            return box
        wide = box.width >= Width.WIDE
        records = history.records[: box.height // 4]
        lines = lay_out(records_table(records))
        canvas.fill(box.top(1)._replace(width=len(lines[0]) if wide else box.width), "panel")
        for n, line in enumerate(lines):
            canvas.text(box.x, box.y + n, clip(line, box.width), hue(n - 1) if n else "dim")
        rows = max(len(lines), box.height // 3 if wide else 0)
        if wide:
            curves = [
                Curve(f"{r.rival}{' +adv' * r.advisor}", hue(n), range(len(r.running)), r.running)
                for n, r in enumerate(records)
                if r.hall == records[0].hall
            ]
            x = Axis(0, max(len(records[0].running) - 1, 10))
            y, title = Axis.covering(*(c.y for c in curves)), f"Running margin, {records[0].hall}"
            chart(canvas, box.split(len(lines[0]), 3)[1].top(rows), title, curves, x, y)
        return box.below(rows + 1)

    def _draw_games(self, canvas: Canvas, box: Box, history: History) -> None:
        room = box.height - 1
        first = window(len(self.files), room, self.cursor).start
        header, *lines = _fitted(games_table(history.entries[first : first + room]), box.width - 2)
        refused = [*history.refused.items()][max(first - len(history.entries), 0) :]
        lines += [f"{Path(file).name}: {cause}" for file, cause in refused[: room - len(lines)]]
        canvas.fill(box.top(1), "panel")
        canvas.text(box.x + 2, box.y, clip(header, box.width - 2), "dim")
        for row, line in enumerate(lines, first):
            place, chosen = box.below(1 + row - first).top(1), row == self.cursor
            ink = "bad" if row >= len(history.entries) else "gold!" if chosen else "text"
            canvas.text(box.x, place.y, clip(("▶ " if chosen else "  ") + line, box.width), ink)
            canvas.spots.append(Spot(place, f"click({row})"))

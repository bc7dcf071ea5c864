"""Past games, and the record against each rival."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from slotgame.errors import InputError
from slotgame.features.history import words
from slotgame.features.history.rules import PERFECT, History, Level, measure_level
from slotgame.features.history.store import read_history
from slotgame.game.past import streak
from slotgame.play.review import replay_first
from slotgame.storage.loading import load
from slotgame.text.names import short_name
from slotgame.text.table import Table, lay_out
from slotgame.text.width import clip, width_of
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.chart import Axis
from slotgame.ui.drawing.layout import Width, window
from slotgame.ui.jobs import once
from slotgame.ui.keys import COMMON_KEYS, key
from slotgame.ui.page import Page
from slotgame.ui.parts.marquee import draw_title
from slotgame.ui.shell import Shell

_NARROW_NAME = 10  # columns
_LEVEL_ROWS = 8
_LEAST_GAME_ROWS = 6


def _fitted(games: Table, width: int) -> list[str]:
    """Lay the games out in a width. The year and long names go first, and then whole columns."""
    lines = lay_out(games)
    rows = [
        [started[len("2027-") :], hall, short_name(rival, _NARROW_NAME), *rest]
        for started, hall, rival, *rest in games.rows
    ]
    kept = list(range(len(games.titles)))
    for dropped in None, "<advisor", "coins", "<hall":
        if width_of(lines[0]) > width:
            kept = [n for n in kept if games.titles[n] != dropped]
            titles, *cells = ([row[n] for n in kept] for row in (games.titles, *rows))
            lines = lay_out(Table(titles, cells))
    return lines


def _read(app: Shell) -> History | InputError:
    try:
        return read_history(app.offers)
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
        key("enter", "open", "open", "replay it, or resume it"),
        *COMMON_KEYS,
    ]
    guide = (
        f"{words.LEVEL_NOTE}\n"
        "Your record counts finished games, for each rival and hall. A game counts as played "
        f"with the advisor if you saw the advice at any pull. {words.REPEAT_NOTE}\n"
        "Your lead is your coins less the rival's."
    )

    def __init__(self) -> None:
        super().__init__()
        self.history: History | None = None
        self.level: Level | str = "Working out your level…"  # or why there is none
        self.cursor = self._streak = 0
        self._waiting: list[Callable[[], None]] = []  # keys pressed while the games are read

    @property
    def files(self) -> list[str]:
        """The file of each row: the games, the other unfinished ones, and the unreadable."""
        if self.history is None:
            return []
        entries, _, refused, others = self.history
        return [*(entry.file for entry in entries), *(file.path for file in others), *refused]

    def on_mount(self) -> None:
        self.start_job(once(partial(_read, self.app)), self._show_history)

    def _show_history(self, history: History | InputError) -> None:
        if isinstance(history, InputError):
            self.tell(str(history))
            history = History([], [], {})
        entries = history.entries
        self.history, self._streak = history, streak(entries)
        self.start_job(
            once(lambda: measure_level(entries) or words.NO_LEVEL_NOTE), self._show_level
        )
        for action in self._waiting:
            action()
        self.redraw()

    def _show_level(self, level: Level | str) -> None:
        self.level = level
        self.redraw()

    def action_move(self, by: int) -> None:
        if self.history is None:
            self._waiting.append(partial(self.action_move, by))
        self.cursor = max(min(self.cursor + by, len(self.files) - 1), 0)
        self.redraw()

    def scroll_by(self, notches: int) -> None:
        self.action_move(3 * notches)

    def action_click(self, row: int) -> None:
        if row == self.cursor:
            self.action_open()
        self.action_move(row - self.cursor)

    def action_open(self) -> None:
        if self.history is None:
            self._waiting.append(self.action_open)
        elif self.files and self.is_active:
            self._open(self.files[self.cursor], self.history)

    def _open(self, path: str, history: History) -> None:
        """Replay a finished game, or resume an unfinished one."""
        offers = {file.path: file.resume for file in history.others}
        try:
            if path in history.refused:
                raise InputError(f"cannot open {path}: {history.refused[path]}")
            if path in offers:
                self.app.ask(offers[path], Path(path))
            elif (game := load(path)).you.finished:
                self.app.push_screen(replay_first(game))
            else:
                self.app.resume(path)
        except InputError as error:
            self.tell(str(error).replace(path, Path(path).name))

    def draw(self, canvas: Canvas, box: Box) -> None:
        history = self.history
        about = "reading…" if history is None else f"{len(history.entries):,} saved"
        if history and history.others:
            about += f", {len(history.others):,} more unfinished at the end"
        if history and history.refused:
            about += f", and {len(history.refused):,} at the end that cannot be opened"
        if self._streak:
            about += f". {words.streak_line(self._streak)}"
        box = draw_title(canvas, box, "GAMES", about).below(1).inset(1)
        if history and self.files:
            self._draw_games(canvas, self._draw_summary(canvas, box, history), history)
        elif history:
            canvas.centre(box.below(3), "No games yet. Each is saved from its first pull.", "dim")

    def _draw_summary(self, canvas: Canvas, box: Box, history: History) -> Box:
        """Draw the level and the records, side by side if they fit. Return the space left."""
        beside = box.width >= Width.WIDE
        level, records = box.halves(3) if beside else (box, box)
        if isinstance(self.level, Level):
            level = _draw_level(canvas, level, self.level).below(1)
        else:
            level = canvas.paragraph(level, self.level, "dim").below(1)
        records = records if beside else level
        room = min(records.height - _LEAST_GAME_ROWS - 1, _LEVEL_ROWS)
        if history.records and room > 1:
            canvas.fill(records.top(1), "panel")
            lines = lay_out(words.records_table(history.records[: room - 1]))
            for n, line in enumerate(lines):
                ink = "text" if n else "dim"
                canvas.text(records.x, records.y + n, clip(line, records.width), ink)
            records = records.below(len(lines) + 1)
        return box.below(max(level.y, records.y) - box.y)

    def _draw_games(self, canvas: Canvas, box: Box, history: History) -> None:
        room = box.height - 1
        first = window(len(self.files), room, self.cursor).start
        header, *lines = _fitted(
            words.games_table(history.entries[first : first + room]), box.width - 2
        )
        rest = [file.about for file in history.others]
        rest += [f"{Path(file).name}: {cause}" for file, cause in history.refused.items()]
        lines += rest[max(first - len(history.entries), 0) :][: room - len(lines)]
        sound = len(history.entries) + len(history.others)
        canvas.fill(box.top(1), "panel")
        canvas.text(box.x + 2, box.y, clip(header, box.width - 2), "dim")
        for row, line in enumerate(lines, first):
            place, chosen = box.below(1 + row - first).top(1), row == self.cursor
            ink = "bad" if row >= sound else "gold!" if chosen else "text"
            canvas.text(box.x, place.y, clip(("▶ " if chosen else "  ") + line, box.width), ink)
            canvas.spots.append(Spot(place, f"click({row})"))


def _draw_level(canvas: Canvas, box: Box, level: Level) -> Box:
    """Draw a row a player, the highest level first. Return the space that is left."""
    box = canvas.heading(box, words.level_title(level))
    titles, *lines = lay_out(words.level_table(level))
    bars, axis = box.split(max(map(len, lines)))[1], Axis(0, PERFECT)
    canvas.text(box.x, box.y, titles, "dim")
    canvas.text(bars.x, box.y, "0: at random", "dim")
    canvas.right(bars.right, box.y, str(PERFECT), "dim")
    for y, (line, row) in enumerate(zip(lines, words.ranked(level), strict=True), box.y + 1):
        name, (mean, error) = row
        ink = "gold!" if name == words.YOU else "text"
        shares = axis.share([max(mean - error, 0), mean, min(mean + error, PERFECT)])
        low, middle, high = (bars.x + round(share * (bars.width - 1)) for share in shares.tolist())
        canvas.text(box.x, y, line, ink)
        canvas.text(bars.x, y, "·" * bars.width, "line")
        canvas.text(low, y, "━" * (high - low + 1), ink)
        canvas.text(middle, y, "●", ink)
    return box.below(len(lines) + 1)

"""What every full screen has: a board to draw on, a row of keys, notices and a least size."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.screen import Screen

from slotgame.render.canvas import Box, Canvas, Spot, wrap
from slotgame.tui.canvas_view import CanvasView

if TYPE_CHECKING:
    from slotgame.tui.app import SlotApp

LEAST_WIDTH, LEAST_HEIGHT = 60, 18


def key(keys: str, action: str, label: str = "", tip: str = "", shown_as: str = "") -> Binding:
    """`label` goes in the row of keys, and `tip` on the help screen."""
    display = shown_as or keys.split(",")[0].replace("escape", "esc")
    return Binding(keys, action, label, show=bool(label), key_display=display, tooltip=tip)


HELP = key("question_mark", "help", "help", shown_as="?")
THEME = key("t", "app.toggle_theme", tip="dark or light")
BACK = key("escape", "back", "back", "go back")
QUIT = key("q", "app.quit", "quit", "quit; all is saved")


class Page(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    guide = ""  # what the help screen says of this one

    def __init__(self) -> None:
        super().__init__()
        self.board = CanvasView(self.paint)
        self.notice = ""

    @property
    def arcade(self) -> SlotApp:
        return cast("SlotApp", self.app)

    def compose(self) -> ComposeResult:
        yield self.board

    def draw(self, canvas: Canvas, box: Box) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        self.board.redraw()

    def tell(self, notice: str) -> None:
        """Show a line until the next key."""
        self.notice = notice
        self.redraw()

    @staticmethod
    def _too_small(box: Box) -> bool:
        return box.width < LEAST_WIDTH or box.height < LEAST_HEIGHT

    def on_key(self, event: events.Key) -> None:
        if self._too_small(Box(0, 0, *self.app.size)) and event.key != QUIT.key:
            event.stop()  # or a token could be spent unseen
        elif self.notice:
            self.tell("")

    def on_screen_resume(self) -> None:
        self.redraw()

    def working_keys(self) -> Iterator[Binding]:
        for binding in self.BINDINGS:
            if isinstance(binding, Binding) and self.check_action(binding.action, ()):
                yield binding

    def paint(self, canvas: Canvas) -> None:
        box = canvas.box
        if self._too_small(box):
            size = f"{LEAST_WIDTH}×{LEAST_HEIGHT}; this terminal is {box.width}×{box.height}"
            canvas.paragraph(box, f"slotgame needs {size}.", "gold!")
            return
        self.draw(canvas, box.top(box.height - 1))
        self._draw_keys(canvas, box.below(box.height - 1))
        if self.notice:
            rows = min(len(wrap(self.notice, box.width - 2)), 4)
            strip = Box(0, box.height - 1 - rows, box.width, rows)
            canvas.fill(strip, "lamp")
            canvas.paragraph(strip.inset(1), self.notice, "black!")

    def _draw_keys(self, canvas: Canvas, box: Box) -> None:
        shown = [binding for binding in self.working_keys() if binding.show]

        def needs() -> int:
            return sum(len(f"{b.key_display} {b.description}  ") for b in shown)

        while needs() > box.width:
            del shown[-3]  # the last two lead to all the others, and out
        canvas.fill(box, "panel")
        x, gap = 1, 2 + (needs() + len(shown) < box.width)
        for binding in shown:
            end = canvas.text(x, box.y, f"{binding.key_display} ", "gold!")
            end = canvas.text(end, box.y, binding.description, "dim")
            canvas.spots.append(Spot(Box(x, box.y, end - x, 1), binding.action))
            x = end + gap

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back" or len(self.app.screen_stack) > 2

    def action_back(self) -> None:
        if self.is_active:
            self.app.pop_screen()

    def action_help(self) -> None:
        from slotgame.tui.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self.guide, [b for b in self.working_keys() if b.tooltip]))


class Sheet(Page):
    """A page under a fixed title row, which scrolls if it is too long for the terminal."""

    SCROLL: ClassVar = [key("down,pagedown", "move(3)"), key("up,pageup", "move(-3)")]
    _top = 0

    def write(self, canvas: Canvas, box: Box, visible: int) -> Box:
        """Draw from the title row down, knowing that `visible` rows fit. Return what is left."""
        raise NotImplementedError

    def draw(self, canvas: Canvas, box: Box) -> None:
        sheet = Canvas(box.width, max(box.height, 64))
        hidden = max(self.write(sheet, sheet.box, box.height).y - box.height, 0)
        self._top = top = min(max(self._top, 0), hidden)
        canvas.rows[: box.height] = [sheet.rows[0], *sheet.rows[top + 1 : top + box.height]]
        if top < hidden:
            canvas.right(box.right, box.bottom - 1, " ↓ more ", "black!", "lamp")

    def action_move(self, rows: int) -> None:
        self._top += rows
        self.redraw()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.action_move(3)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.action_move(-3)

"""What every full screen has: a canvas to draw on, a row of keys, notices and a least size."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import ClassVar

from textual import events, getters
from textual.actions import parse
from textual.app import ComposeResult
from textual.binding import Binding

from slotgame.text.width import wrap
from slotgame.ui.canvas_view import CanvasView
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import LEAST_HEIGHT, LEAST_WIDTH, Fill, is_too_small, stack
from slotgame.ui.jobs import JobScreen
from slotgame.ui.keys import BACK, HELP, MENU, key
from slotgame.ui.shell import Shell

_NOTICE_ROWS = 4  # at the most
_SHEET_ROWS = 64  # at first: a longer sheet is written again
_SCROLL_ROWS = 3


def _draw_strip(canvas: Canvas, box: Box, text: str, ink: str, paper: str) -> Box:
    """Write over the foot of a box, and return the part above."""
    above, strip = stack(box, Fill(), min(len(wrap(text, box.width - 2)), _NOTICE_ROWS))
    canvas.fill(strip, paper)
    canvas.paragraph(strip.inset(1), text, ink)
    return above


class Page(JobScreen, inherit_bindings=False):
    AUTO_FOCUS = ""
    ALLOW_SELECT = False
    guide = ""  # what the help screen says of this one
    app = getters.app(Shell)

    def __init__(self) -> None:
        super().__init__()
        self.view = CanvasView(self.paint)
        self.notice = ""
        self.when_closed: Callable[[], None] = lambda: None
        self._stale = False

    def compose(self) -> ComposeResult:
        yield self.view

    def draw(self, canvas: Canvas, box: Box) -> None:
        """Draw all but the row of keys. This must change nothing."""
        raise NotImplementedError

    def redraw(self) -> None:
        """Draw again, once the keys that are waiting have been handled."""
        self._stale = True
        self.check_idle()

    def redraw_or_skip(self) -> None:
        """Draw a frame of an animation, unless that would make a slow link fall behind."""
        if not self.view.has_sent_too_much:
            self.redraw()

    def tell(self, notice: str) -> None:
        """Show a notice until the next key."""
        self.notice = notice
        self.redraw()

    def scroll_by(self, notches: int) -> None:
        """Answer the mouse wheel. Down is positive."""

    def on_idle(self) -> None:
        self._draw_if_stale()

    def _draw_if_stale(self) -> None:
        if self._stale:
            self._stale = False
            self.view.update()

    @property
    def fits(self) -> bool:
        return not is_too_small(Box(0, 0, *self.app.size))

    async def hear_mouse(self, event: events.MouseEvent) -> None:
        if not self.fits:
            return
        if isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self.scroll_by(1 if isinstance(event, events.MouseScrollDown) else -1)
        elif event.button:
            self._draw_if_stale()  # a key just before it may have changed what can be clicked
            if isinstance(event, events.MouseDown):
                await self.view.on_mouse_down(event)
            elif isinstance(event, events.MouseMove):
                await self.view.drag(event.x)

    def use_any_key(self, key: str) -> bool:
        """Hear a key before its binding does. Return True to use it up, as a skip or a stop."""
        return False

    def hint_at(self, key: str) -> None:
        """Answer a key that means nothing here."""
        has_help = any(binding.action == HELP.action for binding in self.working_keys())
        advice = "Press ? for help." if has_help else "The keys are in the row below."
        self.tell(f"The {key} key does nothing here. {advice}")

    def on_unmount(self) -> None:
        self.when_closed()

    def on_screen_suspend(self) -> None:
        self.view.fills_terminal = False

    def on_screen_resume(self) -> None:
        self.redraw()

    @property
    def can_go_back(self) -> bool:
        return any(isinstance(page, Page) and page is not self for page in self.app.screen_stack)

    def working_keys(self) -> Iterator[Binding]:
        for binding in self.BINDINGS:
            assert isinstance(binding, Binding)
            owner, action, parameters = parse(binding.action)
            if not (self.app if owner else self).check_action(action, parameters):
                continue
            # The row has one way out: back if there is a page beneath, and else the menu.
            spare = MENU if self.can_go_back else BACK
            yield replace(binding, show=False) if binding is spare else binding

    def paint(self, canvas: Canvas) -> None:
        box = canvas.box
        if is_too_small(box):
            size = f"{LEAST_WIDTH}×{LEAST_HEIGHT}; this terminal is {box.width}×{box.height}"
            canvas.paragraph(box, f"slotgame needs {size}.", "gold!")
            return
        body, keys = stack(box, Fill(), 1)
        self.draw(canvas, body)
        self._draw_keys(canvas, keys)
        if cause := self.app.store.failure:
            body = _draw_strip(
                canvas, body, f"Your play is not being saved: {cause}.", "white!", "red"
            )
        if self.notice:
            _draw_strip(canvas, body, self.notice, "black!", "lamp")

    def _draw_keys(self, canvas: Canvas, box: Box) -> None:
        shown = [binding for binding in self.working_keys() if binding.show]

        def width(gap: int) -> int:
            return sum(len(f"{key.key_display} {key.description}") + gap for key in shown)

        while width(gap=2) > box.width:
            del shown[-4]  # the way out, help and quit always stay
        canvas.fill(box, "panel")
        x, gap = 1, 3 if width(gap=3) < box.width else 2
        for binding in shown:
            end = canvas.text(x, box.y, f"{binding.key_display} ", "gold!")
            end = canvas.text(end, box.y, binding.description, "dim")
            canvas.spots.append(Spot(Box(x, box.y, end - x, 1), binding.action))
            x = end + gap

    def action_back(self) -> None:
        if not self.can_go_back:
            self.app.action_menu()
        elif self.is_active:
            self.app.pop_screen()


def tell(app: Shell, notice: str) -> None:
    """Show a notice on whichever page is on top."""
    if isinstance(app.screen, Page):
        app.screen.tell(notice)


class Sheet(Page):
    """A page under a fixed title row, which scrolls if it is too long for the terminal."""

    SCROLL: ClassVar = [
        key("down,j", "scroll(1)"),
        key("up,k", "scroll(-1)"),
        key("pagedown", "scroll(5)"),
        key("pageup", "scroll(-5)"),
        key("end", "scroll(1_000)"),
        key("home", "scroll(-1_000)"),
    ]
    _scrolled = 0  # rows

    def write(self, canvas: Canvas, box: Box, screen: Box) -> Box:
        """Draw from the title row down, and return the space left. `screen` is what shows."""
        raise NotImplementedError

    def _written(self, screen: Box) -> tuple[Canvas, int]:
        """The whole sheet, and how many rows it can scroll."""
        sheet = Canvas(screen.width, max(screen.height, _SHEET_ROWS))
        used = self.write(sheet, sheet.box, screen).y
        if used > sheet.box.height:
            sheet = Canvas(screen.width, used)
            self.write(sheet, sheet.box, screen)
        return sheet, max(used - screen.height, 0)

    def draw(self, canvas: Canvas, box: Box) -> None:
        sheet, hidden = self._written(box)
        top = min(self._scrolled, hidden)
        canvas.rows[: box.height] = [sheet.rows[0], *sheet.rows[top + 1 : top + box.height]]
        for spot in sheet.spots:
            if top < spot.box.y < top + box.height:
                canvas.spots.append(spot._replace(box=spot.box._replace(y=spot.box.y - top)))
        if top < hidden:
            _, last_row = stack(box, Fill(), 1)
            canvas.fill(last_row, "night")
            canvas.centre(last_row, " ↓ more ", "black!", "lamp")
            canvas.spots.append(Spot(last_row, "scroll(1)"))

    def scroll_by(self, notches: int) -> None:
        _, hidden = self._written(stack(Box(0, 0, *self.app.size), Fill(), 1)[0])
        self._scrolled = min(max(self._scrolled + notches * _SCROLL_ROWS, 0), hidden)
        self.redraw()

    def action_scroll(self, notches: int) -> None:
        self.scroll_by(notches)

"""The one widget of a full screen. It shows a canvas, and sends only the cells that changed."""

import time
from collections.abc import Callable

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from slotgame.ui import terminal
from slotgame.ui.drawing.ascii import redraw_in_ascii
from slotgame.ui.drawing.canvas import Canvas, Spot
from slotgame.ui.drawing.changes import changes
from slotgame.ui.look import look_of

# The link that animations allow for. At 80×24 this is a little under 256 kbit/s.
_BYTES_A_SECOND_A_CELL = 15
_MOST_BEHIND = 0.2  # seconds


class CanvasView(Widget):
    """Textual draws the whole view when it appears or is resized, and while a dialog is over it.

    Otherwise the view writes its own changes, since Textual would send each changed row from its
    first column, with all the colours of every run.
    """

    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._paint = paint
        self.canvas = Canvas(0, 0)
        self.fills_terminal = False  # whether the terminal shows this canvas and nothing else
        self._held: Spot | None = None
        self._link_free_at = 0.0  # when a slow link would have passed on all the changes

    @property
    def has_sent_too_much(self) -> bool:
        return self._link_free_at - time.monotonic() > _MOST_BEHIND

    def repaint(self) -> None:
        """Send every cell again, changed or not, as a new theme needs."""
        self.canvas, self.fills_terminal = Canvas(0, 0), False
        self.refresh()

    def _draw(self) -> None:
        canvas = Canvas(*self.size)
        self._paint(canvas)
        if look_of(self.app).in_ascii:
            redraw_in_ascii(canvas, terminal.encoding())
        self.canvas = canvas

    def update(self) -> None:
        """Draw again, and send what changed."""
        app, old = self.app, self.canvas
        if not old.rows:
            return
        self._draw()
        driver = app._driver  # Textual has no public way to write to its terminal
        on_show = self.fills_terminal and self.screen.is_active and app.is_running
        if on_show and old.box[2:] == self.size == app.size and driver and not driver.is_headless:
            codes = changes(old.rows, self.canvas.rows, look_of(app).pen)
            driver.write(codes)
            self._count_sent(len(codes.encode()))
        elif old.rows != self.canvas.rows:
            self.fills_terminal = False
            self.refresh()

    def _count_sent(self, size: int) -> None:
        now, seconds = time.monotonic(), size / (_BYTES_A_SECOND_A_CELL * self.size.area)
        # A held key may outrun a slow link, but must not hold up the animations on a fast one.
        self._link_free_at = min(max(self._link_free_at, now), now + _MOST_BEHIND) + seconds

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skip Textual's pass for borders and padding, since a view has neither."""
        if crop.bottom > self.size.height or not self.size.width:  # a click, before the layout
            return [Strip.blank(crop.width)] * crop.height
        if self.canvas.box[2:] != self.size:
            self._draw()
        if crop.size == self.size:
            self.fills_terminal = self.screen.is_active
        style, strips = look_of(self.app).style, []
        for y in crop.line_range:
            runs = [Segment(text, style(ink, paper)) for text, ink, paper in self.canvas.runs(y)]
            strips.append(Strip(runs, self.canvas.box.width).crop(crop.x, crop.right))
        return strips

    async def _run(self, spot: Spot, x: int) -> None:
        column = min(max(x - spot.box.x, 0), spot.box.width - 1)
        place = column / max(spot.box.width - 1, 1) if spot.drags else column
        await self.app.run_action(spot.action.format(place), self.screen)

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        under = [s for s in self.canvas.spots if Region(*s.box).contains(event.x, event.y)]
        self._held = under[-1] if under and event.button == 1 else None
        if self._held:
            await self._run(self._held, event.x)

    async def drag(self, x: int) -> None:
        held = self._held
        if held and held.drags and any(spot.action == held.action for spot in self.canvas.spots):
            await self._run(held, x)

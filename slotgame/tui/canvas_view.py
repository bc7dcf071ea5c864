"""The one widget of a full screen. It shows a canvas, and sends only the rows that changed."""

from collections.abc import Callable
from functools import cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from slotgame.render.canvas import Canvas, Spot
from slotgame.render.palette import IN_16_COLOURS, PALETTES


@cache
def _styles(
    theme: str, few_colours: bool, filters: tuple[LineFilter, ...]
) -> Callable[[str, str], Style | None]:
    """A function from ink and paper to a style, so that filters such as NO_COLOR's run once."""
    palette = PALETTES[theme] | (IN_16_COLOURS[theme] if few_colours else {})

    @cache
    def style(ink: str, paper: str) -> Style | None:
        plain = Style(color=palette[ink.rstrip("!")], bgcolor=palette[paper], bold="!" in ink)
        segments = [Segment(" ", plain)]
        for line_filter in filters:
            segments = line_filter.apply(segments, Color.parse(palette["night"]))
        return segments[0].style

    return style


class CanvasView(Widget):
    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._paint = paint
        self.canvas = Canvas(0, 0)
        self._strips: dict[int, Strip] = {}
        self._held: Spot | None = None

    def repaint(self) -> None:
        """Send every row again, changed or not, as a new theme needs."""
        self.canvas, self._strips = Canvas(0, 0), {}
        self.refresh()

    def _draw(self) -> list[int]:
        old, new = self.canvas.rows, Canvas(*self.size)
        self._paint(new)
        self.canvas = new
        changed = [y for y, row in enumerate(new.rows) if y >= len(old) or row != old[y]]
        for y in changed:
            self._strips.pop(y, None)
        return changed

    def update(self) -> None:
        """Draw again, and send the rows that changed."""
        if self.canvas.rows and (changed := self._draw()):
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Skip Textual's pass for borders and padding, since a view has neither."""
        if self.canvas.box[2:] != self.size:
            self._draw()
        few_colours = self.app.console.color_system in ("standard", "windows")
        style = _styles(self.app.theme, few_colours, tuple(self.get_line_filters()))
        for y in crop.line_range:
            if y not in self._strips:
                runs = self.canvas.runs(y)
                segments = [Segment(text, style(ink, paper)) for text, ink, paper in runs]
                self._strips[y] = Strip(segments, self.canvas.box.width)
        return [self._strips[y].crop(crop.x, crop.right) for y in crop.line_range]

    async def _run(self, spot: Spot, x: int) -> None:
        column = min(max(x - spot.box.x, 0), spot.box.width - 1)
        await self.app.run_action(spot.action.format(column), self.screen)

    async def on_mouse_down(self, event: events.MouseDown) -> None:
        under = [s for s in self.canvas.spots if Region(*s.box).contains(event.x, event.y)]
        self._held = under[-1] if under and event.button == 1 else None
        if self._held:
            await self._run(self._held, event.x)

    async def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._held and self._held.drags and event.button:
            await self._run(self._held, event.x)

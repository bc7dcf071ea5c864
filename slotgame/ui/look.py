"""How inks and glyphs reach this terminal: the theme, the number of colours, and ASCII."""

from functools import cache

from rich.color import Color as RichColor
from rich.console import COLOR_SYSTEMS
from rich.segment import Segment
from rich.style import Style
from textual.app import App
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from slotgame.text.width import cells
from slotgame.ui import terminal
from slotgame.ui.drawing.ascii import ascii_cells
from slotgame.ui.drawing.changes import Pen
from slotgame.ui.drawing.palette import palette_for

_BOLD, _NOT_BOLD = "1", "22"


class AsciiFilter(LineFilter):
    """Draws Textual's own widgets in ASCII. While the app has this filter, pages do the same."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        encoding = terminal.encoding()
        return [
            Segment(text if text.isascii() else "".join(ascii_cells(cells(text), encoding)), style)
            for text, style, _ in segments
        ]


class Look:
    """Turns an ink and a paper into a style. Filters such as NO_COLOR's run once for each pair."""

    def __init__(self, theme: str, colours: str, filters: tuple[LineFilter, ...]) -> None:
        self.in_ascii = any(isinstance(each, AsciiFilter) for each in filters)
        self._palette, self._filters = palette_for(theme, colours), filters
        self._colours = COLOR_SYSTEMS[colours]
        self.style, self.pen = cache(self._style), cache(self._pen)

    def _style(self, ink: str, paper: str) -> Style:
        palette = self._palette
        plain = Style(color=palette[ink.rstrip("!")], bgcolor=palette[paper], bold="!" in ink)
        segments = [Segment(" ", plain)]
        for line_filter in self._filters:
            segments = line_filter.apply(segments, Color.parse(palette["night"]))
        return segments[0].style or plain

    def _pen(self, ink: str, paper: str) -> Pen:
        def code(colour: RichColor | None, foreground: bool) -> str:
            shown = (colour or RichColor.default()).downgrade(self._colours)
            return ";".join(shown.get_ansi_codes(foreground))

        style = self.style(ink, paper)
        weight = _BOLD if style.bold else _NOT_BOLD
        return Pen(code(style.color, True), code(style.bgcolor, False), weight)


_shared_look = cache(Look)


def _colours(app: App[None]) -> str:
    return app.console.color_system or "standard"


def look_of(app: App[None]) -> Look:
    """Return the app's look. It is the same object until something about it changes."""
    return _shared_look(app.theme, _colours(app), tuple(app.get_line_filters()))


def dialog_theme(app: App[None], name: str) -> Theme:
    palette = palette_for(name, _colours(app))
    return Theme(
        name,
        primary=palette["gold"],
        secondary=palette["rival"],
        error=palette["bad"],
        success=palette["good"],
        foreground=palette["text"],
        background=palette["night"],
        surface=palette["line" if name == "dark" else "white"],
        panel=palette["panel"],
        dark=name == "dark",
    )

"""One of a few options, on one row. It opens in a fraction of the time of Textual's Select."""

from typing import ClassVar

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget

from slotgame.text.formatting import plain


class Choice(Widget, can_focus=True):
    DEFAULT_CSS = """
    Choice { width: 1fr; height: 1; background: $surface; text-wrap: nowrap; }
    Choice:focus { background: $primary; color: $background; text-style: bold; }
    """
    BINDINGS: ClassVar = [Binding("left,h", "step(-1)"), Binding("right,l,space", "step(1)")]
    value = reactive("")

    class Changed(Message):
        pass

    def __init__(self, name: str, blurbs: dict[str, str], value: str) -> None:
        super().__init__(id=name)
        self._blurbs, self.value = blurbs, value

    def render(self) -> Content:
        text = Content(plain(f"‹ {self.value}: {self._blurbs[self.value]}"))
        return text.truncate(self.size.width - 1, ellipsis=True, pad=True) + "›"

    def action_step(self, by: int) -> None:
        names = list(self._blurbs)
        self.value = names[(names.index(self.value) + by) % len(names)]
        self.post_message(self.Changed())

    def on_click(self, event: events.Click) -> None:
        self.action_step(-1 if event.x < 2 else 1)

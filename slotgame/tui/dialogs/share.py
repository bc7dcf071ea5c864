"""Copies a few lines, and shows them too, since some terminals cannot copy."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Static

from slotgame.text.formatting import plain
from slotgame.tui.dialogs.dialog import Dialog


class Share(Dialog[None]):
    heading = "Copied, if your terminal allows it"
    hint = "or select with shift and the mouse   esc: close"
    BINDINGS: ClassVar = [
        Binding("enter,s", "dismiss"),
        Binding("ctrl+c", "copy"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, lines: list[str]) -> None:
        super().__init__()
        self._text = "\n".join(map(plain, lines))

    def fields(self) -> ComposeResult:
        yield Static(self._text, markup=False)

    def on_mount(self) -> None:
        self.action_copy()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.get_selected_text() or self._text)

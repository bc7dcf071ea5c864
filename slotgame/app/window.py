"""The app's side of the terminal: its keys, its theme, its way of drawing, and quitting."""

import sys
from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.actions import SkipAction
from textual.binding import Binding
from textual.filter import LineFilter

from slotgame.app import keyboard
from slotgame.app.driver import quit_when_told
from slotgame.storage.folder import recall, remember
from slotgame.ui import terminal
from slotgame.ui.canvas_view import CanvasView
from slotgame.ui.drawing.palette import PALETTES
from slotgame.ui.look import AsciiFilter, dialog_theme
from slotgame.ui.page import Page, tell
from slotgame.ui.shell import Shell
lazy from slotgame.app.driver import UnixDriver

_SWITCH_INTERVAL = 0.0002  # seconds: the longest that a key waits for a thread busy in Python
_IN_ASCII = AsciiFilter()


class Window(Shell, inherit_bindings=False):
    TITLE = "slotgame"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar = [
        Binding("ctrl+c", "interrupt", priority=True),
        Binding("ctrl+q", "quit", priority=True),
    ]

    def __init__(self, animated: bool) -> None:
        self.in_ascii = terminal.wants_ascii()
        super().__init__(None if sys.platform == "win32" else UnixDriver)
        if not animated:
            self.animation_level = "none"
        self._pulled_on: Page | None = None  # where the last key worked, if it was one that pulls
        for name in PALETTES:
            self.register_theme(dialog_theme(self, name))
        self.theme = "light" if recall("theme") == "light" else "dark"

    def on_load(self) -> None:
        if not self.is_headless:
            sys.setswitchinterval(_SWITCH_INTERVAL)
            quit_when_told(self.exit)

    async def on_event(self, event: events.Event) -> None:
        """Read each key as a US key before any screen sees it, unless it is text for a field."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            if not keyboard.is_real(event):
                return
            field = self.focused
            if not (field and field.check_consume_key(event.key, event.character)):
                event = keyboard.as_meant(event, self._is_bound)
        await super().on_event(event)

    def _is_bound(self, key: str) -> bool:
        binding = self.screen.active_bindings.get(key)
        return binding is not None and binding.enabled

    def on_key(self, event: events.Key) -> None:
        """Offer a key to the page, just before Textual looks for its binding."""
        page = self.screen
        if not isinstance(page, Page):
            return
        if page.notice:
            page.tell("")
        pulls = event.key in keyboard.PULL_KEYS
        if page.use_any_key(event.key):
            event.prevent_default()
        elif self._is_bound(event.key):
            self._pulled_on = page if pulls else None
        elif not pulls or self._pulled_on in (None, page):  # else it came after the last pull
            page.hint_at(keyboard.spelled(event))

    def action_interrupt(self) -> None:
        """Quit, except from a dialog in which Ctrl+C copies."""
        if hasattr(self.screen, "action_copy"):
            raise SkipAction
        self.exit()

    def action_toggle_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        remember("theme", self.theme)
        self._repaint()

    def action_toggle_ascii(self) -> None:
        if not terminal.lacks_unicode():
            self.in_ascii = not self.in_ascii
            terminal.remember_drawing(self.in_ascii)
            self._repaint()
        else:
            tell(self, f"This terminal needs ASCII: it is set to {terminal.encoding()}.")

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _IN_ASCII] if self.in_ascii else filters

    def _repaint(self) -> None:
        for screen in self.screen_stack:
            for view in screen.query(CanvasView):
                view.repaint()

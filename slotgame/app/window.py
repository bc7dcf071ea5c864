"""The app's side of the terminal: its keys, its theme, its way of drawing, and quitting."""

import asyncio
import os
import signal
import sys
from collections.abc import Sequence
from typing import ClassVar

from textual import events, on
from textual.actions import SkipAction
from textual.binding import Binding
from textual.driver import Driver
from textual.filter import LineFilter
from textual.message import Message
from textual.screen import Screen

from slotgame.app import keyboard
from slotgame.storage.folder import recall, remember
from slotgame.ui import terminal
from slotgame.ui.canvas_view import CanvasView
from slotgame.ui.drawing.palette import PALETTES
from slotgame.ui.keys import QUIT
from slotgame.ui.look import AsciiFilter, dialog_theme
from slotgame.ui.page import Page, tell
from slotgame.ui.shell import Shell
lazy from slotgame.app.driver import UnixDriver, quit_when_told

_SWITCH_INTERVAL = 0.0002  # seconds: the longest that a key waits for a thread busy in Python
_IN_ASCII = AsciiFilter()
_APP_KEYS = {"ctrl+c": "interrupt", "ctrl+q": "quit", "ctrl+z": "suspend_process"}


class Window(Shell, inherit_bindings=False):
    TITLE = "slotgame"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar = [Binding(key, action, priority=True) for key, action in _APP_KEYS.items()]

    def __init__(self, animated: bool) -> None:
        self.in_ascii = terminal.wants_ascii()
        super().__init__(None if sys.platform == "win32" else UnixDriver)
        if not animated:
            self.animation_level = "none"
        self._pulled_on: Page | None = None  # where the last key worked, if it was one that pulls
        self._listening: Screen[object] | None = None  # the last screen that was ready for input
        self._turned_at = 0.0  # when input last brought another screen to the top
        for name in PALETTES:
            self.register_theme(dialog_theme(self, name))
        self.theme = "light" if recall("theme") == "light" else "dark"

    def on_load(self) -> None:
        if not self.is_headless:
            sys.setswitchinterval(_SWITCH_INTERVAL)
            if sys.platform != "win32":  # which ends the process when its console closes
                quit_when_told(self.exit)

    async def on_event(self, event: events.Event) -> None:
        """Carry out each key and click in full, on the screen that is then on top, before the next.

        Textual would pass them to the queues of the screen and its widgets, where they overtake
        each other and outlast the screen.
        """
        is_mouse = isinstance(event, events.MouseEvent) and not event.is_forwarded
        if not (is_mouse or isinstance(event, events.Key)) or not self.screen_stack:
            await super().on_event(event)
            return
        screen = await self._ready_screen()
        if self.return_code is not None or (is_mouse and event.time < self._turned_at):
            return  # the app is closing, or the mouse was aimed at a screen that has since gone
        if self.store.is_behind and not isinstance(event, events.MouseMove):
            self.store.save()  # files that have gone are back before a key can look for them
            if isinstance(screen, Page):
                screen.redraw()
        if isinstance(event, events.Key):
            await self._hear_key(event)
        elif isinstance(event, events.MouseEvent) and isinstance(screen, Page):
            await screen.hear_mouse(event)
        else:
            await super().on_event(event)
        if self.screen is not screen:
            self._turned_at = Message().time

    async def _ready_screen(self) -> Screen[object]:
        """Wait until the screen on top has been mounted, and has heard that it is on top."""
        while self.screen is not self._listening and self.return_code is None:
            if self.screen.is_mounted and not self.screen.message_queue_size:
                self._listening = self.screen
            await asyncio.sleep(0)
        return self.screen

    async def _hear_key(self, event: events.Key) -> None:
        """Read a key as a US key, unless it is text for a field."""
        if not keyboard.is_real(event):
            return
        field = self.focused
        if not (
            event.is_forwarded or (field and field.check_consume_key(event.key, event.character))
        ):
            event = keyboard.as_meant(event, self._is_bound)
        page = self.screen
        if not isinstance(page, Page) or event.key in _APP_KEYS:
            await super().on_event(event)
        elif page.fits or event.key == QUIT.key:  # or a pull could be spent unseen
            await self._press(page, event)

    async def _press(self, page: Page, event: events.Key) -> None:
        if page.notice:
            page.tell("")
        if page.use_any_key(event.key):
            return
        pulls, bound = event.key in keyboard.PULL_KEYS, page.active_bindings.get(event.key)
        if bound and bound.enabled:
            self._pulled_on = page if pulls else None
            await self.run_action(bound.binding.action, bound.node)
        elif not pulls or self._pulled_on in (None, page):  # else it came after the last pull
            page.hint_at(keyboard.spelled(event))

    def _is_bound(self, key: str) -> bool:
        binding = self.screen.active_bindings.get(key)
        return binding is not None and binding.enabled

    def action_interrupt(self) -> None:
        """Quit, except from a dialog in which Ctrl+C copies."""
        if hasattr(self.screen, "action_copy"):
            raise SkipAction
        self.exit()

    def action_suspend_process(self) -> None:
        """Stop the whole job, as the terminal would: a launcher such as uv is part of it."""
        if sys.platform != "win32" and not self.is_headless:
            self.store.save()
            os.killpg(os.getpgrp(), signal.SIGTSTP)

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

    @on(Driver.SignalResume)
    def _repaint(self) -> None:
        self.screen.refresh()
        for screen in self.screen_stack:
            for view in screen.query(CanvasView):
                view.repaint()

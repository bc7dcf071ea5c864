"""The app, less its choice of screens: the theme, the stack of pages, and the game in hand."""

import errno
import os
import sys
from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events
from textual.actions import SkipAction
from textual.app import App
from textual.binding import Binding
from textual.filter import LineFilter

from slotgame.render.palette import PALETTES
from slotgame.storage.preferences import recall, remember
from slotgame.storage.store import GameFile
from slotgame.tui import keys, terminal
from slotgame.tui.canvas_view import CanvasView
from slotgame.tui.look import AsciiFilter, dialog_theme
from slotgame.tui.page import Page
from slotgame.tui.reports import Report
from slotgame.tui.signals import quit_when_told
lazy from slotgame.tui.driver import UnixDriver

_SWITCH_INTERVAL = 0.0002  # seconds: the longest that a key waits for a thread busy in Python
_IN_ASCII = AsciiFilter()


class Shell(App[None], inherit_bindings=False):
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
        self.file: GameFile | None = None  # the game in hand
        self.losses: list[str] = []  # a line for each game that was put away unsaved
        self._pulled_on: Page | None = None  # where the last key worked, if it was one that pulls
        for name in PALETTES:
            self.register_theme(dialog_theme(self, name))
        self.theme = "light" if recall("theme") == "light" else "dark"

    def on_load(self) -> None:
        if not self.is_headless:
            sys.setswitchinterval(_SWITCH_INTERVAL)
            quit_when_told(self.exit)

    def on_unmount(self) -> None:
        self._put_away()

    async def on_event(self, event: events.Event) -> None:
        """Read each key as a US key before any screen sees it, unless it is text for a field."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            if not keys.is_real(event):
                return
            field = self.focused
            if not (field and field.check_consume_key(event.key, event.character)):
                event = keys.as_meant(event, self._is_bound)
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
        pulls = event.key in keys.PULL_KEYS
        if page.use_any_key(event.key):
            event.prevent_default()
        elif self._is_bound(event.key):
            self._pulled_on = page if pulls else None
        elif not pulls or self._pulled_on in (None, page):  # else it came after the last pull
            page.hint_at(keys.spelled(event))

    def action_interrupt(self) -> None:
        """Quit, except from a dialog in which Ctrl+C copies."""
        if hasattr(self.screen, "action_copy"):
            raise SkipAction
        self.exit()

    def follow(self, report: Report) -> None:
        """Do what usually follows a report."""
        raise NotImplementedError

    def open(self, page: Page, listener: Callable[[Report], None] | None = None) -> None:
        """Show a page over the others. Its reports go to `listener`, by default to `follow`."""
        page.report = listener or self.follow
        self.push_screen(page)

    def close_pages(self, down_to: Page | None = None) -> None:
        """Close every page, or all those that lie over the page `down_to`."""
        while len(self.screen_stack) > 1 and self.screen is not down_to:  # the lowest is Textual's
            self.pop_screen()

    def take_in_hand(self, file: GameFile) -> None:
        """Put the game in hand away for this one. An unfinished one stays in the history."""
        if file is self.file:
            return
        if self.file:
            self.file.game.set_aside = not self.file.game.you.finished
        self._put_away()
        self.file = file
        file.game.player = file.game.player or recall("name")

    def save(self) -> str:
        """Save the game in hand. Return why that failed, or an empty string."""
        try:
            if self.file:
                self.file.save()
        except FileExistsError:  # as Windows says of a file where the folder should be
            return os.strerror(errno.ENOTDIR)
        except OSError as error:
            return error.strerror or str(error)
        return ""

    def _put_away(self) -> None:
        if self.file:
            if cause := self.save():
                game = self.file.game
                self.losses.append(
                    f"your game ({game.deal}) could not be saved at pull {game.you.made:,}: {cause}"
                )
            self.file.close()

    def action_toggle_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        remember("theme", self.theme)
        self._repaint()

    def action_toggle_ascii(self) -> None:
        if not terminal.lacks_unicode():
            self.in_ascii = not self.in_ascii
            terminal.remember_drawing(self.in_ascii)
            self._repaint()
        elif isinstance(self.screen, Page):
            self.screen.tell(f"This terminal needs ASCII: it is set to {terminal.encoding()}.")

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _IN_ASCII] if self.in_ascii else filters

    def _repaint(self) -> None:
        for screen in self.screen_stack:
            for view in screen.query(CanvasView):
                view.repaint()

"""The app: its themes, the game in hand, and the way from screen to screen."""

from __future__ import annotations

import asyncio
import signal
import sys
from typing import ClassVar

from textual.app import App
from textual.binding import Binding
from textual.theme import Theme

from slotgame.game.game import Game
from slotgame.render.palette import PALETTES
from slotgame.storage.store import GameFile, recall, remember
from slotgame.tui.canvas_view import CanvasView
from slotgame.tui.page import Page


def _theme(name: str) -> Theme:
    palette = PALETTES[name]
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


class SlotApp(App[None], inherit_bindings=False):
    TITLE = "slotgame"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]

    def __init__(self, first: GameFile | Page, animated: bool = True) -> None:
        super().__init__()
        self._first, self.animated = first, animated
        self.file: GameFile | None = None  # the game in hand
        for name in PALETTES:
            self.register_theme(_theme(name))
        self.theme = "light" if recall("theme") == "light" else "dark"

    def on_mount(self) -> None:
        if not self.is_headless:
            sys.setswitchinterval(0.0002)  # so that a key never waits long for a busy agent
            if sys.platform != "win32":
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        if isinstance(self._first, Page):
            self.push_screen(self._first)
        else:
            self.play(self._first)

    def on_unmount(self) -> None:
        self._put_away()

    def _put_away(self) -> None:
        if self.file:
            self.save()
            self.file.close()

    def save(self) -> str:
        """Returns why the game in hand could not be saved, if it could not."""
        try:
            if self.file:
                self.file.save()
        except OSError as error:
            return error.strerror or str(error)
        return ""

    def play(self, game: Game | GameFile, notice: str = "") -> None:
        """Leave every screen for this game. An unfinished one stays in the history."""
        from slotgame.tui.screens.play import PlayScreen

        if self.file:
            self.file.game.set_aside = not self.file.game.you.finished
        self._put_away()
        self.file = game if isinstance(game, GameFile) else GameFile(game)
        self.file.game.player = self.file.game.player or recall("name")
        self.return_to(0)
        screen = PlayScreen(self.file.game)
        screen.notice = notice
        self.push_screen(screen)

    def return_to(self, depth: int) -> None:
        while len(self.screen_stack) > depth + 1:
            self.pop_screen()

    def action_toggle_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        remember("theme", self.theme)
        for screen in self.screen_stack:
            for board in screen.query(CanvasView):
                board.repaint()

    def action_history(self) -> None:
        from slotgame.tui.screens.history import HistoryScreen

        self.push_screen(HistoryScreen())

    def action_new_game(self) -> None:
        from slotgame.tui.dialogs.new_game import NewGame

        if self.file:
            self.push_screen(
                NewGame(self.file.game), lambda game: self.play(game) if game else None
            )

    def action_watch(self) -> None:
        """On other machines: these would give the game in hand away."""
        from slotgame.tui.screens.watch import WatchScreen

        if self.file:
            game = self.file.game
            self.push_screen(WatchScreen(game.deal.again(), [game.advisor], game.variance))

"""Asks whose game this is."""

from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label

from slotgame.features.classroom.store import hand_in
from slotgame.game.game import Game
from slotgame.storage.folder import recall, remember
from slotgame.text.formatting import plain
from slotgame.text.parsing import read_player
from slotgame.ui.dialog import Dialog
from slotgame.ui.page import tell
from slotgame.ui.shell import Shell


class HandIn(Dialog[str]):
    heading = "Save a file to hand in, in the current folder"
    hint = "enter: save   esc: cancel"

    def __init__(self, player: str) -> None:
        super().__init__()
        self._player = plain(player)

    def fields(self) -> ComposeResult:
        yield Horizontal(Label("your name"), Input(self._player, compact=True))

    def answer(self) -> str:
        return read_player(self.query_one(Input).value)


def ask_to_hand_in(app: Shell, game: Game) -> None:
    def save(name: str | None) -> None:
        if not name:
            return
        game.player = name
        remember("name", name)
        app.store.save()
        try:
            tell(app, f"Saved as {hand_in(game, Path())}, in the current folder.")
        except OSError as error:
            tell(app, f"Not saved in the current folder: {error.strerror}.")

    app.push_screen(HandIn(game.player or recall("name")), save)

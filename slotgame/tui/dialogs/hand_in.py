"""Asks whose game this is."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label

from slotgame.storage.hand_in import read_player
from slotgame.text.formatting import plain
from slotgame.tui.dialogs.dialog import Dialog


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

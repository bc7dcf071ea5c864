"""Opens the game of Go that was chosen in the history."""

from pathlib import Path

from slotgame.bandit.deal import random_seed
from slotgame.features.go.screen import GoScreen
from slotgame.features.go.store import GoFile
from slotgame.ui.shell import Shell


def resume_go(app: Shell, path: Path) -> None:
    """Go on with this game, or raise InputError."""
    if app.store.file_at(path, in_use=True):
        app.return_to(GoScreen)
        return
    file = GoFile(random_seed(), path)
    if app.return_to(GoScreen):  # only one is open at a time
        app.pop_screen()
    app.push_screen(GoScreen(file))

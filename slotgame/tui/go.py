"""Opens the game of Go."""

from slotgame.bandit.deal import random_seed
from slotgame.storage.go import GoFile
from slotgame.text.go import unreadable
from slotgame.tui.screens.go import GoScreen
from slotgame.tui.shell import Shell


def play_go(app: Shell) -> None:
    """Go on with the unfinished game, or start one."""
    for page in app.screen_stack:
        if isinstance(page, GoScreen):
            app.close_pages(down_to=page)
            return

    def note_loss(cause: str) -> None:
        if cause:
            app.losses.append(f"your game of Go could not be saved: {cause}")

    file = GoFile(random_seed())
    screen = GoScreen(file, note_loss)
    screen.notice = " ".join(unreadable(path, cause) for path, cause in file.unreadable)
    app.open(screen)

"""The app: the way into a game and on to its review, the menu and help."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from textual.screen import Screen

from slotgame.app.features import OFFERS
from slotgame.app.window import Window
from slotgame.bandit.deal import PLAY
from slotgame.game import codes
from slotgame.game.game import Game
from slotgame.storage.folder import ROUND_NAME
from slotgame.storage.game_file import GameFile, resume_latest
from slotgame.text.deals import read_deal
from slotgame.ui.page import Page
from slotgame.ui.shell import Start
lazy from slotgame.app.help import HelpScreen
lazy from slotgame.app.menu import MenuScreen
lazy from slotgame.app.new_game import NewGame
lazy from slotgame.game.review import prepare
lazy from slotgame.play.review import ReviewScreen
lazy from slotgame.play.screen import PlayScreen

_WARM_UP_AFTER = 0.1  # seconds, so that it does not slow the first frame


def _warm_up(game: Game) -> Iterator[None]:
    """Load and work out what the first save and the review would otherwise wait for."""
    for module in "filelock", "slotgame.play.review":
        import_module(module)
        yield
    prepare(game.you)


class SlotApp(Window):
    offers = OFFERS

    def __init__(self, first: Start, animated: bool) -> None:
        super().__init__(animated)
        self._first = first

    def on_mount(self) -> None:
        if isinstance(self._first, GameFile):
            self.play(self._first, "" if self._first.game.you.made else self.ask("welcome") or "")
        elif isinstance(self._first, Screen):
            self.push_screen(self._first)
        else:
            self._first(self)

    def play(self, file: GameFile, notice: str = "") -> None:
        def review() -> None:
            self.pop_screen()
            self.push_screen(ReviewScreen(file.game))

        if file.path and ROUND_NAME.fullmatch(file.path.name) and self.ask("resume_round", file):
            return
        self.take_in_hand(file)
        self.close_pages()
        screen = PlayScreen(file.game, review)
        screen.notice = notice
        self.push_screen(screen)
        screen.set_timer(_WARM_UP_AFTER, lambda: screen.start_job(_warm_up(file.game)))

    def resume(self, path: str) -> None:
        if self.file and self.file.path == Path(path):
            self._return_to(self.file)
        else:
            self.play(GameFile.resume(path))

    def _return_to(self, file: GameFile) -> None:
        """Go back to the game in hand: to its own screen, if that is still open."""
        for page in self.screen_stack:
            if isinstance(page, PlayScreen) and page.game is file.game:
                self.close_pages(down_to=page)
                return
        self.play(file)

    def action_help(self) -> None:
        if isinstance(page := self.screen, Page):
            keys = [key for key in page.working_keys() if key.tooltip]
            self.push_screen(HelpScreen(page.guide, keys))

    def action_menu(self) -> None:
        if not self.return_to(MenuScreen):
            self.push_screen(MenuScreen())

    def action_quick_game(self) -> None:
        shown = self.last_game.advisor_shown
        self.play(GameFile(Game.new(read_deal(PLAY), advisor_shown=shown)))

    def action_daily(self) -> None:
        """Play the daily game, or go on with it."""
        daily = deal, allowed = codes.daily()
        if self.file and self.file.game.deal == deal and not self.file.game.you.finished:
            self._return_to(self.file)
        else:
            self.play(resume_latest(daily) or GameFile(Game.new(deal, advisor_allowed=allowed)))

    def action_custom_game(self) -> None:
        def play_if_chosen(game: Game | None) -> None:
            if game:
                self.play(GameFile(game))

        self.push_screen(NewGame(self.last_game), play_if_chosen)

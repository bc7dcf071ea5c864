"""What a page may ask of the app: to save, to change pages, and what the features offer."""

from collections.abc import Callable, Mapping
from typing import Any

from textual.app import App
from textual.driver import Driver
from textual.screen import Screen

from slotgame.bandit.deal import PLAY
from slotgame.game.game import Game
from slotgame.storage.folder import recall
from slotgame.storage.game_file import GameFile
from slotgame.storage.store import STORE
from slotgame.text.deals import read_deal

type Start = GameFile | Screen[None] | Callable[[Shell], None]  # what the app opens with


class Shell(App[None], inherit_bindings=False):
    offers: Mapping[str, Callable[..., Any]]  # of all the features, by name

    def __init__(self, driver: type[Driver] | None) -> None:
        super().__init__(driver)
        self.store = STORE
        self.file: GameFile | None = None  # the game in hand
        self.losses: list[str] = []  # at the end, a line for each file that could not be saved

    def on_unmount(self) -> None:
        self.losses = self.store.close()

    def ask(self, offer: str, *given: object) -> Any:
        """Call what a feature offers under this name. If none does, nothing happens."""
        return self.offers[offer](self, *given) if offer in self.offers else None

    def action_ask(self, offer: str, *given: object) -> None:
        self.ask(offer, *given)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "ask" or parameters[0] in self.offers

    def play(self, file: GameFile, notice: str = "") -> None:
        """Leave every page for this game."""
        raise NotImplementedError

    def action_menu(self) -> None:
        raise NotImplementedError

    def resume(self, path: str) -> None:
        """Go on with an unfinished saved game, or raise InputError."""
        raise NotImplementedError

    @property
    def last_game(self) -> Game:
        """The game whose hall, size and rival a new one starts from."""
        return self.file.game if self.file else Game.new(read_deal(PLAY))

    def take_in_hand(self, file: GameFile) -> None:
        """Put the game in hand away for this one. An unfinished one stays in the history."""
        if self.file and self.file is not file:
            self.file.game.set_aside |= not self.file.game.you.finished
            self.store.put_away(self.file)
        self.file = file
        file.game.player = file.game.player or recall("name")
        self.store.keep(file)
        self.store.save()

    def close_pages(self, down_to: Screen[None] | None = None) -> None:
        """Close every page, or all those that lie over the page `down_to`."""
        while len(self.screen_stack) > 1 and self.screen is not down_to:  # the lowest is Textual's
            self.pop_screen()

    def return_to[T: Screen[None]](self, *kinds: type[T]) -> T | None:
        """If a page of one of these kinds is open, close those over it, and return it."""
        page = next((page for page in self.screen_stack if isinstance(page, kinds)), None)
        if page:
            self.close_pages(down_to=page)
        return page

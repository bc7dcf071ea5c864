"""The way from screen to screen. Each is imported when first opened, to keep start-up quick."""

from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from slotgame.bandit.deal import PLAY
from slotgame.errors import InputError
from slotgame.game import codes
from slotgame.game.game import Game
from slotgame.storage.loading import load
from slotgame.storage.matches import match_of
from slotgame.storage.store import GameFile, resume_latest
from slotgame.storage.tour import is_newcomer
from slotgame.text.deals import read_deal
from slotgame.tui import reports
from slotgame.tui.page import Page
from slotgame.tui.shell import Shell
from slotgame.tui.tour_reports import ChapterAsked
lazy from slotgame.game.review import prepare
lazy from slotgame.tui.dialogs.new_game import NewGame
lazy from slotgame.tui.go import play_go
lazy from slotgame.tui.match import open_match, resume_in_match
lazy from slotgame.tui.puzzles import from_review, practise
lazy from slotgame.tui.screens.help import HelpScreen
lazy from slotgame.tui.screens.history import HistoryScreen
lazy from slotgame.tui.screens.maths import MathsScreen
lazy from slotgame.tui.screens.menu import MenuScreen
lazy from slotgame.tui.screens.play import PlayScreen
lazy from slotgame.tui.screens.replay import ReplayScreen
lazy from slotgame.tui.screens.result import ResultScreen
lazy from slotgame.tui.screens.watch import WatchScreen
lazy from slotgame.tui.tour import take_tour, visit_chapter

_WARM_UP_AFTER = 0.1  # seconds, so that it does not slow the first frame
_TOUR_OFFER = "New here? Just play, or press n and then t for a ten-minute tour."

# What the app opens with: a game, a page, or a function that opens pages and follows them up.
type Start = GameFile | Page | Callable[[Shell], None]


def _warm_up(game: Game) -> Iterator[None]:
    """Load and work out what the first save and the review would otherwise wait for."""
    for module in "filelock", "slotgame.tui.screens.result":
        import_module(module)
        yield
    prepare(game.you)


class SlotApp(Shell):
    def __init__(self, first: Start, animated: bool = True) -> None:
        super().__init__(animated)
        self._first = first

    def on_mount(self) -> None:
        if isinstance(self._first, Page):
            self.open(self._first)
        elif isinstance(self._first, GameFile):
            offers_tour = not self._first.game.you.made and is_newcomer()
            self.play(self._first, _TOUR_OFFER if offers_tour else "")
        else:
            self._first(self)

    def follow(self, report: reports.Report) -> None:
        match report:
            case reports.HelpAsked(guide, keys):
                self.open(HelpScreen(guide, keys))
            case reports.MathsAsked(advice, machine):
                self.open(MathsScreen(advice, machine))
            case reports.GameEnded(game):
                self.pop_screen()
                self._review(game)
            case reports.ReviewAsked(game):
                self._review(game)
            case reports.ReplayAsked(game, at, grades):
                self.open(ReplayScreen(game, at=at, grades=grades, offers_review=False))
            case reports.PuzzlesAsked(grades):
                from_review(self, grades)
            case ChapterAsked(chapter):
                visit_chapter(self, chapter)
            case reports.GameChosen(game, notice):
                self.play(GameFile(game), notice)
            case reports.GameSigned():
                self.save()
            case reports.FileChosen(path):
                self._open_file(path)

    def play(self, file: GameFile, notice: str = "") -> None:
        """Leave every screen for this game."""
        if match_of(file.path) and resume_in_match(self, file):
            return
        self.take_in_hand(file)
        self.close_pages()
        screen = PlayScreen(file.game, self.save)
        screen.notice = notice
        self.open(screen)
        screen.set_timer(_WARM_UP_AFTER, lambda: screen.start_job(_warm_up(file.game)))

    def _review(self, game: Game) -> None:
        in_hand = self.file is not None and self.file.game is game
        self.open(ResultScreen(game, self.save() if in_hand else ""))

    def _open_file(self, path: str) -> None:
        """Replay a finished game, or resume an unfinished one."""
        try:
            game = load(path)
            if game.you.finished:
                self.open(ReplayScreen(game))
            elif self.file and self.file.path == Path(path):
                self._return_to(self.file)
            else:
                self.play(GameFile.resume(path))
        except InputError as error:
            if isinstance(self.screen, Page):
                self.screen.tell(str(error).replace(path, Path(path).name))

    def _return_to(self, file: GameFile) -> None:
        """Go back to the game in hand: to its own screen, if that is still open."""
        for page in self.screen_stack:
            if isinstance(page, PlayScreen) and page.game is file.game:
                self.close_pages(down_to=page)
                return
        self.play(file)

    @property
    def _last_game(self) -> Game:
        """The game whose settings a new one starts from."""
        return self.file.game if self.file else Game.new(read_deal(PLAY))

    def action_menu(self) -> None:
        self.open(MenuScreen())

    def action_quick_game(self) -> None:
        shown = self._last_game.advisor_shown
        self.play(GameFile(Game.new(read_deal(PLAY), advisor_shown=shown)))

    def action_daily(self) -> None:
        """Play today's hall, or go on with it."""
        deal, allowed = codes.daily()
        if self.file and self.file.game.deal == deal and not self.file.game.you.finished:
            self._return_to(self.file)
        else:
            self.play(resume_latest(deal) or GameFile(Game.new(deal, advisor_allowed=allowed)))

    def action_match(self) -> None:
        open_match(self)

    def action_tour(self) -> None:
        take_tour(self)

    def action_go(self) -> None:
        play_go(self)

    def action_puzzles(self) -> None:
        practise(self)

    def action_custom_game(self) -> None:
        def play_if_chosen(game: Game | None) -> None:
            if game:
                self.play(GameFile(game))

        self.push_screen(NewGame(self._last_game), play_if_chosen)

    def action_history(self) -> None:
        self.open(HistoryScreen())

    def action_watch(self) -> None:
        """Watch an agent on other machines, since these would give the game in hand away."""
        game = self._last_game
        self.open(WatchScreen(game.deal.again(), [game.advisor], game.variance))

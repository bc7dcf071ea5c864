"""The way from screen to screen. Each is imported when first opened, to keep start-up quick."""

from __future__ import annotations

from pathlib import Path

from slotgame.errors import InputError
from slotgame.game.game import Game
from slotgame.storage.loading import load
from slotgame.storage.store import GameFile
from slotgame.tui import reports
from slotgame.tui.page import Page
from slotgame.tui.shell import Shell


class SlotApp(Shell):
    def __init__(self, first: GameFile | Page, animated: bool = True) -> None:
        super().__init__(animated)
        self._first = first

    def on_mount(self) -> None:
        if isinstance(self._first, Page):
            self.open(self._first)
        else:
            self.play(self._first)

    def follow(self, report: reports.Report) -> None:
        match report:
            case reports.HelpAsked(guide, keys):
                from slotgame.tui.screens.help import HelpScreen

                self.open(HelpScreen(guide, keys))
            case reports.MathsAsked(advice, machine):
                from slotgame.tui.screens.maths import MathsScreen

                self.open(MathsScreen(advice, machine))
            case reports.GameEnded(game):
                self.pop_screen()
                self._review(game)
            case reports.ReviewAsked(game):
                self._review(game)
            case reports.ReplayAsked(game):
                self._replay(game, from_review=True)
            case reports.GameChosen(game, notice):
                self.play(GameFile(game), notice)
            case reports.GameSigned():
                self.save()
            case reports.FileChosen(path):
                self._open_file(path)

    def play(self, file: GameFile, notice: str = "") -> None:
        """Leave every screen for this game."""
        from slotgame.tui.screens.play import PlayScreen

        self.take_in_hand(file)
        self.close_pages()
        screen = PlayScreen(file.game, self.save)
        screen.notice = notice
        self.open(screen)

    def _review(self, game: Game) -> None:
        from slotgame.tui.screens.result import ResultScreen

        in_hand = self.file is not None and self.file.game is game
        self.open(ResultScreen(game, in_hand, self.save() if in_hand else ""))

    def _replay(self, game: Game, from_review: bool) -> None:
        from slotgame.tui.screens.replay import ReplayScreen

        self.open(ReplayScreen(game, offers_review=not from_review))

    def _open_file(self, path: str) -> None:
        """Replay a finished game, or resume an unfinished one."""
        try:
            game = load(path)
            if game.you.finished:
                self._replay(game, from_review=False)
            elif self.file and self.file.path == Path(path):
                self.close_pages(keep=1)
            else:
                self.play(GameFile.resume(path))
        except InputError as error:
            if isinstance(self.screen, Page):
                self.screen.tell(str(error).replace(path, Path(path).name))

    def action_history(self) -> None:
        from slotgame.tui.screens.history import HistoryScreen

        self.open(HistoryScreen())

    def action_new_game(self) -> None:
        from slotgame.tui.dialogs.new_game import NewGame

        def play_if_chosen(game: Game | None) -> None:
            if game:
                self.play(GameFile(game))

        if self.file:
            self.push_screen(NewGame(self.file.game), play_if_chosen)

    def action_watch(self) -> None:
        """Watch an agent on other machines, since these would give the game in hand away."""
        from slotgame.tui.screens.watch import WatchScreen

        if self.file:
            game = self.file.game
            self.open(WatchScreen(game.deal.again(), [game.advisor], game.variance))

"""The way through a match: the rivals, then each hall and its break, then the result."""

from collections.abc import Callable
from pathlib import Path

from slotgame.bandit.agents import AGENTS, Agent
from slotgame.bandit.deal import random_seed
from slotgame.errors import InputError
from slotgame.game.game import Game
from slotgame.game.match import LADDER, ROUNDS, Match, rungs_open
from slotgame.render.canvas import Box, Canvas
from slotgame.storage.matches import MatchFile, match_of, rivals_beaten, unfinished_match
from slotgame.storage.store import GameFile
from slotgame.text.match import not_loaded
from slotgame.tui.match_reports import NewMatchAsked, NextHallAsked, PageClosed, RivalChosen
from slotgame.tui.page import Page
from slotgame.tui.parts.marquee import draw_game_marquee
from slotgame.tui.parts.scoreboard import standing_forms
from slotgame.tui.reports import GameEnded, Report, ReviewAsked
from slotgame.tui.screens.between_halls import BetweenHallsScreen
from slotgame.tui.screens.match_result import MatchResultScreen
from slotgame.tui.screens.play import PlayScreen
from slotgame.tui.screens.result import ResultScreen
from slotgame.tui.screens.rivals import RivalsScreen
from slotgame.tui.shell import Shell


def open_match(app: Shell, rival: Agent | None = None, seed: int | None = None) -> None:
    """Go on with the unfinished match, or offer a new one. A `rival` or `seed` must be its own."""
    for page in app.screen_stack:
        if isinstance(page, HallScreen | BetweenHallsScreen):
            app.close_pages(down_to=page)
            return
    problem = ""
    if path := unfinished_match(rival.name if rival else None, seed):
        problem = _resume(app, path, rival)
        if not problem:
            return
    _offer_rivals(app, rival, seed, problem)


def resume_in_match(app: Shell, hall: GameFile) -> bool:
    """If a game is a hall of a match that can go on, open it there, and say that it was."""
    path = match_of(hall.path)
    if path is None:
        return False
    app.take_in_hand(hall)
    return not _resume(app, path)


def _resume(app: Shell, path: Path, loaded: Agent | None = None) -> str:
    """Return why the match cannot be resumed, or an empty string once it has been."""
    try:
        MatchInPlay(app, MatchFile.resume(path, loaded)).resume()
    except InputError as error:
        return f"Your match cannot be resumed: {error}."
    return ""


def _offer_rivals(
    app: Shell,
    rival: Agent | None = None,
    seed: int | None = None,
    notice: str = "",
    suggested: str = "",
) -> None:
    """Offer one `rival`, or else the ladder."""

    def listen(report: Report) -> None:
        if isinstance(report, RivalChosen):
            file = MatchFile.new(
                random_seed() if seed is None else seed, rival or AGENTS[report.name]
            )
            MatchInPlay(app, file).play_hall()
        else:
            app.follow(report)

    beaten = rivals_beaten()
    names, opened = ([rival.name], 1) if rival else (LADDER, rungs_open(beaten))
    page = RivalsScreen(names, opened, beaten, suggested)
    page.notice = notice
    app.open(page, listen)


class HallScreen(PlayScreen):
    """The play screen, under a marquee that says how the match stands."""

    def __init__(self, match: Match, game: Game, save: Callable[[], str]) -> None:
        super().__init__(game, save)
        self._match, self._title = match, f"HALL {len(match.played) + 1}/{len(ROUNDS)}"

    def on_unmount(self) -> None:
        self.report(PageClosed(self))

    def draw_header(self, canvas: Canvas, box: Box, at: int) -> Box:
        standing = standing_forms(self._match, self.game.lead(at) or 0)
        return draw_game_marquee(canvas, box, self._title, self.game, at, standing=standing)


class MatchInPlay:
    """Holds a match's file for as long as one of its pages is open."""

    def __init__(self, app: Shell, file: MatchFile) -> None:
        self._app, self._file, self._match = app, file, file.match
        self._page: Page | None = None

    def resume(self) -> None:
        try:
            if self._match.over or (self._match.played and not self._file.hall_has_begun):
                self._show_standing()
            else:
                self.play_hall()
        except InputError:
            self._file.close()
            raise
        if self._page and self._match.rival is None and not self._match.over:
            self._page.notice = not_loaded(self._match)

    def play_hall(self) -> None:
        app, in_hand = self._app, self._app.file
        if in_hand is None or in_hand.path != self._file.hall_path:
            in_hand = self._file.open_hall(in_hand.game.advisor_shown if in_hand else True)
        game = in_hand.game
        app.take_in_hand(in_hand)
        self._show(HallScreen(self._match, game, lambda: self._save() if game.you.made else ""))

    def _save(self) -> str:
        """Save the match, and then the hall in hand. Return why that failed, if it did."""
        try:
            self._file.save()
        except TimeoutError:
            return "the match is open in another terminal"
        except OSError as error:
            return error.strerror or str(error)
        return self._app.save()

    def _show(self, page: Page) -> None:
        self._page = page
        self._app.close_pages()
        self._app.open(page, self._listen)

    def _show_standing(self) -> None:
        failure, over = self._save(), self._match.over
        page = MatchResultScreen(self._match) if over else BetweenHallsScreen(self._match)
        page.notice = failure and f"This match is not being saved: {failure}."
        self._show(page)
        if over:
            self._file.close()

    def _listen(self, report: Report) -> None:
        match report:
            case GameEnded(game):
                self._match.played.append(game)
                self._show_standing()
            case NextHallAsked():
                self._go_on()
            case ReviewAsked(game):
                self._app.open(ResultScreen(game, offers_more=False))
            case NewMatchAsked():
                self._offer_another()
            case PageClosed(page):
                if page is self._page:
                    self._file.close()
            case _:
                self._app.follow(report)

    def _offer_another(self) -> None:
        """Offer the ladder, or a rematch with a rival who is not open on it."""
        match = self._match
        if match.over and match.rival_name not in LADDER[: rungs_open(rivals_beaten())]:
            _offer_rivals(self._app, match.rival)
        else:
            _offer_rivals(self._app, suggested=match.next_rival or match.rival_name)

    def _go_on(self) -> None:
        try:
            self.play_hall()
        except InputError as error:  # its file was there already, and cannot be opened
            assert self._page
            self._page.tell(f"The next hall cannot be opened: {error}.")

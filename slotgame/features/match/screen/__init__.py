"""The way through a match: the rivals, then each round and its break, then the result."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from slotgame.bandit.agents import AGENTS, Agent
from slotgame.bandit.deal import random_seed
from slotgame.errors import InputError
from slotgame.features.match.rules import RIVALS, ROUNDS, Match
from slotgame.features.match.screen.between_rounds import BetweenRoundsScreen
from slotgame.features.match.screen.result import MatchResultScreen
from slotgame.features.match.screen.rivals import RivalsScreen
from slotgame.features.match.screen.scoreboard import standing_forms
from slotgame.features.match.store import (
    MatchFile,
    match_files,
    match_of,
    rivals_beaten,
    unfinished_match,
)
from slotgame.features.match.words import not_loaded
from slotgame.game.game import Game
from slotgame.play.screen import PlayScreen
from slotgame.storage.game_file import GameFile
from slotgame.text.formatting import plain
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.page import Page, tell
from slotgame.ui.parts.marquee import draw_game_marquee
from slotgame.ui.shell import Shell


def open_match(app: Shell, rival: Agent | None = None, seed: int | None = None) -> None:
    """Go on with the unfinished match, or offer a new one. A `rival` or `seed` must be its own."""
    if app.return_to(RoundScreen, BetweenRoundsScreen):
        return
    problems = [
        f"The match {Path(file.path).name} was left as it is, since {file.about}."
        for file in match_files()
        if not file.resume
    ]
    path = unfinished_match(rival.name if rival else None, seed)
    if problem := path and _resume(app, path, rival):
        problems.insert(0, problem)
    if problem or not path:
        _offer_rivals(app, rival, seed)
    if problems:
        tell(app, plain(" ".join(problems)))


def resume_match(app: Shell, path: Path) -> None:
    """Go on with the match that was chosen in the history."""
    if app.store.file_at(path, in_use=True):
        app.return_to(RoundScreen, BetweenRoundsScreen)
    elif problem := _resume(app, path):
        tell(app, problem)


def resume_in_match(app: Shell, game: GameFile) -> bool:
    """If a game is a round of a match that can go on, open it there, and say that it was."""
    path = match_of(game.path)
    if path is None:
        return False
    app.take_in_hand(game)
    return not _resume(app, path)


def _resume(app: Shell, path: Path, loaded: Agent | None = None) -> str:
    """Return why the match cannot be resumed, or an empty string once it has been."""
    try:
        MatchInPlay(app, MatchFile.resume(path, loaded)).resume()
    except InputError as error:
        return f"Your match cannot be resumed: {error}."
    return ""


def _offer_rivals(app: Shell, rival: Agent | None = None, seed: int | None = None) -> None:
    """Offer one `rival`, or else all of them."""

    def begin(name: str) -> None:
        file = MatchFile.new(random_seed() if seed is None else seed, rival or AGENTS[name])
        MatchInPlay(app, file).play_round()

    names = [rival.name] if rival else RIVALS
    app.push_screen(RivalsScreen(names, rivals_beaten(), begin))


class RoundScreen(PlayScreen):
    """The play screen, under a marquee that says how the match stands."""

    def __init__(self, match: Match, game: Game, when_over: Callable[[], None]) -> None:
        super().__init__(game, when_over)
        self._match, self._title = match, f"ROUND {len(match.played) + 1}/{len(ROUNDS)}"

    def draw_header(self, canvas: Canvas, box: Box, at: int) -> Box:
        standing = standing_forms(self._match, self.game.lead(at) or 0)
        return draw_game_marquee(canvas, box, self._title, self.game, at, standing=standing)


class MatchInPlay:
    """Holds a match's file for as long as one of its pages is open."""

    def __init__(self, app: Shell, file: MatchFile) -> None:
        self._app, self._file, self._match = app, file, file.match
        self._page: Page | None = None
        app.store.keep(file)

    def resume(self) -> None:
        try:
            if self._match.over or (self._match.played and not self._file.round_has_begun):
                self._show_standing()
            else:
                self.play_round()
        except InputError:
            self._app.store.put_away(self._file)
            raise
        if self._page and self._match.rival is None and not self._match.over:
            self._page.notice = not_loaded(self._match)

    def play_round(self) -> None:
        app, in_hand = self._app, self._app.file
        if in_hand is None or in_hand.path != self._file.round_path:
            in_hand = self._file.open_round(in_hand.game.advisor_shown if in_hand else True)
        self._file.round = in_hand
        app.take_in_hand(in_hand)
        self._show(RoundScreen(self._match, in_hand.game, partial(self._end_round, in_hand.game)))

    def _show(self, page: Page) -> None:
        def let_go() -> None:
            if page is self._page:
                self._app.store.put_away(self._file)

        self._page, page.when_closed = page, let_go
        self._app.close_pages()
        self._app.push_screen(page)

    def _end_round(self, game: Game) -> None:
        self._match.played.append(game)
        self._match.repeat |= game.set_aside  # its machines were revealed before it ended
        self._app.store.save()
        self._show_standing()

    def _show_standing(self) -> None:
        if self._match.over:
            self._app.store.put_away(self._file)
            self._show(MatchResultScreen(self._match, self._offer_another))
        else:
            self._show(BetweenRoundsScreen(self._match, self._go_on, self._offer_another))

    def _offer_another(self) -> None:
        """Offer the usual rivals, or a rematch with one who is not among them."""
        match = self._match
        is_rematch = match.over and match.rival_name not in RIVALS
        _offer_rivals(self._app, match.rival if is_rematch else None)

    def _go_on(self) -> None:
        try:
            self.play_round()
        except InputError as error:  # its file was there already, and cannot be opened
            assert self._page
            self._page.tell(f"The next round cannot be opened: {error}.")

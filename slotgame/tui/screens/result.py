"""The end of a game: the true settings, and the review."""

from __future__ import annotations

from pathlib import Path
from typing import ClassVar

from slotgame.game.codes import Challenge
from slotgame.game.game import Game
from slotgame.game.review import Review, work_out
from slotgame.render.canvas import Box, Canvas
from slotgame.render.layout import Width, centred, is_large
from slotgame.storage.history import series
from slotgame.storage.store import hand_in, recall, remember
from slotgame.text.grades import summary
from slotgame.text.verdict import long_run, percentile, share, standing, verdict
from slotgame.tui.jobs import once
from slotgame.tui.page import BACK, HELP, QUIT, THEME, Sheet, key
from slotgame.tui.parts.marquee import draw_marquee
from slotgame.tui.parts.plots import draw_regret
from slotgame.tui.parts.report import draw_ladder, draw_scores, draw_settings, draw_spread
from slotgame.tui.reports import GameChosen, GameSigned, ReplayAsked

_WORKING = "working it out…"


class ResultScreen(Sheet):
    # No key that pulls does anything here, so one that is held down cannot dismiss the result.
    BINDINGS: ClassVar = [
        *Sheet.SCROLL,
        key("p", "again", "play again", "play again, on new machines"),
        key("r", "replay", "replay", "replay, with each pull graded"),
        key("x", "climb", "next rival", "play the next rival up"),
        key("s", "share", "share", "copy a few lines to share"),
        key("e", "hand_in", "hand in", "save a file to hand in"),
        key("n", "app.new_game", "new", "new game, code or daily hall"),
        key("w", "app.watch", tip="watch agents play"),
        key("g", "app.history", "games", "your past games"),
        BACK,
        THEME,
        HELP,
        QUIT,
    ]
    guide = (
        "Your score is your choices plus your luck. Choices are what the machines that you "
        "pulled pay on average; luck is the rest.\n"
        "Regret is the coins that you missed, on average, by not pulling the best machine every "
        "time. Nobody can bring it to 0, since finding the best machine costs pulls.\n"
        "One game is a small sample. Sticking with an early winner often beats ucb, and now and "
        "then loses heavily, for ever. So the review also plays these machines 1,000 times, and "
        "for 10,000 pulls."
    )

    def __init__(self, game: Game, in_hand: bool = True, unsaved: str = "") -> None:
        super().__init__()
        self.game, self.review, self._in_hand = game, Review.of(game), in_hand
        self.margins: list[int] | None = None
        self.notice = unsaved and f"This game is not saved: {unsaved}. Press e to save it here."

    def on_mount(self) -> None:
        if self._in_hand:
            self.start_job(once(lambda: series(self.game)), self._show_margins)
        self.start_job(work_out(self.review), self._show_review)

    def _show_margins(self, margins: list[int]) -> None:
        self.margins = margins
        self.redraw()

    def _show_review(self, review: Review) -> None:
        self.review = review
        if review.failure:
            self.tell(str(review.failure))
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "replay" or action.startswith(("app.new", "app.watch", "app.history")):
            return self._in_hand
        return super().check_action(action, parameters)

    def action_again(self) -> None:
        rival, game = self.game.rival, self.game.again()
        swapped = f"{rival.name} is not loaded, so your rival is {game.rival.name}."
        self.report(GameChosen(game, "" if rival.agent else swapped))

    def action_climb(self) -> None:
        if name := self.review.next_rival:
            self.report(GameChosen(self.game.again(self.game.agents()[name])))

    def action_replay(self) -> None:
        self.report(ReplayAsked(self.game))

    def action_share(self) -> None:
        from slotgame.tui.dialogs.share import Share

        if self.review.grades:
            self.app.push_screen(Share(share(self.game, self.review.grades)))

    def action_hand_in(self) -> None:
        from slotgame.tui.dialogs.hand_in import HandIn

        self.app.push_screen(HandIn(self.game.player or recall("name")), self._hand_in)

    def _hand_in(self, name: str | None) -> None:
        if name:
            self.game.player = name
            remember("name", name)
            self.report(GameSigned(self.game))
            try:
                self.tell(f"Saved as {hand_in(self.game, Path())}, in the current folder.")
            except OSError as error:
                self.tell(f"Not saved in the current folder: {error.strerror}.")

    def write(self, canvas: Canvas, box: Box, screen: Box) -> Box:
        game, review = self.game, self.review
        tall, visible = is_large(screen), screen.height
        box = centred(self._write_top(canvas, box, tall), 130)
        box = canvas.paragraph(box.below(tall), verdict(review), "gold!").below(1)

        narrow = box.width < Width.USUAL
        left, right = (box, box) if narrow else box.split(box.width - (32 if tall else 25), 3)
        left = draw_settings(canvas, left, game, bars=3 * tall).below(1)
        left = draw_scores(canvas, left, review).below(1)
        if review.spread:
            left = canvas.paragraph(left, percentile(review.you, review.spread))
            left = draw_spread(canvas, left, review.spread, review.you.regret, 3 if tall else 1)
        else:
            left = canvas.paragraph(left, _WORKING, "dim").below(3)
        right = draw_ladder(canvas, left.below(1).split(29)[0] if narrow else right, review)
        box = box.below(max(left.y, right.y) - box.y)
        gap = box.y + 7 <= visible

        far = _WORKING if review.long_run is None else long_run(review, review.long_run)
        box = canvas.paragraph(box.below(gap), far).below(gap)
        pulls = f"{summary(review.grades)}." if review.grades else _WORKING
        box = canvas.paragraph(box, f"Your pulls: {pulls}", "dim")
        if self.margins is not None:
            box = canvas.paragraph(box, standing(game.rival.name, self.margins), "rival")
        room = box.below(1).top(visible - box.y - 1)
        draw_regret(canvas, room, [(game.rival, "rival"), (game.you, "gold")], game.deal.pulls)
        return box

    def _write_top(self, canvas: Canvas, box: Box, tall: bool) -> Box:
        game, review = self.game, self.review
        mine, theirs = review.you.coins, review.rival.coins
        title = "YOU WIN" if mine > theirs else "YOU LOSE" if mine < theirs else "A TIE"
        code = Challenge(game.deal, game.advisor_allowed).code
        about = f"code {code}" if code else f"fixed means, seed {game.deal.seed}"
        scores = [("you", review.you.coins, "gold"), (game.rival.name, review.rival.coins, "rival")]
        return draw_marquee(canvas, box, title, about, game.deal.hall, scores, None, tall)

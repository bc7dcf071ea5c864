"""The end of a game: the true settings, and the review."""

from __future__ import annotations

import asyncio
from pathlib import Path
from typing import ClassVar

from slotgame.game.codes import Challenge
from slotgame.game.game import Game
from slotgame.game.review import Review
from slotgame.render.canvas import Box, Canvas
from slotgame.storage.history import series
from slotgame.storage.store import hand_in, recall, remember
from slotgame.text.grades import summary
from slotgame.text.verdict import long_run, percentile, share, standing, verdict
from slotgame.tui.background import SLICE, off_thread
from slotgame.tui.page import BACK, HELP, QUIT, THEME, Sheet, key
from slotgame.tui.parts.marquee import draw_marquee, is_tall
from slotgame.tui.parts.plots import draw_regret
from slotgame.tui.parts.report import draw_ladder, draw_scores, draw_settings, draw_spread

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

    def __init__(self, game: Game, unsaved: str = "") -> None:
        super().__init__()
        self.game, self.review = game, Review(game)
        self.margins: list[int] | None = None
        self._working = asyncio.Lock()
        self.notice = unsaved and f"This game is not saved: {unsaved}. Press e to save it here."

    def on_screen_resume(self) -> None:
        self.call_after_refresh(lambda: self.run_worker(self._work_out()))

    async def _work_out(self) -> None:
        """Only while this screen shows, so that a long review does not slow the replay."""
        review = self.review
        async with self._working:
            if self._in_hand and self.margins is None:
                self.margins = await off_thread(lambda: series(self.game))
            while self.is_active and not review.done:
                parts = review.parts
                await off_thread(lambda: review.work(SLICE))
                if review.parts != parts:
                    self.redraw()
                if review.done and review.failure:
                    self.tell(str(review.failure))

    @property
    def _in_hand(self) -> bool:
        return self.arcade.file is not None and self.arcade.file.game is self.game

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "replay" or action.startswith(("app.new", "app.watch", "app.history")):
            return self._in_hand
        return super().check_action(action, parameters)

    def action_again(self) -> None:
        rival, game = self.game.rival, self.game.again()
        swapped = f"{rival.name} is not loaded, so your rival is {game.rival.name}."
        self.arcade.play(game, "" if rival.agent else swapped)

    def action_climb(self) -> None:
        if name := self.review.next_rival:
            self.arcade.play(self.game.again(self.review.agents[name]))

    def action_replay(self) -> None:
        from slotgame.tui.screens.replay import ReplayScreen

        self.app.push_screen(ReplayScreen(self.game))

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
            self.arcade.save()
            try:
                self.tell(f"Saved as {hand_in(self.game, Path())}, in the current folder.")
            except OSError as error:
                self.tell(f"Not saved in the current folder: {error.strerror}.")

    def write(self, canvas: Canvas, box: Box, visible: int) -> Box:
        game, review = self.game, self.review
        tall = is_tall(box.top(visible + 1))
        box = self._write_top(canvas, box, tall).inset(max((box.width - 130) // 2, 1))
        box = canvas.paragraph(box.below(tall), verdict(review), "gold!").below(1)

        narrow = box.width < 72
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
        mine, theirs = (review.merit(score)[0] for score in (review.you, review.rival))
        title = "YOU WIN" if mine > theirs else "YOU LOSE" if mine < theirs else "A TIE"
        code = Challenge(game.deal, game.advisor_allowed).code
        about = f"code {code}" if code else f"fixed means, seed {game.deal.seed}"
        scores = [("you", review.you.coins, "gold"), (game.rival.name, review.rival.coins, "rival")]
        return draw_marquee(canvas, box, title, about, scores, None, tall)

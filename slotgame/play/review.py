"""The review: who won, who played better, and the costliest moments."""

from functools import partial
from typing import ClassVar

from slotgame.game.codes import Challenge
from slotgame.game.game import Game
from slotgame.game.grades import Mistake
from slotgame.game.pull_log import PullLog
from slotgame.game.review import Review, work_out
from slotgame.play import verdict
from slotgame.play.replay import ReplayScreen
from slotgame.play.review_charts import draw_costs, draw_ladder
from slotgame.storage.game_file import GameFile
from slotgame.storage.past import daily_streak, is_repeat
from slotgame.text.formatting import count
from slotgame.text.prices import name_mistake
from slotgame.text.width import clip
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import Fill, Width, centred, is_large, stack
from slotgame.ui.jobs import once
from slotgame.ui.keys import (
    COMMON_KEYS,
    HISTORY_KEY,
    WATCH_KEY,
    key,
    letter,
)
from slotgame.ui.page import Sheet
from slotgame.ui.parts.marquee import draw_marquee, scores_of
from slotgame.ui.parts.price_bars import draw_price_bars
lazy from slotgame.ui.dialog import Share

_MOMENT_KEYS = "abc"
_WORKING = "Working out the price of every pull…"
_NO_MISTAKE = "Not one mistake: every pull was sound on what you knew."

# In columns.
_WIDEST = 130
_LADDER, _LARGE_LADDER = 22, 28
_BARS = 36
# In rows.
_SNUG = 24  # up to this height the story needs every row
_LEAST_CHART, _LARGE_CHART = 5, 11


class ReviewScreen(Sheet):
    # No key that pulls does anything here, so one that is held down cannot dismiss the result.
    BINDINGS: ClassVar = [
        *Sheet.SCROLL,
        letter("p", "again"),
        letter("r", "replay"),
        letter("z", "own_puzzles"),
        letter("c", "share"),
        letter("e", "hand_in"),
        letter("o", "climb"),
        key("right,l", "choose(1)", tip="explain another one here", shown_as="←→"),
        key("left,h", "choose(-1)"),
        WATCH_KEY,
        HISTORY_KEY,
        *COMMON_KEYS,
    ]
    guide = (
        "A pull is worth what it should pay, plus what it teaches: the coins that knowing more "
        "adds to your later pulls. Its cost is how far that falls short of the best pull. Only "
        "what you knew then counts. Your costs add up to the coins that you gave up.\n"
        "Skill is how many more coins your rival gave up than you. Luck is the rest of the "
        "margin, and over many games it comes to nothing.\n"
        "Regret compares you with someone who knew the best machine all along, so even best "
        "play has some. The ladder has every agent play these machines."
    )

    def __init__(self, game: Game, offers_more: bool = True) -> None:
        """Without `offers_more` no key starts another game, as between the halls of a match."""
        super().__init__()
        self.game, self._offers_more = game, offers_more
        self.review: Review | None = None
        self.repeat: bool | None = None
        self._streak = 0
        self._chosen = 0  # which of the costliest moments a small screen explains

    @property
    def moments(self) -> list[Mistake]:
        return self.review.you.mistakes[: len(_MOMENT_KEYS)] if self.review else []

    def on_mount(self) -> None:
        game = self.game
        self.start_job(work_out(game), self._show_review)
        past = once(lambda: (is_repeat(game), daily_streak() if game.daily else 0))
        self.start_job(past, self._show_past)

    def _show_review(self, review: Review) -> None:
        self.review = review
        self.redraw()

    def _show_past(self, past: tuple[bool, int]) -> None:
        self.repeat, self._streak = past
        self.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in ("again", "climb"):
            return self._offers_more
        if action in ("own_puzzles", "hand_in"):
            return action in self.app.offers
        return super().check_action(action, parameters)

    def action_again(self) -> None:
        rival, game = self.game.rival, self.game.again()
        swapped = f"{rival.name} is not loaded, so your rival is {game.rival.name}."
        self.app.play(GameFile(game), "" if rival.agent else swapped)

    def action_climb(self) -> None:
        if self.review and (name := self.review.next_rival):
            self.app.play(GameFile(self.game.again(self.game.agents()[name])))
        else:
            self.tell("The ladder is still being worked out.")

    def action_replay(self, at: int = 0) -> None:
        grades = self.review.you if self.review else None
        self.app.push_screen(ReplayScreen(self.game, at=at, grades=grades))

    def action_visit(self, moment: int) -> None:
        if moment < len(self.moments):
            self._chosen = moment
            self.action_replay(self.moments[moment].at)

    def action_choose(self, by: int) -> None:
        self._chosen = (self._chosen + by) % max(len(self.moments), 1)
        self.redraw()

    def action_own_puzzles(self) -> None:
        if self.review:
            self.app.ask("own_puzzles", self.review.you)

    def action_hand_in(self) -> None:
        self.app.ask("hand_in", self.game)

    def action_share(self) -> None:
        if self.review and self.repeat is not None:
            self.app.push_screen(Share(verdict.share(self.review, self.repeat)))
        else:
            self.tell(_WORKING)

    def write(self, canvas: Canvas, box: Box, screen: Box) -> Box:
        game, review, large = self.game, self.review, is_large(screen)
        box = centred(self._write_marquee(canvas, box, large), _WIDEST)
        if screen.height > _SNUG:
            box = box.below(1)
        if review is None:
            box = canvas.paragraph(box, f"{verdict.result(game)}.", "gold!")
            return canvas.paragraph(box, _WORKING, "dim")
        box = canvas.paragraph(box, verdict.verdict(review), "gold!")

        wide = screen.width >= Width.USUAL
        ladder_width = _LARGE_LADDER if large else _LADDER
        story, ladder = box.split(box.width - ladder_width - 2) if wide else (box, box)
        ladder_rows = len(game.agents().keys() | {game.rival.name}) + 2
        story = canvas.paragraph(story, verdict.given_up(review))
        if not review.same_pulls:
            story = canvas.paragraph(story, verdict.skill_and_luck(review))
        beside_ladder = max(ladder_rows - (story.y - box.y) - 2, _LEAST_CHART)
        _, chart, story = stack(story, 1, _LARGE_CHART if large else beside_ladder, Fill())
        labels = {moment.at: key for moment, key in zip(self.moments, _MOMENT_KEYS, strict=False)}
        draw_costs(canvas, chart, review.you, labels)
        if wide:
            draw_ladder(canvas, ladder, review)
        box = box.below(max(story.y + 1 - box.y, ladder_rows if wide else 0))

        box = self._write_moments(canvas, box, review, large)
        box = canvas.paragraph(box.below(1) if large else box, verdict.true_settings(game), "dim")
        box = canvas.paragraph(box, verdict.regrets(game), "dim")
        if not wide:
            _, ladder, box = stack(box, 1, ladder_rows, Fill())
            draw_ladder(canvas, ladder.split(_LARGE_LADDER)[0], review)
        return box

    def _write_marquee(self, canvas: Canvas, box: Box, large: bool) -> Box:
        game, end = self.game, self.game.deal.pulls
        code = Challenge(game.deal, game.advisor_allowed).code
        about = f"code {code}" if code else f"fixed means, seed {game.deal.seed}"
        if game.daily:
            streak = f", {count(self._streak, 'day')} in a row" if self._streak > 1 else ""
            about = "daily hall, a repeat" if self.repeat else f"daily hall{streak}"
        scores = scores_of(game, end)
        title = verdict.headline(game.margin)
        return draw_marquee(canvas, box, title, about, game.deal.hall, scores, large=large)

    def _write_moments(self, canvas: Canvas, box: Box, review: Review, large: bool) -> Box:
        """Explain all the costliest moments side by side, or list them and explain the chosen."""
        title = "Your costliest moments, in coins"
        if not self.moments:
            return canvas.paragraph(box, _NO_MISTAKE, "good").below(1)
        if large:
            box, ends = canvas.heading(box, title).below(1), []
            rest, width = box, (box.width + 2) // len(_MOMENT_KEYS) - 2
            for number in range(len(self.moments)):
                column, rest = rest.split(width)
                column = self._write_bars(canvas, self._write_name(canvas, column, number), number)
                ends.append(self._write_why(canvas, column, number).y)
            return box.below(max(ends) - box.y)

        words, bars = box.split(box.width - _BARS - 2) if box.width >= Width.USUAL else (box, None)
        words = canvas.heading(words, title)
        for number in range(len(self.moments)):
            words = self._write_name(canvas, words, number)
        words = self._write_why(canvas, words, self._chosen)
        bars = self._write_bars(canvas, bars or words, self._chosen)
        return box.below(max(words.y, bars.y) - box.y)

    def _write_name(self, canvas: Canvas, box: Box, number: int) -> Box:
        hall, moment = self.game.deal.hall, self.moments[number]
        x = canvas.text(box.x, box.y, f" {_MOMENT_KEYS[number]} ", "black!", "lamp") + 1
        canvas.text(x, box.y, clip(name_mistake(hall, moment), box.right - x), "text!")
        canvas.spots.append(Spot(box.top(1), f"visit({number})"))
        return box.below(1)

    def _write_why(self, canvas: Canvas, box: Box, number: int) -> Box:
        assert self.review
        why = verdict.explain_your_pull(self.game, self.review.you, self.moments[number].at)
        return canvas.paragraph(box, why)

    def _write_bars(self, canvas: Canvas, box: Box, number: int) -> Box:
        assert self.review
        at = self.moments[number].at
        pulled = int(self.game.you.machines[at])
        return draw_price_bars(canvas, box, self.review.you.position(at), pulled)


def replay_first(game: Game, rival: PullLog | None = None) -> ReplayScreen:
    """Return the replay of a game whose review has not been seen, and is a key away."""
    return ReplayScreen(game, rival, review=partial(ReviewScreen, game))

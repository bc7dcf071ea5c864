"""The review: who won, how much was luck, and one pull to learn from. Tab shows the rest."""

from functools import partial
from typing import ClassVar

from slotgame.game.codes import Challenge
from slotgame.game.game import Game
from slotgame.game.pull_log import PullLog
from slotgame.game.review import Review, work_out
from slotgame.play import verdict
from slotgame.play.replay import ReplayScreen
from slotgame.play.review_charts import draw_costs, draw_moving_means, draw_ranking
from slotgame.storage.game_file import GameFile
from slotgame.storage.past import daily_streak, is_repeat
from slotgame.text.formatting import count
from slotgame.text.prices import name_mistake
from slotgame.ui.cabinets.floor import draw_cabinets, fit
from slotgame.ui.cabinets.reveal import revealed_faces
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import centred, is_large
from slotgame.ui.jobs import once
from slotgame.ui.keys import COMMON_KEYS, HISTORY_KEY, WATCH_KEY, key, letter
from slotgame.ui.page import Sheet
from slotgame.ui.parts.marquee import draw_marquee, scores_of
from slotgame.ui.parts.price_bars import draw_price_bars
lazy from slotgame.ui.dialog import Share

_WORKING = "Working out the cost of every pull…"

_NO_COSTS = "This hall has no coach and no grades: machines change."

# In columns.
_WIDEST = 100
_RANKING = 24
_BARS = 60
# In rows.
_LARGE_CHART = 20
_ROOMY = 23  # from which a blank row parts the answers
_CABINETS = 12
_TALLEST_PICTURE = 30

_MISTAKES_LISTED = 3


class ReviewScreen(Sheet):
    # No key that pulls does anything here, so one that is held down cannot dismiss the result.
    BINDINGS: ClassVar = [
        *Sheet.SCROLL,
        letter("p", "again"),
        key("tab", "turn_page", "details", "the details, or the summary"),
        letter("r", "replay"),
        letter("c", "share"),
        letter("z", "own_puzzles"),
        letter("e", "hand_in"),
        letter("o", "next_rival"),
        key(
            "right_square_bracket",
            "replay_lesson",
            tip="replay the pull to learn from",
            shown_as="]",
        ),
        WATCH_KEY,
        HISTORY_KEY,
        *COMMON_KEYS,
    ]
    guide = (
        "A pull is worth what it should pay, plus what it teaches: the coins that knowing more "
        "adds to your later pulls. Its cost is how far that falls short of perfect play, on what "
        "you knew then. These are the coach's figures, and the review adds them up.\n"
        "On skill alone, whoever's pulls cost less would win, by the difference. Luck is the rest "
        "of the lead: payouts, and guesses that came off. Over many games it comes to nothing.\n"
        "greedy often does well in one short game. Now and then it is trapped, and pays dearly.\n"
        "In the lines to share, each mark is the costliest pull in a tenth of the game: ■ for no "
        "cost, then ~, ? and X."
    )

    def __init__(self, game: Game, offers_more: bool = True) -> None:
        """Without `offers_more` no key starts another game, as between the rounds of a match."""
        super().__init__()
        self.game, self._offers_more = game, offers_more
        self.review: Review | None = None
        self.repeat: bool | None = None
        self._streak = 0
        self._shows_details = False
        self._next_rival = ""  # if another has been chosen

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
        if action in ("again", "next_rival"):
            return self._offers_more
        if action in ("own_puzzles", "replay_lesson") and not self.game.deal.hall.has_prices:
            return False
        if action in ("own_puzzles", "hand_in"):
            return action in self.app.offers
        return super().check_action(action, parameters)

    def action_again(self) -> None:
        rival, chosen = self.game.rival, self.game.agents().get(self._next_rival)
        game = self.game.again(chosen)
        swapped = f"{rival.name} is not loaded, so your rival is {game.rival.name}."
        self.app.play(GameFile(game), "" if chosen or rival.agent else swapped)

    def action_next_rival(self) -> None:
        """Offer the agent just above the player in the ranking, and then each other in turn."""
        names = list(self.game.agents())
        if self._next_rival:
            self._next_rival = names[(names.index(self._next_rival) + 1) % len(names)]
        elif self.review:
            self._next_rival = self.review.next_rival or ""
        offer = f"Your next rival: {self._next_rival}. Press p to play, or o for another."
        self.tell(offer if self._next_rival else _WORKING)

    def action_replay(self, at: int = 0) -> None:
        grades = self.review.you if self.review and self.game.deal.hall.has_prices else None
        self.app.push_screen(ReplayScreen(self.game, at=at, grades=grades))

    def action_replay_lesson(self) -> None:
        if self.review and self.review.you.mistakes:
            self.action_replay(self.review.you.mistakes[0].at)

    def action_turn_page(self) -> None:
        self._shows_details, self._scrolled = not self._shows_details, 0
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
        large, gap = is_large(screen), 1 if screen.height >= _ROOMY else 0
        box = centred(self._write_marquee(canvas, box, large), _WIDEST).below(gap)
        if self.review is None:
            box = canvas.heading(box, "Who won?")
            box = canvas.paragraph(box, f"{verdict.result(self.game)}.", "text!")
            return canvas.paragraph(box, _WORKING, "dim")
        if not self.game.deal.hall.has_prices:
            return self._write_moving(canvas, box, self.review, screen)
        if self._shows_details:
            return self._write_details(canvas, box, self.review, large)
        if large:
            cabinets = fit(self.game.deal, box.width, _CABINETS)
            draw_cabinets(canvas, box, cabinets, revealed_faces(self.game.you))
            box = box.below(cabinets.height + 1)
        box = canvas.heading(box, "Who won?")
        box = canvas.paragraph(box, verdict.verdict(self.review), "text!").below(1)
        box = canvas.heading(box, "How much was luck?")
        box = canvas.paragraph(box, verdict.skill_and_luck(self.review)).below(1)
        return self._write_lesson(canvas, box, self.review, gap)

    def _write_moving(self, canvas: Canvas, box: Box, review: Review, screen: Box) -> Box:
        box = canvas.paragraph(box, verdict.verdict(review), "text!")
        box = canvas.paragraph(box, verdict.regrets(self.game))
        box = canvas.paragraph(box, _NO_COSTS, "dim")
        picture = box.top(min(screen.bottom - box.y, _TALLEST_PICTURE))
        if self._shows_details:
            draw_ranking(canvas, picture.below(1).split(_RANKING + 3)[0], review)
        else:
            draw_moving_means(canvas, picture.below(1 if screen.height >= _ROOMY else 0), self.game)
        return box.below(picture.height)

    def _write_lesson(self, canvas: Canvas, box: Box, review: Review, gap: int) -> Box:
        box = top = canvas.heading(box, "What is there to learn?")
        if not review.you.mistakes:
            return canvas.paragraph(box, verdict.NO_MISTAKE, "good")
        at, (why, *more) = review.you.mistakes[0].at, verdict.lesson(review)
        box = canvas.paragraph(box, why).below(gap)
        bars, pulled = box.split(min(box.width, _BARS))[0].top(3), int(self.game.you.machines[at])
        box = box.below(3 + gap)
        draw_price_bars(canvas, bars, review.you.position(at), pulled)
        for line in more:
            box = canvas.paragraph(box, line)
        canvas.spots.append(Spot(top.top(box.y - top.y), "replay_lesson"))
        return box

    def _write_details(self, canvas: Canvas, box: Box, review: Review, large: bool) -> Box:
        game = self.game
        box = canvas.paragraph(box, verdict.costs(review), "text!").below(1)
        chart, ranking = box.split(box.width - _RANKING - 3, 3)
        rows = max(len(game.agents().keys() | {game.rival.name}) + 2, _LARGE_CHART if large else 0)
        draw_costs(canvas, chart.top(rows), review.you)
        draw_ranking(canvas, ranking, review)
        box = box.below(rows + 1)
        for mistake in review.you.mistakes[:_MISTAKES_LISTED]:
            canvas.spots.append(Spot(box.top(1), f"replay({mistake.at})"))
            box = canvas.paragraph(box, f"{name_mistake(game.deal.hall, mistake)}.")
        box = canvas.paragraph(box.below(1), verdict.true_means(game), "dim")
        return canvas.paragraph(box, verdict.regrets(game), "dim")

    def _write_marquee(self, canvas: Canvas, box: Box, large: bool) -> Box:
        game, end = self.game, self.game.deal.pulls
        code = Challenge(game.deal, game.advisor_allowed).code
        about = f"code {code}" if code else f"fixed means, seed {game.deal.seed}"
        if game.daily:
            streak = f", {count(self._streak, 'day')} in a row" if self._streak > 1 else ""
            about = "daily game, a repeat" if self.repeat else f"daily game{streak}"
        scores = scores_of(game, end)
        title = verdict.headline(game.final_lead)
        return draw_marquee(canvas, box, title, about, game.deal.hall, scores, large=large)


def replay_first(game: Game, rival: PullLog | None = None) -> ReplayScreen:
    """Return the replay of a game whose review has not been seen, and is a key away."""
    return ReplayScreen(game, rival, review=partial(ReviewScreen, game))

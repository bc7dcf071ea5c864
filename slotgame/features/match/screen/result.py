"""The end of a match: who won, how much of that was skill, and each round."""

from collections.abc import Callable
from typing import ClassVar

from slotgame.features.match import words
from slotgame.features.match.rules import Match, MatchReview, review_match
from slotgame.features.match.screen import portrait
from slotgame.features.match.screen.scoreboard import TABLE_WIDTH, draw_match_lead, draw_table
from slotgame.play.review import ReviewScreen
from slotgame.play.verdict import headline
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.layout import centred, is_large
from slotgame.ui.keys import COMMON_KEYS, key, letter
from slotgame.ui.page import Sheet
from slotgame.ui.parts.marquee import draw_marquee
lazy from slotgame.ui.dialog import Share

_WORKING = "Working out skill and luck…"
_WIDEST, _WIDEST_LARGE = 78, 90  # columns
_LEAST_SIDE = 23  # columns, for the rival and its last word
_TALLEST_CHART = 14  # rows


class MatchResultScreen(Sheet):
    BINDINGS: ClassVar = [
        *Sheet.SCROLL,
        letter("p", "again"),
        letter("c", "share"),
        key("right,l", "choose(1)", "round", "choose a round", shown_as="←→"),
        key("left,h", "choose(-1)"),
        letter("v", "review"),
        *COMMON_KEYS,
    ]
    guide = (
        "A match is won on coins, and not on rounds.\n"
        "Skill is how much more your rival's pulls cost than yours, against perfect play and on "
        "what each of you knew. Luck is the rest of the lead.\n"
        "The command under the table plays the same ten rounds, so a friend can try to do better."
    )

    def __init__(self, match: Match, start_anew: Callable[[], None]) -> None:
        super().__init__()
        self.action_again = start_anew
        self.match = match
        self.review: MatchReview | None = None
        self._chosen = match.worst_round  # the round that v reviews

    def on_mount(self) -> None:
        self.start_job(review_match(self.match), self._show_review)

    def _show_review(self, review: MatchReview) -> None:
        self.review = review
        self.redraw()

    def action_choose(self, by: int) -> None:
        self._chosen = (self._chosen + by) % len(self.match.played)
        self.redraw()

    def action_review(self, number: int | None = None) -> None:
        self._chosen = self._chosen if number is None else number
        self.app.push_screen(ReviewScreen(self.match.played[self._chosen], offers_more=False))

    def action_share(self) -> None:
        if self.review:
            self.app.push_screen(Share(words.share(self.match, self.review)))
        else:
            self.tell(_WORKING)

    def write(self, canvas: Canvas, box: Box, screen: Box) -> Box:
        match, review, large = self.match, self.review, is_large(screen)
        box = centred(self._write_marquee(canvas, box, large), _WIDEST_LARGE if large else _WIDEST)
        box = canvas.paragraph(box.below(1), words.result(match), "gold!")
        if review:
            box = canvas.paragraph(box, words.skill_and_luck(match, review))
            box = canvas.paragraph(box, words.lesson(match, review)).below(1)
        else:
            box = canvas.paragraph(box, _WORKING, "dim").below(2)

        table, side = box.split(TABLE_WIDTH + 1)
        draw_table(canvas, table, match, review, self._chosen)
        scale = 2 if large else 1
        rows = len(match.played) + 1
        if side.width >= _LEAST_SIDE:
            rows = max(rows, self._write_rival(canvas, side, scale).y - side.y)
        box = box.below(rows if large else rows + 1)
        if news := words.what_next(match):
            box = canvas.paragraph(box, news, "good!" if match.next_rival else "text")
        box = canvas.paragraph(box, f"To share: {words.command(match)}", "dim")
        if large:
            chart = box.below(1).top(min(screen.bottom - box.y - 1, _TALLEST_CHART))
            draw_match_lead(canvas, chart, match)
        return box

    def _write_marquee(self, canvas: Canvas, box: Box, large: bool) -> Box:
        match = self.match
        yours = sum(game.you.coins(game.deal.pulls) for game in match.played)
        scores = [("you", yours, "gold"), (match.rival_name, yours - match.lead, "rival")]
        title, hall = headline(match.lead), match.played[0].deal.hall
        return draw_marquee(canvas, box, title, "the match", hall, scores, large=large)

    def _write_rival(self, canvas: Canvas, box: Box, scale: int) -> Box:
        rival, lead = self.match.rival_name, self.match.lead
        box = box if scale > 1 else box.below(1)
        face = box.inset((box.width - portrait.WIDTH * scale) // 2)
        portrait.draw_portrait(canvas, face, rival, lead, scale)
        box = box.below(portrait.HEIGHT * scale + (0 if scale > 1 else 1))
        sentences = f'"{words.after_match(self.match)}"'.replace(". ", ".\n").splitlines()
        for line in sentences:
            canvas.centre(box, line, "rival!")
            box = box.below(1)
        return box

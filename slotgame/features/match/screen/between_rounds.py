"""The break in a match: the round just played, how the match stands, and what comes next."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from slotgame.features.match import words
from slotgame.features.match.rules import ROUNDS, Match
from slotgame.features.match.screen import portrait
from slotgame.features.match.screen.scoreboard import draw_tiles, lead_ink
from slotgame.game.review import Review
from slotgame.play import verdict
from slotgame.play.review import ReviewScreen
from slotgame.play.words import best_revealed
from slotgame.text.width import clip, wrap
from slotgame.ui.cabinets.floor import draw_cabinets, fit
from slotgame.ui.cabinets.reveal import revealed_faces
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.layout import Fill, centred, is_large, stack
from slotgame.ui.jobs import once
from slotgame.ui.keys import COMMON_KEYS, letter
from slotgame.ui.page import Page
from slotgame.ui.parts.marquee import draw_button, draw_marquee, scores_of

_WIDEST_TALK = 46  # columns, beside the portrait
# In rows.
_BOARD = 3
_TALLEST_FLOOR = 12


class BetweenRoundsScreen(Page):
    # No key that pulls does anything here, so one that is held down cannot dismiss the result.
    BINDINGS: ClassVar = [
        letter("p", "next"),
        letter("v", "review"),
        letter("o", "new_match"),
        *COMMON_KEYS,
    ]
    guide = (
        f"{words.RULES}\nThe cabinets show what each machine truly paid, on average. Under them is "
        "your lead in each round so far: your coins less your rival's.\n"
        "The match is saved. If you leave, the menu or slotgame match resumes it."
    )

    def __init__(
        self, match: Match, go_on: Callable[[], None], start_anew: Callable[[], None]
    ) -> None:
        super().__init__()
        self.action_next, self.action_new_match = go_on, start_anew
        self.match, self.game = match, match.played[-1]
        self._number = len(match.played)  # of this round from 1, and so of the next from 0
        self.review: Review | None = None

    def on_mount(self) -> None:
        self.start_job(once(partial(Review.of, self.game)), self._show_review)

    def _show_review(self, review: Review) -> None:
        self.review = review
        self.redraw()

    def action_review(self) -> None:
        self.app.push_screen(ReviewScreen(self.game, offers_more=False))

    def draw(self, canvas: Canvas, box: Box) -> None:
        game, end, large = self.game, self.game.deal.pulls, is_large(canvas.box)
        scores = scores_of(game, end)
        about = f"round {self._number} of {len(ROUNDS)}"
        title = verdict.headline(game.final_lead)
        box = draw_marquee(canvas, box, title, about, game.deal.hall, scores)

        said = verdict.verdict(self.review) if self.review else f"{verdict.result(game)}."
        lines = [(line, "gold!") for line in wrap(said, box.width - 2)]
        lines.append((best_revealed(game), "text"))
        scale = 2 if large else 1
        talk_rows = portrait.HEIGHT * scale
        spare = box.height - len(lines) - _BOARD - talk_rows
        cabinets = fit(game.deal, box.width, min(spare - 1, _TALLEST_FLOOR))
        floor_rows = cabinets.height if cabinets.height <= spare else 0
        _, top, floor, _, board, _, talk, _ = stack(
            box, Fill(), len(lines), floor_rows, Fill(), _BOARD, Fill(), talk_rows, Fill()
        )
        for y, line in enumerate(lines):
            canvas.centre(top.below(y), *line)
        if floor_rows:
            draw_cabinets(canvas, floor, cabinets, revealed_faces(game.you))
        draw_tiles(canvas, board, self.match)
        self._draw_talk(canvas, centred(talk, _WIDEST_TALK + portrait.WIDTH * scale), scale)

    def _draw_talk(self, canvas: Canvas, box: Box, scale: int) -> None:
        rival, lead, number = self.game.rival.name, self.game.final_lead, self._number
        face, box = box.split(portrait.WIDTH * scale, 3)
        portrait.draw_portrait(canvas, face, rival, lead, scale)
        box = box.below((box.height - portrait.HEIGHT) // 2)
        lines = (
            (f'"{words.after_round(self.match)}"', "rival!"),
            (words.standing(self.match), lead_ink(self.match.lead)),
            ("", "text"),
            (words.next_round(number), "text!"),
            (words.round_kind(number), "text"),
        )
        for y, (text, ink) in enumerate(lines, box.y):
            canvas.text(box.x, y, clip(text, box.width), ink)
        draw_button(canvas, box.below(len(lines)), f"Press p for round {number + 1}", "next")

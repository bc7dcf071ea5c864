"""Draws a game in play: the line of news, the cabinets, and the advisor or the lead."""

from dataclasses import dataclass

from slotgame.bandit.advisor import Advice
from slotgame.bandit.halls import Hall
from slotgame.game.game import Game
from slotgame.game.reels import Symbol
from slotgame.game.stay import is_worth_offering
from slotgame.play import words
from slotgame.play.rivals import character_of, remark
from slotgame.text.names import short_name
from slotgame.text.readouts import readout
from slotgame.text.width import first_to_fit
from slotgame.ui.cabinets.art import GLYPHS
from slotgame.ui.cabinets.floor import Layout, Motion, draw_floor, draw_stay
from slotgame.ui.cabinets.reveal import BEST_TURNS, draw_reveal
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import Fill, stack
from slotgame.ui.parts.advisor_table import draw_advisor_table
from slotgame.ui.parts.play_layout import draw_words, play_layout
from slotgame.ui.parts.plots import draw_beliefs, draw_lead

_LONGEST_NAME = 19  # columns


@dataclass(frozen=True, kw_only=True)
class Moment:
    """All that the play screen shows, beside the game itself."""

    at: int  # pulls that may show
    selected: int
    motion: Motion | None
    animated: bool
    coach: list[str]  # its line on the latest pull or stay, and any note on that
    just_opened: bool
    staying: bool
    stay_stopped: str  # why, if the rule has just stopped a stay
    reveal_age: float | None


def _news(game: Game, now: Moment) -> tuple[str, str] | None:
    """Return what matters more than the rival's talk, and its ink."""
    if now.reveal_age is not None and now.reveal_age >= BEST_TURNS:
        return words.best_revealed(game), "gold!"
    if now.at == game.deal.pulls:
        waiting = f"Waiting for {game.rival.name}. Press o for {game.advisor.name} instead."
        return "Game over. Now for the true means…" if game.over else waiting, "gold!"
    if now.staying:
        return words.staying(now.selected), "good!"
    if now.stay_stopped:
        return now.stay_stopped, "gold!"
    return (words.welcome(game.deal, now.at), "gold!") if now.just_opened else None


def _draw_line(canvas: Canvas, box: Box, game: Game, now: Moment) -> None:
    hall, rival = game.deal.hall, game.rival.name
    if news := _news(game, now):
        canvas.centre(box, *news)
    elif speech := remark(game, now.at):
        face = character_of(rival).face
        named = f"{face} {short_name(rival, _LONGEST_NAME)}: {speech}"
        canvas.centre(box, first_to_fit((named, f"{face} {speech}"), box.width), "rival")
    elif is_worth_offering(game.you, now.selected, now.at):
        canvas.centre(box, words.offer_stay(game.you, now.selected, now.at), "good!")
        canvas.spots.append(Spot(box, "stay"))
    elif hall.display.shows_pay_table:
        draw_pay_table(canvas, box, hall)
    else:
        canvas.centre(box, words.pulls_left(game.deal, now.at), "dim")


def _draw_advice(canvas: Canvas, box: Box, advice: Advice, coach: list[str]) -> None:
    """The coach speaks of the last pull, and then the advisor of the next."""
    reading = readout(advice.hall)
    lines = [*zip(coach, ("gold!", "gold"), strict=False)]
    lines += [(reading.why_advised(advice), "text!")] if advice.left else []
    draw_words(canvas, box, lines, [] if coach else reading.footnotes(advice, advice.pick))


def draw_game(canvas: Canvas, box: Box, game: Game, now: Moment) -> Layout:
    """Draw all that lies under the marquee, and return how the cabinets stand."""
    line, box = stack(box, 1, Fill())
    _draw_line(canvas, line, game, now)

    layout, you, at = play_layout(box, game.deal), game.you, now.at
    advice = game.advice(at) if game.advisor_in_view else None
    pick = advice.pick if advice else None
    if now.reveal_age is not None:
        draw_reveal(canvas, layout.floor, layout.cabinets, you, now.reveal_age)
    elif now.staying:
        draw_stay(canvas, layout.floor, layout.cabinets, you, at, now.selected, now.animated)
    else:
        draw_floor(
            canvas, layout.floor, layout.cabinets, you, at, now.selected, pick, now.motion, "pull"
        )

    if advice:
        draw_advisor_table(canvas, layout.table, advice, now.selected, action="choose")
        if not (now.staying or now.reveal_age is not None):  # nobody could read them, or use them
            _draw_advice(canvas, layout.words, advice, now.coach)
        beliefs, lead = layout.charts.halves(3)
        others = [n for n in range(game.deal.machines) if n != now.selected]
        draw_beliefs(canvas, beliefs, advice, [*others, now.selected])
    else:
        lead = box.below(layout.floor.height + 1).inset(1)
    draw_lead(canvas, lead, you, game.rival, at)
    return layout.cabinets


def draw_pay_table(canvas: Canvas, box: Box, hall: Hall) -> None:
    """Draw the least that each line pays, with a plus if it may pay more."""
    pay_table, pieces = hall.display.pay_table, [("PAYS  ", "dim", "")]
    for symbol, least in zip(Symbol, pay_table, strict=False):
        ink, glyph = GLYPHS[symbol][:2]
        holds_one_payout = least + 1 in pay_table or least == hall.display.payout_limits[1]
        is_exact = holds_one_payout and not hall.display.coin_decimals
        pieces.append((f" {glyph * 3} ", f"{ink}!", "reel"))
        pieces.append((f" {least:g}  " if is_exact else f" {least:g}+  ", "gold!", ""))
    x = box.x + (box.width - sum(len(text) for text, _, _ in pieces)) // 2
    for text, ink, paper in pieces:
        x = canvas.text(x, box.y, text, ink, paper)

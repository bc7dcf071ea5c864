"""How a match stands: in the marquee, as a row of rounds, as a table and as a chart."""

import numpy as np

from slotgame.features.match.rules import ROUNDS, Match, MatchReview
from slotgame.features.match.words import mark, signed
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.chart import Axis, Curve, chart
from slotgame.ui.drawing.layout import Width
from slotgame.ui.parts.marquee import Pieces

TABLE_WIDTH = 50  # columns
_WIDEST_TILE = 11
_LEAST_SPAN = 10  # coins, on the chart


def lead_ink(lead: float) -> str:
    return "good!" if lead > 0 else "bad!" if lead < 0 else "text!"


def standing_forms(match: Match, so_far: float) -> list[Pieces]:
    """Return the results so far and the lead, with this round's `so_far`, in shortening forms."""
    marks = [(mark(lead), lead_ink(lead)) for lead in match.leads]
    marks += [("▸", "gold!"), ("·" * (len(ROUNDS) - len(marks) - 1), "dim")]
    total = (signed(match.lead + so_far), lead_ink(match.lead + so_far))
    return [[*marks, ("  match ", "dim"), total], [*marks, (" ", "dim"), total], [total]]


def draw_tiles(canvas: Canvas, box: Box, match: Match) -> None:
    """Draw a tile for each round, in two rows: its number, and the lead there."""
    pitch = min(box.width // len(ROUNDS), _WIDEST_TILE)
    left = box.x + (box.width - pitch * len(ROUNDS) + 1) // 2
    for number in range(len(ROUNDS)):
        tile = Box(left + number * pitch, box.y, pitch - 1, 2)
        label = f"round {number + 1}" if box.width >= Width.WIDE else str(number + 1)
        canvas.fill(tile, "panel")
        canvas.centre(tile, label, "dim")
        if number < len(match.played):
            lead = match.leads[number]
            canvas.centre(tile.below(1), signed(lead), lead_ink(lead))
        elif number == len(match.played):
            canvas.centre(tile.below(1), "next", "gold!")


def draw_table(
    canvas: Canvas, box: Box, match: Match, review: MatchReview | None, chosen: int
) -> None:
    """Draw a row for each round. A click on one reviews it."""
    ends = [box.x + column for column in (28, 35, 43, TABLE_WIDTH)]
    canvas.fill(box.top(1), "panel")
    canvas.text(box.x + 2, box.y, "round", "dim")
    for end, heading in zip(ends, ("you", "rival", "lead", "skill"), strict=True):
        canvas.right(end, box.y, heading, "dim")
    for number, game in enumerate(match.played):
        row, pulls = box.below(1 + number).top(1), game.deal.pulls
        if number == chosen:
            canvas.text(row.x, row.y, "▶", "gold!")
        canvas.text(row.x + 2, row.y, f"{number + 1:>2} {ROUNDS[number].title}")
        figures = (
            (f"{game.you.coins(pulls):,}", "gold"),
            (f"{game.rival.coins(pulls):,}", "rival"),
            (signed(game.final_lead), lead_ink(game.final_lead)),
            (f"{review.skills[number]:+z.1f}" if review else "…", "dim"),
        )
        for end, figure in zip(ends, figures, strict=True):
            canvas.right(end, row.y, *figure)
        canvas.spots.append(Spot(row, f"review({number})"))


def draw_match_lead(canvas: Canvas, box: Box, match: Match) -> None:
    """Chart the lead at every pull of the match, with each round as wide as the others."""
    rounds, leads, before = [], [], 0.0
    for number, game in enumerate(match.played):
        end = game.deal.pulls
        rounds.append(number + np.linspace(0, 1, end + 1))
        leads.append(before + game.you.running_coins(end) - game.rival.running_coins(end))
        before += game.final_lead
    lead, x = np.concatenate(leads), Axis(0, len(ROUNDS))
    curves = [
        Curve(match.rival_name, "rival", [x.low, x.high], [0, 0]),
        Curve("you", "gold", np.concatenate(rounds), lead),
    ]
    y = Axis.covering(lead, least=_LEAST_SPAN)
    chart(canvas, box, "Your lead in coins, by rounds played", curves, x, y)

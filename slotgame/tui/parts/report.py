"""The parts of the review."""

import math

import numpy as np

from slotgame.game.game import Game
from slotgame.game.review import Review, Spread
from slotgame.render.canvas import Box, Canvas, clip
from slotgame.render.chart import Axis, short
from slotgame.render.palette import hue
from slotgame.text.formatting import in_all

_LABELS = 10  # columns


def draw_settings(canvas: Canvas, box: Box, game: Game, bars: int) -> Box:
    """The true settings, and how often each player pulled each machine."""
    deal, you = game.deal, game.you
    settings = [deal.hall.setting_label(mean) for mean in you.settings.tolist()]
    pulls = {
        player: [f"{n:.0f}" for n in player.own(deal.pulls)[0]] for player in (you, game.rival)
    }
    least = 1 + max(len(text) for texts in (settings, *pulls.values()) for text in texts)
    bands = math.ceil(deal.machines / max((box.width - _LABELS) // least, 1))
    across = math.ceil(deal.machines / bands)
    width, bars = min((box.width - _LABELS) // across, 12), bars * (bands == 1)
    heights = Axis.covering(deal.hall.display.scale, you.settings).share(you.settings)
    for first in range(0, deal.machines, across):
        rows = box.below(bars)
        labels = ("machine", "setting", "your pulls", clip(game.rival.name, _LABELS))
        for y, (label, ink) in enumerate(zip(labels, ("dim", "dim", "gold", "rival"), strict=True)):
            canvas.text(box.x, rows.y + y, label, ink)
        for place, n in enumerate(range(first, min(first + across, deal.machines)), 1):
            end, best = box.x + _LABELS + place * width, not you.gaps[n]
            canvas.column(Box(end - 4, box.y, 4, bars), heights[n], hue(n))
            canvas.right(end, rows.y, "★ " * best + str(n + 1), f"{hue(n)}!")
            canvas.right(end, rows.y + 1, settings[n], "good!" if best else "text!")
            canvas.right(end, rows.y + 2, pulls[you][n])
            canvas.right(end, rows.y + 3, pulls[game.rival][n])
        box = rows.below(4)
    return box


def draw_scores(canvas: Canvas, box: Box, review: Review) -> Box:
    hall, scores = review.game.deal.hall, (review.you, review.rival)
    columns = {
        "coins": [f"{score.coins:,.0f}" for score in scores],
        "= choices": [in_all(hall, score.choices) for score in scores],
        "+ luck": [in_all(hall, score.luck, "+") for score in scores],
        "coins missed": [in_all(hall, score.regret) for score in scores],
    }
    canvas.text(box.x, box.y + 1, "you", "gold")
    x = canvas.text(box.x, box.y + 2, clip(review.rival.name, _LABELS).ljust(_LABELS), "rival")
    gap = min(max((box.width - _LABELS - 32) // 4, 0), 6)
    for title, texts in columns.items():
        x += gap + max(len(title), *(len(text) + 1 for text in texts))
        for y, text in enumerate((title, *texts)):
            canvas.right(x, box.y + y, text, "text!" if y else "dim")
    canvas.text(x + 1, box.y, "(regret)" * (x + 9 <= box.right), "dim")
    return box.below(3)


def draw_spread(canvas: Canvas, box: Box, spread: Spread, yours: float, rows: int) -> Box:
    """A histogram of the agent's regrets, with the player's marked beneath."""
    axis, bins = Axis.covering(spread.regrets, yours), box.width
    places = np.rint(axis.share(np.append(spread.regrets, yours)) * (bins - 1)).astype(np.intp)
    counts = np.bincount(places[:-1], minlength=bins)
    for x, height in enumerate((counts / counts.max()).tolist(), box.x):
        canvas.column(Box(x, box.y, 1, rows), height, "rival")
    y, x = box.y + rows, box.x + int(places[-1])
    canvas.text(box.x, y, "0".ljust(bins, "─"), "line")
    canvas.text(box.x, y, "0", "dim")
    canvas.right(box.right, y, f" {short(axis.high)}", "dim")
    label = "▲ you " if x + 12 < box.right else " you ▲"
    canvas.text(x - label.index("▲"), y, label, "gold!")
    return box.below(rows + 1)


def draw_ladder(canvas: Canvas, box: Box, review: Review) -> Box:
    canvas.fill(box.top(1), "panel")
    canvas.text(box.x, box.y, "ladder", "dim")
    canvas.right(box.right, box.y, "coins", "dim")
    if review.ladder is None:
        return box.below(12)
    for y, score in enumerate(review.ladder, box.y + 1):
        mine = score is review.you
        ink = "gold!" if mine else "rival" if score is review.rival else "text"
        start = canvas.right(box.right, y, f"{score.coins:z,.0f}", ink)
        canvas.text(box.x, y, clip(("▶ " if mine else "  ") + score.name, start - box.x - 1), ink)
    box = box.below(len(review.ladder) + 1)
    canvas.text(box.x, box.y, clip(f"next: {review.next_rival}", box.width), "good")
    return box.below(1)

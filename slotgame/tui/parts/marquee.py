"""The top of the screen."""

from collections.abc import Sequence

from slotgame.bandit.halls import Hall
from slotgame.game.reels import Symbol
from slotgame.render.canvas import Box, Canvas, clip
from slotgame.render.palette import hue
from slotgame.tui.parts.art import GLYPHS, big

Scores = Sequence[tuple[str, int | None, str]]  # name, coins if they are known, ink


def is_tall(screen: Box) -> bool:
    return screen.height >= 36 and screen.width >= 110


def draw_title(canvas: Canvas, box: Box, title: str, about: str = "", scores: Scores = ()) -> Box:
    """One row. Returns the space below it."""
    canvas.fill(box.top(1), "panel")
    x, end = canvas.text(box.x, box.y, f" {title} ", "black!", "lamp"), box.right - 1
    for name, coins, ink in reversed(scores):
        end = canvas.right(end, box.y, "…" if coins is None else f"{coins:,}", f"{ink}!")
        end = canvas.right(end - 1, box.y, clip(name, 14), ink) - 3
    canvas.text(x + 2, box.y, clip(about, end - x - 2), "text")
    return box.below(1)


def draw_marquee(
    canvas: Canvas, box: Box, title: str, about: str, scores: Scores, done: float | None, tall: bool
) -> Box:
    """The title in lights where there is room, over a bar of the share of the game that is done."""
    if not tall:
        return draw_title(canvas, box, title, about, scores)
    canvas.fill(box.top(3), "panel")
    x, end = box.x + 2, box.right - 2
    for place, letter in enumerate(title):
        x = 1 + max(canvas.text(x, box.y + y, row, hue(place)) for y, row in enumerate(big(letter)))
    for name, coins, ink in reversed(scores):
        rows = big("-" if coins is None else str(coins))
        for y, row in enumerate(rows):
            canvas.right(end, box.y + y, row, ink)
        end = canvas.right(end - max(len(rows[0]), 7) - 1, box.y + 2, clip(name, 14), f"{ink}!") - 3
    middle = Box(x + 2, box.y + 1, end - x - 2, 1)
    canvas.text(middle.x, middle.y, clip(about, middle.width))
    if done is not None:
        length = min(middle.width, 30)
        canvas.text(middle.x, box.y + 2, "─" * length, "line")
        canvas.text(middle.x, box.y + 2, "━" * round(done * length), "gold")
    canvas.text(box.x, box.y + 3, "▀" * box.width, "panel")
    return box.below(4)


def draw_pay_table(canvas: Canvas, box: Box, hall: Hall) -> None:
    """One row: the least that each three of a kind pays."""
    tops = [*hall.display.pay_table[1:], 0]
    rows = zip(Symbol, hall.display.pay_table, tops, strict=True)
    pays = {s: f" {low}{'' if top == low + 1 else '+'}  " for s, low, top in rows}
    x = box.x + (box.width - 6 - sum(5 + len(text) for text in pays.values())) // 2
    x = canvas.text(x, box.y, "PAYS  ", "dim")
    for symbol, text in pays.items():
        ink, glyph = GLYPHS[symbol][:2]
        x = canvas.text(x, box.y, f" {glyph * 3} ", f"{ink}!", "reel")
        x = canvas.text(x, box.y, text, "gold!")

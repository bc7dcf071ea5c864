"""The row that says what each three of a kind pays."""

from slotgame.bandit.halls import Hall
from slotgame.game.reels import Symbol
from slotgame.render.canvas import Box, Canvas
from slotgame.tui.parts.art import GLYPHS

_TITLE = "PAYS  "


def draw_pay_table(canvas: Canvas, box: Box, hall: Hall) -> None:
    """Draw the least that each line pays, with a plus if it may pay more."""
    pay_table, pieces = hall.display.pay_table, [(_TITLE, "dim", "")]
    for symbol, least in zip(Symbol, pay_table, strict=False):
        ink, glyph = GLYPHS[symbol][:2]
        holds_one_payout = least + 1 in pay_table or least == hall.display.payout_limits[1]
        is_exact = holds_one_payout and not hall.display.coin_decimals
        pieces.append((f" {glyph * 3} ", f"{ink}!", "reel"))
        pieces.append((f" {least:g}  " if is_exact else f" {least:g}+  ", "gold!", ""))
    x = box.x + (box.width - sum(len(text) for text, _, _ in pieces)) // 2
    for text, ink, paper in pieces:
        x = canvas.text(x, box.y, text, ink, paper)

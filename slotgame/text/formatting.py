"""Numbers and users' text, as they are shown."""

from __future__ import annotations

import math
import unicodedata
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `--help` and error messages use this module, and must not wait for NumPy
    from slotgame.bandit.halls import Hall

_UNSHOWABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def plain(text: str) -> str:
    """Spell out whatever a terminal would obey and not show."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1]
        if unicodedata.category(char) in _UNSHOWABLE
        or unicodedata.bidirectional(char) in _REORDERING
        else char
        for char in text
    )


def count(number: float, word: str) -> str:
    return f"{number:,.0f} {word}{'' if number == 1 else 's'}"


def chance(p: float) -> str:
    """Evidence never makes anything certain, so neither does rounding."""
    return "<1%" if p < 0.01 else ">99%" if p > 0.99 else f"{p:.0%}"


def bound(p: float) -> str:
    """A KL bound, which matters down to 1/n however large n is."""
    if p >= 0.01:
        return f"{p:.2f}"
    return "<1e-9" if p < 1e-9 else f"{p:.0e}".replace("e-0", "e-")


def _coarse(hall: Hall) -> bool:
    return hall.spread > 10


def per_pull(hall: Hall, coins: float) -> str:
    """A mean, or another figure on its scale."""
    if math.isnan(coins):
        return "–"
    return f"{coins:z.0f}" if _coarse(hall) or coins >= 100 else f"{coins:z.2f}"


def in_all(hall: Hall, coins: float, sign: str = "") -> str:
    """A sum over a game, such as a regret."""
    return f"{coins:{sign}z,.{0 if _coarse(hall) or abs(coins) >= 1000 else 1}f}"


def score(hall: Hall, coins: float, sign: str = "") -> str:
    """Coins that were really paid, such as a payout, a score or a margin."""
    return f"{coins:{sign}z,.{hall.display.coin_decimals}f}"

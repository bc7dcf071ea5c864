"""Numbers and users' text, as they are shown."""

import math
import unicodedata

lazy from slotgame.bandit.halls import Hall

_LARGE_TOTAL = 1_000  # coins, beside which a fraction of one says nothing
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
    """Show a percentage. Evidence never makes anything certain, so neither does rounding."""
    return "<1%" if p < 0.01 else ">99%" if p > 0.99 else f"{p:.0%}"


def bound(p: float) -> str:
    """Show a KL bound, which matters down to 1/n however large n is."""
    if p >= 0.001:
        return f"{p:.2f}" if p >= 0.01 else f"{p:.3f}"
    return "<1e-9" if p < 1e-9 else f"{p:.0e}".replace("e-0", "e-")


def per_pull(hall: Hall, coins: float, decimals: int | None = None) -> str:
    """Show a mean, or another figure on its scale. Beside an advice, pass `advice.decimals`."""
    if math.isnan(coins):
        return "–"
    if decimals is None:
        decimals = hall.display.mean_decimals
    return f"{coins:z.{decimals}f}"


def in_all(hall: Hall, coins: float, sign: str = "") -> str:
    """Show a sum over a game, such as a regret."""
    decimals = 0 if abs(coins) >= _LARGE_TOTAL else hall.display.total_decimals
    return f"{coins:{sign}z,.{decimals}f}"


def score(hall: Hall, coins: float, sign: str = "") -> str:
    """Show coins that were really paid, such as a payout, a score or a lead."""
    return f"{coins:{sign}z,.{hall.display.coin_decimals}f}"


def coins_paid(hall: Hall, coins: float) -> str:
    """Show a score with its unit, as in "1 coin" or "3.50 coins"."""
    number = score(hall, coins)
    return f"{number} coin" if number == "1" else f"{number} coins"


def one_in(hits: float, spins: float) -> str:
    """Show a rate as a parlour does: 1/286, or 1/5.92."""
    if not hits:
        return "–"
    every = spins / hits
    return f"1/{every:.2f}" if every < 10 else f"1/{every:.0f}"


def short(number: float) -> str:
    """Write a label for an axis, such as 20k or 0.0125."""
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if abs(number) >= size:
            return f"{number / size:.4g}{letter}"
    return f"{number:z.8g}".replace("e-0", "e-")

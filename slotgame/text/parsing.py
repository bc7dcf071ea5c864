"""Names and numbers, read as people type them."""

import math
import re
import unicodedata
from collections.abc import Collection
lazy from decimal import Decimal

from slotgame.errors import InputError

MOST_PULLS_LEFT = 10_000_000
MAX_NAME = 40  # characters
_PLAIN_WHOLE = re.compile(r"\+?\d{1,30}(_\d{1,9}){0,9}(\.\d{1,9})?(e\+?\d\d?)?")
# Thousands are marked as in 1,000, 1.000, 1 000, 1'000 or 1,00,000. Decimals take the other mark.
_GROUPED = re.compile(
    r"(?P<whole>[+-]?[1-9]\d{0,2}(?P<mark>[,. '\u2019])(\d{2,3}(?P=mark)){0,8}\d{3})"
    r"((?!(?P=mark))[.,](?P<decimals>\d{1,20}))?"
)
_POINT_OR_THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}\.000")
_COMMA_OR_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")


def tidy(text: str) -> str:
    """Return the text in lower case, stripped, and with ordinary digits and minus signs."""
    return unicodedata.normalize("NFKC", text).replace("−", "-").strip().lower()


def read_name(text: str, known: Collection[str], kind: str) -> str:
    """Return the one of `known` that is meant, whatever its case and its separators."""
    bare = re.sub(r"[\s_-]", "", tidy(str(text)))
    for name in known:
        if name.replace("-", "") == bare:
            return name
    raise InputError(f"unknown {kind} {text!r}: choose from {', '.join(known)}")


def _without_thousands(typed: str) -> str:
    grouped = _GROUPED.fullmatch(typed)
    if not grouped:
        return typed
    return f"{grouped['whole'].replace(grouped['mark'], '')}.{grouped['decimals'] or 0}"


def _two_readings(what: str, typed: str) -> InputError:
    small, large = float(typed.replace(",", ".")), re.sub("[.,]", "", typed)
    return InputError(f"{what} could be {small:g} or {large}: write one of those, not {typed!r}")


def read_whole(text: str | int, what: str, least: int, most: int) -> int:
    """Read a whole number within limits, written as 10000, 10_000, 10,000 or 1e4."""
    typed = tidy(str(text))
    if _POINT_OR_THOUSANDS.fullmatch(typed):
        raise _two_readings(what, typed)
    digits = _without_thousands(typed)
    if _PLAIN_WHOLE.fullmatch(digits):
        number = Decimal(digits)
        if number == int(number) and least <= number <= most:
            return int(number)
    raise InputError(f"{what} must be a whole number from {least:,} to {most:,}, not {text!r}")


def read_number(text: str | float, what: str, least: float, most: float) -> float:
    """Read a number within limits. A lone point marks decimals, and so does the comma of 0,5."""
    typed = tidy(str(text))
    if _COMMA_OR_THOUSANDS.fullmatch(typed):
        raise _two_readings(what, typed)
    if not re.fullmatch(r"[+-]?\d*\.\d*", typed):
        typed = _without_thousands(typed).replace(",", ".")
    try:
        number = float(typed)
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise InputError(f"{what} must be a number from {least:,} to {most:,}, not {text!r}")
    return number + 0.0  # -0.0 would print with its sign


def read_variance(text: str | float) -> float:
    return read_number(text, "the variance V", 0, 1_000_000)


def read_left(text: str | int) -> int:
    return read_whole(text, "the pulls left", 1, MOST_PULLS_LEFT)


def read_player(typed: str) -> str:
    name = " ".join(typed.encode(errors="replace").decode().split())
    if not 1 <= len(name) <= MAX_NAME:
        raise InputError(f"a name has from 1 to {MAX_NAME} characters, not {len(name):,}")
    return name

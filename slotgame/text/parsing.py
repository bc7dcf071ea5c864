"""Names and numbers, read as people type them."""

import math
import re
import unicodedata
from collections.abc import Collection
from decimal import Decimal

from slotgame.errors import InputError

_WHOLE = re.compile(r"\+?(\d{1,3}(,\d{3}){1,9}|\d{1,30}(_\d{1,9}){0,9}(\.\d{1,9})?(e\d\d?)?)")


def tidy(text: str) -> str:
    """Lower case, with no space around it, and full-width characters made ordinary."""
    return unicodedata.normalize("NFKC", text).strip().lower()


def read_name(text: str, known: Collection[str], kind: str) -> str:
    """One of `known`, whatever its case and its separators."""
    bare = re.sub(r"[\s_-]", "", tidy(str(text)))
    for name in known:
        if name.replace("-", "") == bare:
            return name
    raise InputError(f"unknown {kind} {text!r}: choose from {', '.join(known)}")


def read_whole(text: str | int, what: str, least: int, most: int) -> int:
    """A whole number within limits, written as 10000, 10_000, 10,000 or 1e4."""
    digits = tidy(str(text))
    if _WHOLE.fullmatch(digits):
        number = Decimal(digits.replace(",", ""))
        if number == int(number) and least <= number <= most:
            return int(number)
    raise InputError(f"{what} must be a whole number from {least:,} to {most:,}, not {text!r}")


def read_number(text: str | float, what: str, least: float, most: float) -> float:
    try:
        number = float(tidy(str(text)))
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise InputError(f"{what} must be a number from {least:,} to {most:,}, not {text!r}")
    return number + 0.0  # -0.0 would print with its sign


def read_variance(text: str | float) -> float:
    return read_number(text, "the variance V", 0, 1_000_000)

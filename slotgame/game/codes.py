"""Challenge codes and the daily game: the same machines for everyone, with no server."""

import re
import unicodedata
from datetime import UTC, date, datetime
from typing import NamedTuple

from slotgame.bandit.deal import Deal
from slotgame.bandit.halls import HALLS
from slotgame.bandit.hashing import MAX_SEED, Stream, splitmix
from slotgame.errors import InputError

# Codes that have been handed out depend on every constant here.
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32: no I, L, O or U
_LOOKALIKES = str.maketrans("ILO", "110")
_RADICES = (2, 8, 19, 10_000)  # advisor, hall, machines - 2, pulls - 1; the seed takes the rest
# A code is 1 more than a multiple of this prime. No wrong character and no swap of two keeps it so.
_PRIME = 32_749
_DAILY_SEEDS = 8_000_000


class Challenge(NamedTuple):
    deal: Deal
    advisor_allowed: bool = True

    @property
    def code(self) -> str | None:
        """None for a game that no code describes: one with given means, or too large to play."""
        deal = self.deal
        hall = list(HALLS).index(deal.hall.name)
        fields = (int(self.advisor_allowed), hall, deal.machines - 2, deal.pulls - 1)
        number = deal.seed
        for field, radix in zip(fields[::-1], _RADICES[::-1], strict=True):
            if field >= radix or deal.means or deal.drift or deal.changes:
                return None
            number = number * radix + field
        number, text = number * _PRIME + 1, ""
        while number or len(text) < 12 or len(text) % 4:
            number, digit = divmod(number, 32)
            text = _DIGITS[digit] + text
        return "-".join(re.findall("....", text))


def read_code(typed: str) -> Challenge:
    text = (
        re.sub(r"[\W_ー]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_LOOKALIKES)
    )
    if len(text) not in (12, 16, 20, 24) or not set(text) <= set(_DIGITS):
        raise InputError(
            f"{typed!r:.60} is not a challenge code, which is three or more groups of four "
            "letters and digits"
        )
    number = sum(_DIGITS.index(char) * 32**place for place, char in enumerate(reversed(text)))
    seed, check = divmod(number, _PRIME)
    fields = []
    for radix in _RADICES:
        seed, field = divmod(seed, radix)
        fields.append(field)
    allowed, hall, machines, pulls = fields
    if check != 1 or seed > MAX_SEED or (len(text) > 12 and text.startswith("0000")):
        raise InputError(f"the code {typed!r} is mistyped: check each character")
    if hall >= len(HALLS):
        raise InputError(f"the code {typed!r} is for a hall that only a newer slotgame has")
    return Challenge(Deal(list(HALLS.values())[hall], machines + 2, pulls + 1, seed), bool(allowed))


def today() -> date:
    """The day in UTC, so that everyone has the same daily game and puzzles at once."""
    return datetime.now(UTC).date()


def daily(day: date | None = None) -> Challenge:
    """The game of a day, today in UTC by default."""
    number = (day or today()).toordinal()
    seed = int(splitmix(splitmix(number, Stream.DAILY), 0)[0]) % _DAILY_SEEDS
    return Challenge(Deal(HALLS["classic"], 5, 100, seed), advisor_allowed=False)


def day_of_daily(deal: Deal, advisor_allowed: bool, started: datetime) -> date | None:
    """The day whose daily game this is, if it was begun on that day."""
    if advisor_allowed:  # the daily game bars it, and this spares dealing that game
        return None
    day = started.astimezone(UTC).date()
    return day if daily(day).deal == deal else None

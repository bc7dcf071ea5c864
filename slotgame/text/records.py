"""Reads machines' records as people type them."""

import re
from collections.abc import Iterable

from slotgame.bandit.deal import SIMULATE
from slotgame.bandit.halls.hall import Hall, Record
from slotgame.errors import InputError
from slotgame.text.parsing import tidy


def _read_word(hall: Hall, word: str) -> list[Record]:
    """A comma before three digits marks thousands in 1,500/2,000, but not in 3/10,500/900."""
    try:
        return [hall.read_record(word)]
    except InputError as error:
        pieces = re.split(r",(?!0)", word)
        marked = sum(hall.display.record_mark in piece for piece in pieces)
        if marked < len(pieces) or marked == 1:
            several = word.count(hall.display.record_mark) > 1 and marked > 1
            raise InputError(f"{error}" + " (part records with spaces)" * several) from None
    return [hall.read_record(piece) for piece in pieces]


def read_records(hall: Hall, texts: Iterable[str]) -> list[Record]:
    """A record a machine. A text may hold several, parted by spaces, commas or semicolons."""
    text = re.sub(" ?([/:]) ?", r"\1", " ".join(tidy(" ".join(texts)).split()))
    words = re.split(r"[ ;、]|,(?!\d{3}(?!\d))|(?<!\d),", text)
    records = [record for word in words if word for record in _read_word(hall, word)]
    if not 2 <= len(records) <= SIMULATE.machines:
        raise InputError(
            f"give from 2 to {SIMULATE.machines:,} records, one a machine, not {len(records):,}"
        )
    return records

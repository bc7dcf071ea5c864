"""Reads machines' records as people type them, in the form that the hall's display declares."""

import re
from collections.abc import Iterable

from slotgame.bandit.deal import SIMULATE
from slotgame.bandit.halls import Hall
from slotgame.errors import InputError
from slotgame.text.parsing import tidy
from slotgame.text.readouts import readout
from slotgame.text.readouts.coins import TypedRecord


def _read_word(hall: Hall, word: str) -> list[TypedRecord]:
    """Read one record or more. A comma marks thousands in 1,500/2,000, but not in 3/10,500/900."""
    try:
        return [readout(hall).read_record(word)]
    except InputError as error:
        pieces = re.split(r",(?!0\d)", word)
        marked = [piece for piece in pieces if readout(hall).record_mark in piece]
        if len(marked) < 2:
            raise
        if len(marked) < len(pieces):
            raise InputError(f"{error} (part records with spaces)") from None
    return [readout(hall).read_record(piece) for piece in pieces]


def _words(text: str) -> list[str]:
    """Split a text wherever a record surely ends."""
    text = re.sub(" ?([/:]) ?", r"\1", " ".join(tidy(text).split()))
    # After a record's mark, a comma that marks no thousands ends it. Before, it may be decimal.
    text = re.sub(r"([/:][^ ,;、]*(?:,\d{3}(?!\d)[^ ,;、]*)*),(?!\d{3}(?!\d))", r"\1 ", text)
    return [word for word in re.split(r"[ ;、]|(?<!\d),|,(?!\d)", text) if word]


def read_records(hall: Hall, texts: Iterable[str]) -> list[TypedRecord]:
    """Read a record a machine. A text may hold several, parted by spaces, commas or semicolons."""
    if hall.walk:
        raise InputError(
            f"machines in {hall.name} change, so advice needs the order of the pulls, which totals "
            f"do not give: try slotgame play --hall {hall.name}"
        )
    records = [*_read_word(hall, word) for word in _words(" ".join(texts))]
    fewest = readout(hall).fewest_records
    if not fewest <= len(records) <= SIMULATE.machines:
        raise InputError(
            f"give from {fewest} to {SIMULATE.machines:,} records, one a machine, "
            f"not {len(records):,}"
        )
    return records

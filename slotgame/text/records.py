"""Reads machines' records as people type them, in the form that the hall's display declares."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from slotgame.bandit.deal import SIMULATE
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.counter import DataCounter
from slotgame.errors import InputError
from slotgame.text.parsing import read_number, read_whole, tidy

MAX_RECORD_PULLS = 10**9


class Record(NamedTuple):
    """One machine's history, as typed after `slotgame advise`."""

    column: tuple[float, ...]  # the pulls, then the sums, as a tally holds them
    fields: dict[str, float | None]  # what was typed, by name


def _read_coins(hall: Hall, text: str) -> Record:
    typed = text.split(hall.display.record_mark)
    if len(typed) != 2:
        raise InputError(f"a {hall.name} record is COINS/PULLS, such as 3/10, not {text!r}")
    pulls = read_whole(typed[1], f"in {text!r}, the pulls", 0, MAX_RECORD_PULLS)
    least, most = hall.display.payout_limits
    read = read_number if hall.display.coin_decimals else read_whole
    coins = read(typed[0], f"in {text!r}, the coins", pulls * least, pulls * most)
    return Record((pulls, coins), {"coins": coins, "pulls": pulls})


def _read_counter(hall: Hall, counter: DataCounter, text: str) -> Record:
    typed = text.split(hall.display.record_mark)
    names = ["spins", *(result.lower() for result in counter.results)]
    if len(typed) not in (len(names) - 1, len(names)):
        form = f"{':'.join(names[:-1])}[:{names[-1]}]".upper()
        raise InputError(f"a {hall.name} record is {form}, such as 3000:11:12, not {text!r}")
    fields = {
        name: read_whole(number, f"in {text!r}, {name}", 0, MAX_RECORD_PULLS)
        for name, number in zip(names, typed, strict=False)
    }
    spins, *hits = fields.values()
    if sum(hits) > spins:
        raise InputError(f"{text!r} has more results than its {spins:,} spins: one a spin at most")
    if misfit := counter.misfit(spins, hits):
        result = counter.results[misfit.result]
        cure = f"leave out {result} that you did not count" if result == counter.results[-1] else ""
        raise InputError(
            f"{text!r} fits no setting: {spins:,} spins give about {misfit.expected:,.0f} "
            f"{result}, not {hits[misfit.result]:,}; {cure or 'check the counts and their order'}"
        )
    # With no coins there are no pulls to average them over.
    return Record((0, *counter.sums(spins, hits)), {name: fields.get(name) for name in names})


def _read_record(hall: Hall, text: str) -> Record:
    counter = hall.display.counter
    return _read_counter(hall, counter, text) if counter else _read_coins(hall, text)


def _read_word(hall: Hall, word: str) -> list[Record]:
    """Read one record or more. A comma marks thousands in 1,500/2,000, but not in 3/10,500/900."""
    try:
        return [_read_record(hall, word)]
    except InputError as error:
        pieces = re.split(r",(?!0\d)", word)
        marked = [piece for piece in pieces if hall.display.record_mark in piece]
        if len(marked) < 2:
            raise
        if len(marked) < len(pieces):
            raise InputError(f"{error} (part records with spaces)") from None
    return [_read_record(hall, piece) for piece in pieces]


def _words(text: str) -> list[str]:
    """Split a text wherever a record surely ends."""
    text = re.sub(" ?([/:]) ?", r"\1", " ".join(tidy(text).split()))
    # After a record's mark, a comma that marks no thousands ends it. Before, it may be decimal.
    text = re.sub(r"([/:][^ ,;、]*(?:,\d{3}(?!\d)[^ ,;、]*)*),(?!\d{3}(?!\d))", r"\1 ", text)
    return [word for word in re.split(r"[ ;、]|(?<!\d),|,(?!\d)", text) if word]


def read_records(hall: Hall, texts: Iterable[str]) -> list[Record]:
    """Read a record a machine. A text may hold several, parted by spaces, commas or semicolons."""
    records = [*_read_word(hall, word) for word in _words(" ".join(texts))]
    fewest = 1 if hall.display.counter else 2  # one counter has an answer: its settings' chances
    if not fewest <= len(records) <= SIMULATE.machines:
        raise InputError(
            f"give from {fewest} to {SIMULATE.machines:,} records, one a machine, "
            f"not {len(records):,}"
        )
    return records

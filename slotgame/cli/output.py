"""Results as a table, CSV or JSON, on standard output."""

import math
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
lazy import csv
lazy import json

lazy from rich.console import Console
lazy from rich.text import Text

from slotgame.text.formatting import plain
from slotgame.text.table import Table, lay_out

type Row = Mapping[str, object]
_WIDEST_PROSE = 100  # columns
_LONG_NUMBER = 10**11  # from here up, a spreadsheet shows and saves a number rounded


def finite(number: float) -> float | None:
    """Return None in place of NaN or infinity, which JSON lacks."""
    return float(number) if math.isfinite(number) else None


def _write(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()  # so that results and warnings reach a terminal in order


def print_json(document: Row | list[dict[str, object]]) -> None:
    _write(json.dumps(document, allow_nan=False))


def _csv_cell(value: object) -> object:
    match value:
        case float():  # first, since most cells are
            return value
        case str():
            return _csv_text(value)
        case bool():
            return "true" if value else "false"
        case int() if value >= _LONG_NUMBER:
            return f"{value:_}"  # a spreadsheet keeps this seed as text, and --seed reads it
        case tuple():
            return list(value)  # in brackets, so that a minus sign does not start a formula
    return value


@lru_cache  # the same names come in row after row
def _csv_text(value: str) -> str:
    text = plain(value)
    return "'" + text if text.lstrip().startswith(tuple("=+-@")) else text  # not a formula


def print_csv(names: Sequence[str], rows: Iterable[Row]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(names)
    writer.writerows([_csv_cell(row[name]) for name in names] for row in rows)
    sys.stdout.flush()


def print_table(table: Table) -> None:
    _write("\n".join(lay_out(table)) + "\n")


def print_line(text: str) -> None:
    """Print a line unwrapped, so that it can be copied."""
    _write(plain(text))


def say(text: str) -> None:
    width = min(shutil.get_terminal_size().columns, _WIDEST_PROSE)
    _write(textwrap.fill(plain(text), width, break_on_hyphens=False, break_long_words=False))


def warn(text: str) -> None:
    print(plain(text), file=sys.stderr)


def warn_skipped(skipped: Mapping[str, str]) -> None:
    for file, cause in skipped.items():
        warn(f"skipped {file}: {cause}")


def print_inked(runs: Iterable[tuple[str, str | None]]) -> None:
    """Print one line, coloured if it goes to a terminal that wants colour."""
    if not sys.stdout.isatty():
        _write("".join(text for text, _ in runs).rstrip())
        return
    line = Text.assemble(*((text, ink or "") for text, ink in runs))
    line.rstrip()
    Console(soft_wrap=True).print(line)

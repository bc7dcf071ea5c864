"""Results as a table, CSV or JSON, on standard output."""

import csv
import json
import math
import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence

from click import style

from slotgame.text.formatting import plain
from slotgame.text.parsing import read_name
from slotgame.text.table import Table, lay_out

Row = Mapping[str, object]


def read_format(typed: str) -> str:
    return read_name(typed, ("table", "csv", "json"), "format")


def finite(number: float) -> float | None:
    """JSON has no NaN."""
    return float(number) if math.isfinite(number) else None


def _write(text: str) -> None:
    sys.stdout.write(text + "\n")
    sys.stdout.flush()  # a closed pipe must show here, where Click deals with it


def print_json(document: Row) -> None:
    _write(json.dumps(document, allow_nan=False))


def _csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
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
    """Unwrapped, so that it can be copied."""
    _write(plain(text))


def say(text: str) -> None:
    width = min(shutil.get_terminal_size().columns, 100)
    _write(textwrap.fill(plain(text), width, break_on_hyphens=False, break_long_words=False))


def warn(text: str) -> None:
    print(plain(text), file=sys.stderr)


def print_inked(runs: Iterable[tuple[str, str | None]]) -> None:
    """One line, coloured if it goes to a terminal that wants colour."""
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    _write("".join(style(t, fg=ink) if ink and coloured else t for t, ink in runs).rstrip())

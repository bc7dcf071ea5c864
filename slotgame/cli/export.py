"""`slotgame export`."""

from itertools import chain
from pathlib import Path

import click

from slotgame.cli import formats, options
lazy from slotgame.cli import output
lazy from slotgame.storage.export import finished_games, pull_rows


@click.command()
@click.argument("paths", type=options.PATH, nargs=-1, required=True, metavar="FILE_OR_FOLDER...")
@formats.options(("csv", "json"))
def export(paths: tuple[Path, ...], form: str) -> None:
    """Write finished games as CSV or JSON, with a row for each pull.

    \b
    Examples:
      slotgame export handed-in --output pulls.csv
      slotgame export handed-in --format json
    """
    games, skipped = finished_games(paths)
    output.warn_skipped(skipped)
    rows = pull_rows(games)
    if form == "json":
        output.print_json(list(rows))
    else:
        first = next(rows)
        output.print_csv(list(first), chain([first], rows))

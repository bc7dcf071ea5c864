"""`slotgame challenge`, `compare` and `export`: a class plays one game, and hands in its games."""

from itertools import chain
from pathlib import Path
from typing import Any

import click

from slotgame.cli import formats, options
from slotgame.errors import InputError
lazy from slotgame.bandit.deal import PLAY
lazy from slotgame.cli import figure, output
lazy from slotgame.features.classroom.command.figures import draw_class
lazy from slotgame.features.classroom.rules.compare import Comparison, Standing, compare_games
lazy from slotgame.features.classroom.rules.export import finished_games, pull_rows
lazy from slotgame.game.codes import Challenge, read_code
lazy from slotgame.text.deals import read_deal
lazy from slotgame.text.formatting import in_all, score
lazy from slotgame.text.table import Table


@click.command()
@click.argument("paths", type=options.PATH, nargs=-1, required=True, metavar="FILE_OR_FOLDER...")
@click.option("--code", metavar="CODE", help="By default, the one most played.")
@formats.options()
@options.plot
def compare(paths: tuple[Path, ...], code: str | None, form: str, plot: Path | None) -> None:
    """Check a class's games, and rank them by cost.

    \b
    Examples:
      slotgame compare handed-in
      slotgame compare handed-in --plot class.png --format csv
    """
    if plot:
        figure.check(plot)
    comparison = compare_games(paths, None if code is None else read_code(code))
    rows = [_row(standing) for standing in comparison.standings]
    if form == "table":
        _print_table(comparison)
    elif form == "csv":
        table = [_with_a_column_a_machine(row) for row in rows]
        output.print_csv(list(table[0]), table)
    else:
        output.print_json(
            {
                "code": comparison.challenge.code,
                "players": [row for row in rows if row["file"]],
                "agents": [row for row in rows if not row["file"]],
                "skipped": [{"file": f, "reason": why} for f, why in comparison.skipped.items()],
            }
        )
    output.warn_skipped(comparison.skipped)
    if plot:
        draw_class(comparison, plot)


def _row(standing: Standing) -> dict[str, object]:
    return {
        "rank": standing.rank,
        "name": standing.name,
        "kind": "player" if standing.file else "agent",
        "regret": standing.regret,
        "coins": standing.coins,
        "luck": standing.luck,
        "advised": standing.advised,
        "note": standing.note,
        "file": standing.file,
        "given_up": standing.cost,
        "machine_pulls": standing.pulls,
    }


def _with_a_column_a_machine(row: dict[str, Any]) -> dict[str, object]:
    others = {name: value for name, value in row.items() if name != "machine_pulls"}
    return others | {f"machine_{n}_pulls": each for n, each in enumerate(row["machine_pulls"], 1)}


def _print_table(comparison: Comparison) -> None:
    deal, code = comparison.challenge.deal, comparison.challenge.code
    rows = [
        [
            str(s.rank or ""),
            s.name,
            "" if s.cost is None else in_all(deal.hall, s.cost),
            in_all(deal.hall, s.regret),
            score(deal.hall, s.coins),
            "" if s.advised is None else f"{s.advised:,}",
            " ".join(f"{pulls:{len(str(deal.pulls))}}" for pulls in s.pulls),
            s.note if s.file else "agent",
        ]
        for s in comparison.standings
    ]
    output.say(f"{deal}; {f'code {code}' if code else 'fixed means'}")
    output.say("")
    titles = ("rank", "<name", "cost", "regret", "coins", "advised", "<by machine", "<")
    output.print_table(Table(titles, rows))
    about = "about " if comparison.approximate else ""
    cost = f"Cost is {about}how far the pulls fell short of perfect play, on what had been seen."
    if comparison.standings[0].cost is None:
        cost = "Pulls have no cost in this hall, so the ranks go by regret."
    output.say(
        f"{cost} Regret is how far they fell short of the best machine. Advised counts the pulls "
        "made with the advisor in view, and by machine those of each machine."
    )


@click.command()
@options.deal
@click.option("--advisor/--no-advisor", default=True, help="Allow the advisor, or bar it.")
def challenge(advisor: bool, **given: str | None) -> None:
    """Print a code that deals everyone the same machines.

    A code holds a seed, and cannot hold --means or --preset.

    \b
    Examples:
      slotgame challenge
      slotgame challenge --hall jackpot --pulls 50 --no-advisor
    """
    deal = read_deal(PLAY, **given)
    code = Challenge(deal, advisor).code
    if code is None:
        raise InputError("a code cannot hold fixed means: leave out --means and --preset")
    output.print_line(code)
    output.warn(f"{deal}{'' if advisor else ', no advisor'}: slotgame play {code}")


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

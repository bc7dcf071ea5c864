"""`slotgame challenge`, `compare` and `export`: a class plays one hall, and hands in its games."""

from itertools import chain
from pathlib import Path

import click

from slotgame.cli import formats, options
from slotgame.errors import InputError
from slotgame.features.classroom.command.figures import draw_class
lazy from slotgame.bandit.deal import PLAY
lazy from slotgame.cli import figure, output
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
    """Check a class's games, and rank them by coins given up.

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
        output.print_csv(list(rows[0]), rows)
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
    score = standing.score
    return {
        "rank": standing.rank,
        "name": score.name,
        "kind": "player" if standing.file else "agent",
        "regret": score.regret,
        "coins": score.coins,
        "luck": score.luck,
        "advised": standing.advised,
        "note": standing.note,
        "file": standing.file,
        "given_up": score.given_up,
    }


def _print_table(comparison: Comparison) -> None:
    deal, code = comparison.challenge.deal, comparison.challenge.code
    rows = [
        [
            str(s.rank or ""),
            s.score.name,
            in_all(deal.hall, s.score.given_up),
            in_all(deal.hall, s.score.regret),
            score(deal.hall, s.score.coins),
            in_all(deal.hall, s.score.luck, "+"),
            "" if s.advised is None else f"{s.advised:,}",
            s.note if s.file else "agent",
        ]
        for s in comparison.standings
    ]
    output.say(f"{deal}; {f'code {code}' if code else 'fixed means'}")
    output.say("")
    titles = ("rank", "<name", "given up", "regret", "coins", "luck", "advised", "<")
    output.print_table(Table(titles, rows))
    cost = "about what" if comparison.approximate else "what"
    output.say(
        f"Given up is {cost} the pulls cost against best play, on what the player had seen. "
        "Regret is the coins missed, in hindsight. Advised counts the pulls made with the advisor "
        "in view."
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

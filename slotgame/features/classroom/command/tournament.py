"""`slotgame tournament`."""

from pathlib import Path

import click

from slotgame.cli import formats, options
from slotgame.features.classroom.command.figures import draw_tournament
lazy from slotgame.bandit.deal import SIMULATE
lazy from slotgame.cli import figure, output, results
lazy from slotgame.features.classroom.rules.tournament import (
    Tournament,
    default_tournament_runs,
    hold_tournament,
)
lazy from slotgame.lab.simulator import MAX_CORES, MAX_RUNS
lazy from slotgame.text.deals import read_deal
lazy from slotgame.text.formatting import count
lazy from slotgame.text.parsing import read_number, read_whole

_LONGEST_TIME_LIMIT = 86_400  # seconds


@click.command()
@click.argument("folder", type=options.PATH)
@options.deal
@options.runs
@click.option(
    "--time-limit", default="60", metavar="SECONDS", help="For all of an agent's games: 60."
)
@options.cores
@formats.options()
@options.plot
def tournament(
    folder: Path,
    runs: str | None,
    time_limit: str,
    cores: str | None,
    form: str,
    plot: Path | None,
    **given: str | None,
) -> None:
    """Mark a folder of agents, on the same tapes.

    Each .py file that defines a function choose or a class Agent plays, beside the built-in agents.
    This runs the files' code with your own rights, so use it only on code that you trust.

    \b
    Examples:
      slotgame tournament homework
      slotgame tournament homework --seed 1 --output marks.csv --plot class.png
    """
    deal = read_deal(SIMULATE, **given)
    games = default_tournament_runs(deal) if runs is None else read_whole(runs, "runs", 1, MAX_RUNS)
    seconds = read_number(time_limit, "the time limit, in seconds,", 0.1, _LONGEST_TIME_LIMIT)
    processes = None if cores is None else read_whole(cores, "cores", 1, MAX_CORES)
    if plot:
        figure.check(plot)
    with results.progress_bar() as progress:
        held = hold_tournament(folder, deal, games, seconds, processes, progress)
    try:
        _report(held, form)
    finally:  # a reader such as `head` may leave early
        if plot:
            draw_tournament(held, plot)


def _report(held: Tournament, form: str) -> None:
    simulation = held.simulation
    files = {name: str(file) for name, file in held.files.items()}
    rows = [
        {"agent": row["agent"], "file": files.get(str(row["agent"]))} | row
        for row in results.rows(simulation, with_curves=form == "json")
    ]
    failed = [{"file": str(file), "reason": reason} for file, reason in held.failures]
    if form == "json":
        output.print_json(results.about(simulation) | {"results": rows, "failed": failed})
    elif form == "csv":  # a failure has a row too, so that nobody goes missing from the marks
        repeat = {"seed": simulation.deal.seed, "runs": simulation.runs}
        names = {file: name for name, file in files.items()}
        columns = [*rows[0], *repeat, "reason"]
        rows += [{"agent": names.get(each["file"]), **each} for each in failed]
        output.print_csv(columns, [dict.fromkeys(columns) | row | repeat for row in rows])
    else:
        labels = {
            result.agent: result.agent if result.agent in files else f"({result.agent})"
            for result in simulation.results
        }
        results.print_table(simulation, labels)
        output.say("Regret is coins missed. The built-in agents are in brackets.")
        if failed:
            output.say("")
            output.say(f"{count(len(failed), 'file')} failed:")
        for file, reason in held.failures:
            output.print_line(f"{file}: {reason}")

"""`slotgame tournament`."""

from pathlib import Path
from typing import Any

import click

from slotgame.cli import formats, options
lazy from slotgame.bandit.agents import AGENTS
lazy from slotgame.bandit.deal import SIMULATE
lazy from slotgame.cli import figure, results
lazy from slotgame.cli.agents import load_agent
lazy from slotgame.features.classroom.command import marks
lazy from slotgame.features.classroom.command.feedback import make_folder, write_feedback
lazy from slotgame.features.classroom.command.figures import draw_tournament
lazy from slotgame.features.classroom.rules.submissions import find_submissions
lazy from slotgame.features.classroom.rules.tournament import hold_tournament, usual_runs
lazy from slotgame.lab.simulator import MAX_CORES, MAX_RUNS
lazy from slotgame.text.deals import read_deal
lazy from slotgame.text.parsing import read_number, read_whole

_LONGEST_TIME_LIMIT = 86_400  # seconds


@click.command()
@click.argument("folder", type=options.PATH)
@options.lab_deal
@options.runs
@click.option("--against", default="ucb", metavar="AGENT", help="The agent to beat: ucb.")
@click.option("--feedback", type=options.PATH, metavar="DIR", help="Write each student a note.")
@click.option("--prefer", multiple=True, metavar="NAME", help="The file or class to mark.")
@click.option("--time-limit", default="60", metavar="SECONDS", help="CPU time for a student: 60.")
@options.cores
@formats.options()
@options.plot
def tournament(
    folder: Path,
    runs: str | None,
    against: str,
    feedback: Path | None,
    prefer: tuple[str, ...],
    time_limit: str,
    cores: str | None,
    form: str,
    plot: Path | None,
    **given: Any,
) -> None:
    """Mark a folder of agents, on the same games.

    Each student's function choose, or class with that method, plays beside the built-in agents.
    This runs the files' code with your own rights, so use it only on code that you trust.

    \b
    Examples:
      slotgame tournament homework
      slotgame tournament homework --seed 1 --output marks.csv --feedback notes
    """
    deal = read_deal(SIMULATE, **given)
    games = usual_runs(deal) if runs is None else read_whole(runs, "runs", 1, MAX_RUNS)
    seconds = read_number(time_limit, "the time limit, in seconds,", 0.1, _LONGEST_TIME_LIMIT)
    processes = None if cores is None else read_whole(cores, "cores", 1, MAX_CORES)
    if plot:
        figure.check(plot)
    to_beat = load_agent(against)
    found = find_submissions(folder, {*AGENTS, to_beat.name}, prefer, leave_out=feedback)
    if feedback:
        make_folder(feedback, folder)
    with results.progress_bar() as progress:
        held = hold_tournament(found, to_beat, deal, games, seconds, processes, progress)
    try:
        marks.report(held, form)
    finally:  # a reader such as `head` may leave early
        if feedback:
            write_feedback(held, feedback)
        if plot:
            draw_tournament(held, plot)

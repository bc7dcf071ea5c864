"""A tournament's marks, as a table, CSV or JSON."""

from typing import Any

from slotgame.cli import output, results
from slotgame.features.classroom.rules.tournament import Tournament, verdict
from slotgame.lab.simulator import WILL_NOT_REPEAT
from slotgame.text.formatting import count
from slotgame.text.results import heading
from slotgame.text.table import Table

type Row = dict[str, Any]


def rows(held: Tournament, with_curves: bool = False) -> list[Row]:
    """List the figures of `simulate`, with the file and the verdict."""
    table = []
    figures = results.rows(held.simulation, with_curves)
    for result, row in zip(held.simulation.results, figures, strict=True):
        work, difference = held.marked.get(result.agent), result.minus(held.against)
        judged = {
            "against": difference.mean,
            "against_low": output.finite(difference.low),
            "against_high": output.finite(difference.high),
            "verdict": None if result is held.against else verdict(difference),
            "note": WILL_NOT_REPEAT if result.agent in held.will_not_repeat else None,
        }
        table.append({"agent": result.agent, "file": work and str(work.file)} | row | judged)
    return table


def shown(figure: float | None, sign: str = "") -> str:
    return "–" if figure is None else f"{figure:{sign}z,.2f}"


def interval(row: Row) -> str:
    return f"{shown(row['against_low'], '+')} to {shown(row['against_high'], '+')}"


def report(held: Tournament, form: str) -> None:
    marked = rows(held, with_curves=form == "json")
    failed = [
        {"agent": each.name, "file": str(each.file), "reason": each.reason}
        for each in held.failures
    ]
    against = {"against_agent": held.against.agent}
    if form == "json":
        about = results.about(held.simulation) | against
        output.print_json(about | {"results": marked, "failed": failed})
    elif form == "csv":  # a failure has a row too, so that nobody goes missing from the marks
        dealt = results.dealt(held.simulation) | against
        columns = [*marked[0], "reason", *dealt]
        output.print_csv(columns, [dict.fromkeys(columns) | row | dealt for row in marked + failed])
    else:
        _print_table(held, marked)
    for failure in held.failures if form != "table" else ():
        output.warn(f"no mark for {failure.name}: {failure.reason}")


def _print_table(held: Tournament, marked: list[Row]) -> None:
    against = held.against.agent
    lines = [
        [
            row["agent"] if row["file"] else f"({row['agent']})",
            shown(row["regret"]),
            shown(row["regret_se"]),
            shown(row["against"], "+"),
            interval(row),
            row["verdict"] or "",
            str(held.marked.get(row["agent"], "")),
        ]
        for row in marked
    ]
    output.say(heading(held.simulation))
    output.say("")
    titles = ("<agent", "regret", "± SE", f"minus {against}", "95% interval", "<verdict", "<marked")
    output.print_table(Table(titles, lines))
    output.say("Less regret is better. The agents in brackets are not the students'.")
    for name in sorted(held.will_not_repeat):
        output.print_line(f"{name}: {WILL_NOT_REPEAT}")
    if held.failures:
        output.say("")
        output.say(f"{count(len(held.failures), 'student')} could not be marked:")
    for failure in held.failures:
        output.print_line(f"{failure.name} ({failure.file}): {failure.reason}")

"""`slotgame advise`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from slotgame.cli import options
from slotgame.errors import InputError

if TYPE_CHECKING:
    from slotgame.bandit.advisor import Advice
    from slotgame.bandit.halls.hall import Record


@click.command(context_settings={"ignore_unknown_options": True})  # -1/5 is a record
@click.argument("records", nargs=-1, required=True, metavar="COINS/PULLS...")
@options.hall
@options.variance
@options.form
def advise(records: tuple[str, ...], hall: str | None, variance: str | None, form: str) -> None:
    """Ask the advisor about any records, one a machine.

    In pachislot a record is SPINS:BIG:REG[:GRAPES], as read off a machine's data counter.

    \b
    Examples:
      slotgame advise 9/10 2/2 0/1
      slotgame advise --hall jackpot 31/20 4/6 --format json
      slotgame advise --hall pachislot 3000:11:12:505 8000:33:30
    """
    import numpy as np

    from slotgame.bandit.advisor import advise_on_records
    from slotgame.bandit.halls import DEFAULT_HALL
    from slotgame.cli import output
    from slotgame.text.deals import find_hall
    from slotgame.text.parsing import read_variance
    from slotgame.text.records import read_records

    for text in records:
        if text.startswith("--"):
            raise InputError(f"no such option: {text}; advise has --hall, --variance and --format")
    form = output.read_format(form)
    rules = DEFAULT_HALL if hall is None else find_hall(hall)
    constant = None if variance is None else read_variance(variance)
    read = read_records(rules, records)
    advice = advise_on_records(rules, np.array([record.column for record in read]).T, constant)
    if form == "table":
        _print_table(advice, read)
        return
    rows = [_row(advice, n, record) for n, record in enumerate(read)]
    if form == "json":
        note = {"caveat": rules.display.caveat} if rules.display.caveat else {}
        output.print_json({"pick": advice.pick + 1, "hall": rules.name, "machines": rows, **note})
        return
    for n, row in enumerate(rows):
        row.pop("settings", None)
        row.update({f"setting_{k}": p for k, p in enumerate(_chances(advice, n), 1)})
        row["pick"] = n == advice.pick
    output.print_csv(list(rows[0]), rows)
    if rules.display.caveat:
        output.warn(rules.display.caveat)


def _chances(advice: Advice, machine: int) -> list[float]:
    return [] if advice.chances is None else [*advice.chances[machine].tolist()]


def _row(advice: Advice, machine: int, record: Record) -> dict[str, object]:
    from slotgame.cli.output import finite

    row: dict[str, object] = {"machine": machine + 1, "coins": None, "pulls": None, **record.fields}
    for name in ("mean", "v", "ucb", "low", "high", "kl_bound", "p_best", "expected"):
        row[name] = finite(getattr(advice, name)[machine])
    if row["coins"] is None:
        row["kl_bound"] = None
    if advice.chances is not None:
        row["settings"] = _chances(advice, machine)
    return row


def _print_table(advice: Advice, records: list[Record]) -> None:
    from slotgame.cli import output
    from slotgame.text.formatting import chance, per_pull
    from slotgame.text.reasons import footnotes, kl_cell, why_advised
    from slotgame.text.table import Table

    def figure(value: float) -> str:
        return per_pull(advice.hall, value)

    rows = []
    for n, record in enumerate(records):
        row = {"": "▶" * (n == advice.pick), "machine": str(n + 1)}
        row |= {name: "–" if v is None else f"{v:,}" for name, v in record.fields.items()}
        if advice.chances is None:
            ends = f"{figure(advice.low[n])} to {figure(advice.high[n])}"
            row |= {"mean": figure(advice.mean[n]), "ucb": figure(advice.ucb[n])}
            row |= {
                "95% interval": ends if advice.pulls[n] else "–",
                "KL bound": kl_cell(advice, n),
            }
        else:
            chances = enumerate(_chances(advice, n), 1)
            row |= {f"{'setting ' * (k == 1)}{k}": chance(p) for k, p in chances}
            row["expected"] = figure(advice.expected[n])
        rows.append(row | {"P(best)": chance(advice.p_best[n])})
    output.print_table(Table(list(rows[0]), [list(row.values()) for row in rows]))
    output.say(why_advised(advice))
    for note in (
        (advice.hall.display.caveat,)
        if advice.hall.display.caveat
        else footnotes(advice, advice.pick)
    ):
        output.say(note)

"""`slotgame advise`."""

from typing import Any

import click

from slotgame.cli import formats, options
from slotgame.errors import InputError
lazy from slotgame import api
lazy from slotgame.bandit.advisor import Advice
lazy from slotgame.cli import output
lazy from slotgame.cli.output import finite
lazy from slotgame.game.position import Position
lazy from slotgame.text.formatting import score
lazy from slotgame.text.prices import price_columns, why_best
lazy from slotgame.text.readouts import readout
lazy from slotgame.text.readouts.coins import Column, TypedRecord
lazy from slotgame.text.reasons import HOW_TO_BEAT_UCB
lazy from slotgame.text.records import read_records
lazy from slotgame.text.table import Table


@click.command(context_settings={"ignore_unknown_options": True})  # -1/5 is a record
@click.argument("records", nargs=-1, required=True, metavar="COINS/PULLS...")
@options.hall
@options.variance
@click.option("--left", metavar="H", help="Pulls left: adds what each pull teaches and costs.")
@formats.options()
def advise(records: tuple[str, ...], form: str, **given: Any) -> None:
    """Ask the advisor about any records, one a machine.

    In pachislot a record is SPINS:BIG:REG[:GRAPES], as read off a machine's data counter, and
    one record is enough.

    \b
    Examples:
      slotgame advise 9/10 2/2 0/1
      slotgame advise 6/10 1/2 --left 60
      slotgame advise --hall jackpot 31/20 4/6 --format json
      slotgame advise --hall normal 3.5/10 -1.2/4
      slotgame advise --hall pachislot 3000:11:12:505 8000:33:30
    """
    for text in records:
        if text.startswith("--"):
            raise InputError(
                f"no such option: {text}; advise has --hall, --variance, --left, --format "
                "and --output"
            )
    advice = api.advise(" ".join(records), **given)
    rules = advice.hall
    read = read_records(rules, records)
    if form == "table":
        _print_table(advice, read)
        return
    rows = [_row(advice, n, record) for n, record in enumerate(read)]
    if form == "json":
        note: dict[str, Any] = {"caveat": rules.display.caveat} if rules.display.caveat else {}
        if rules.moved_from:
            note["prior_centre"] = rules.centre
        output.print_json({"pick": advice.pick + 1, "hall": rules.name, "machines": rows, **note})
        return
    for n, row in enumerate(rows):
        row.update({f"setting_{k}": p for k, p in enumerate(row.pop("settings", ()), 1)})
        row["pick"] = n == advice.pick
    output.print_csv(list(rows[0]), rows)
    for caveat in _caveats(advice):
        output.warn(caveat)


def _caveats(advice: Advice) -> list[str]:
    hall = advice.hall
    if hall.moved_from:
        return [
            f"{hall.name} would all but never deal such machines, so the prior is centred on "
            f"{hall.centre:z,.{advice.decimals}f} in place of {hall.moved_from.centre:g}."
        ]
    return [hall.display.caveat] if hall.display.caveat else []


def _row(advice: Advice, machine: int, record: TypedRecord) -> dict[str, Any]:
    row: dict[str, Any] = {"machine": machine + 1, "coins": None, "pulls": None, **record.fields}
    for name in ("mean", "v", "ucb", "low", "high", "kl_bound", "p_best", "expected"):
        row[name] = finite(getattr(advice, name)[machine])
    if advice.teaches is not None and advice.cost is not None:
        row |= {"teaches": float(advice.teaches[machine]), "cost": float(advice.cost[machine])}
    return row | readout(advice.hall).own_fields(advice, machine)


def _print_table(advice: Advice, records: list[TypedRecord]) -> None:
    def as_typed(name: str, number: float | None) -> str:
        if number is None:
            return "–"
        return score(advice.hall, number) if name == "coins" else f"{number:,}"

    machines, figures = range(len(records)), readout(advice.hall).columns(advice)
    columns = [Column("machine", [str(n + 1) for n in machines])]
    for name in records[0].fields:
        columns.append(Column(name, [as_typed(name, record.fields[name]) for record in records]))
        figures.pop(name, None)
    is_a_choice = len(records) > 1
    if is_a_choice:
        columns.insert(0, Column("", ["▶" if n == advice.pick else "" for n in machines]))
    else:
        del figures["p_best"]
    position = Position.of_advice(advice) if advice.left else None
    if position:
        figures.pop("expected", None)  # it is what a machine pays
        figures |= {title: Column(title, cells) for title, cells in price_columns(position).items()}
    titles, cells, _ = zip(*columns, *figures.values(), strict=True)
    output.print_table(Table(titles, list(zip(*cells, strict=True))))
    if is_a_choice:
        output.say(readout(advice.hall).why_advised(advice, position))
        if position:
            output.say(why_best(position))
        if position and position.grade(advice.pick) and advice.hall.advised_by == "ucb":
            output.say(HOW_TO_BEAT_UCB)
    notes = (
        [] if advice.hall.display.caveat else readout(advice.hall).footnotes(advice, advice.pick)
    )
    for note in notes + _caveats(advice):
        output.say(note)

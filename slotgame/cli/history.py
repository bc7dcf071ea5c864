"""`slotgame history`."""

import click

from slotgame.cli import options


@click.command()
@options.form
def history(form: str) -> None:
    """List your games, and your record against each rival.

    \b
    Examples:
      slotgame history
      slotgame history --format csv
    """
    from slotgame.cli import output
    from slotgame.storage.history import Entry, games_table, read_history, records_table
    from slotgame.storage.store import data_folder

    form = output.read_format(form)
    entries, records, refused = read_history()
    for file, cause in refused.items():
        output.warn(f"skipped {file}: {cause}")
    if form == "table":
        if records:
            output.print_table(records_table(records))
        if entries:
            output.print_table(games_table(entries))
        output.say(f"{'The files are' if entries else 'There are no games yet'} in {data_folder()}")
        return
    games = [entry._asdict() | {"started": entry.started.isoformat()} for entry in entries]
    if form == "csv":
        output.print_csv(Entry._fields, games)
        return
    fields = ("rival", "hall", "advisor", "won", "tied", "lost", "margin")
    output.print_json(
        {
            "games": games,
            "records": [{name: getattr(record, name) for name in fields} for record in records],
            "skipped": [{"file": file, "reason": cause} for file, cause in refused.items()],
        }
    )

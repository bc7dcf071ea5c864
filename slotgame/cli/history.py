"""`slotgame history`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from slotgame.cli import formats

if TYPE_CHECKING:
    from slotgame.game.history import Entry, History, Record

_GAME_KEYS = (
    *("file", "started", "hall", "machines", "pulls", "pulls_made", "finished", "coins"),
    *("advisor", "rival", "rival_coins", "running_margin", "daily", "repeat"),
)


@click.command()
@formats.options()
def history(form: str) -> None:
    """List your games, and your record against each rival.

    \b
    Examples:
      slotgame history
      slotgame history --output games.csv
    """
    from slotgame.cli import output
    from slotgame.game.history import streak
    from slotgame.storage.history import read_history

    past = read_history()
    for file, cause in past.refused.items():
        output.warn(f"skipped {file}: {cause}")
    if form == "table":
        _print_tables(past)
    elif form == "csv":
        output.print_csv(_GAME_KEYS, map(_game_row, past.entries))
    else:
        output.print_json(
            {
                "games": [_game_row(entry) for entry in past.entries],
                "records": [_record_row(record) for record in past.records],
                "daily_streak": streak(past.entries),
                "skipped": [{"file": file, "reason": why} for file, why in past.refused.items()],
            }
        )


def _game_row(entry: Entry) -> dict[str, object]:
    return {
        "file": entry.file,
        "started": entry.started.isoformat(),
        "hall": entry.deal.hall.name,
        "machines": entry.deal.machines,
        "pulls": entry.deal.pulls,
        "pulls_made": entry.pulls_made,
        "finished": entry.finished,
        "coins": entry.coins,
        "advisor": entry.advisor,
        "rival": entry.rival,
        "rival_coins": entry.rival_coins,
        "running_margin": entry.running_margin,
        "daily": entry.daily is not None,
        "repeat": entry.repeat,
    }


def _record_row(record: Record) -> dict[str, object]:
    return {
        "rival": record.rival,
        "hall": record.hall,
        "advisor": record.advisor,
        "won": record.won,
        "tied": record.tied,
        "lost": record.lost,
        "margin": record.margin,
    }


def _print_tables(past: History) -> None:
    from slotgame.cli import output
    from slotgame.game.history import streak
    from slotgame.storage.folder import data_folder
    from slotgame.text import history as words

    if past.records:
        output.print_table(words.records_table(past.records))
    if past.entries:
        output.print_table(words.games_table(past.entries))
    if any(entry.repeat for entry in past.entries):
        output.say(words.REPEAT_NOTE)
    if days := streak(past.entries):
        output.say(words.streak_line(days))
    opening = "The files are" if past.entries or past.refused else "There are no games yet"
    output.say(f"{opening} in {data_folder()}")

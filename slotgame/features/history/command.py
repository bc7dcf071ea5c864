"""`slotgame history`."""

import gc

import click

from slotgame.cli import formats
lazy from slotgame.cli import output
lazy from slotgame.features.history import words
lazy from slotgame.features.history.rules import History, Level, RivalRecord, measure_level
lazy from slotgame.features.history.store import read_history
lazy from slotgame.game.past import PastGame, streak
lazy from slotgame.storage.folder import data_folder

_GAME_KEYS = (
    *("file", "started", "hall", "machines", "pulls", "pulls_made", "finished", "coins"),
    *("advisor", "rival", "rival_coins", "running_margin", "daily", "repeat", "given_up"),
)


@click.command()
@formats.options()
def history(form: str) -> None:
    """List your games, your record and your level.

    \b
    Examples:
      slotgame history
      slotgame history --output games.csv
    """
    gc.disable()  # thousands of games make no garbage, and looking for it is slow
    context = click.get_current_context()
    context.call_on_close(gc.enable)
    past = read_history(context.meta["offers"])
    output.warn_skipped(past.refused)
    if form == "table":
        _print_tables(past)
    elif form == "csv":
        output.print_csv(_GAME_KEYS, map(_game_row, past.entries))
    else:
        output.print_json(
            {
                "games": [_game_row(entry) for entry in past.entries],
                "records": [_record_row(record) for record in past.records],
                "level": _level_document(measure_level(past.entries)),
                "daily_streak": streak(past.entries),
                "skipped": [{"file": file, "reason": why} for file, why in past.refused.items()],
            }
        )


def _game_row(entry: PastGame) -> dict[str, object]:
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
        "running_margin": entry.running_lead,
        "daily": entry.daily is not None,
        "repeat": entry.repeat,
        "given_up": entry.cost,
    }


def _record_row(record: RivalRecord) -> dict[str, object]:
    return {
        "rival": record.rival,
        "hall": record.hall,
        "advisor": record.advisor,
        "won": record.won,
        "tied": record.tied,
        "lost": record.lost,
        "margin": record.lead,
    }


def _level_document(level: Level | None) -> dict[str, object] | None:
    if level is None:
        return None
    kinds = {(game.deal.hall.name, game.deal.machines, game.deal.pulls) for game in level.games}
    hall, machines, pulls = kinds.pop() if len(kinds) == 1 else (None, None, None)
    you, ucb = (
        {"name": name, "level": skill, "level_se": skill_se, "given_up": cost, "given_up_se": se}
        for name, (skill, skill_se), (cost, se) in (level.you, level.ucb)
    )
    return {
        "hall": hall,
        "machines": machines,
        "pulls": pulls,
        "games": len(level.games),
        "advised_games": sum(game.advisor for game in level.games),
        "you": you,
        "agents": [ucb],
    }


def _print_tables(past: History) -> None:
    if past.records:
        output.print_table(words.records_table(past.records))
    if past.entries:
        output.print_table(words.games_table(past.entries))
    for file in past.others:
        output.say(file.about)
    if any(entry.repeat for entry in past.entries):
        output.say(words.REPEAT_NOTE)
        output.say("")
    if level := measure_level(past.entries):
        output.say(f"{words.level_title(level)}:")
        output.print_table(words.level_table(level))
        output.say(words.LEVEL_NOTE)
    elif past.entries:
        output.say(words.NO_LEVEL_NOTE)
    if days := streak(past.entries):
        output.say(words.streak_line(days))
    opening = "The files are" if past.entries or past.refused else "There are no games yet"
    output.say(f"{opening} in {data_folder()}")

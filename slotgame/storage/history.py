"""Reads the past games from the data folder."""

import contextlib
import re
from datetime import date

from slotgame.errors import InputError
from slotgame.game.game import Game
from slotgame.game.history import Entry, History, build_history, machines_of, streak
from slotgame.game.level import costs_of
from slotgame.storage.folder import game_files
from slotgame.storage.loading import load_all
from slotgame.storage.matches import HALL_NAME
from slotgame.storage.saved import Saved, exact_coins, read_bytes

PRICED_GAMES = 50
PRICED_PULLS = 50_000


def read_history() -> History:
    games, refused = load_all(game_files())
    causes = {file: str(error) for file, error in sorted(refused.items())}
    history = build_history([_entry(file, saved) for file, saved in games.items()], causes)
    latest = _games_to_price(history.entries)
    logs = [games[entry.file].pull_log() for entry in latest]
    for entry, costs in zip(latest, costs_of(logs), strict=True):
        entry.given_up = float(costs.sum())
    return history


def _games_to_price(newest_first: list[Entry]) -> list[Entry]:
    """Choose as many of the latest finished games as can be priced in a moment."""
    chosen: list[Entry] = []
    pulls = 0
    for entry in newest_first:
        if entry.finished:
            pulls += entry.pulls_made
            if len(chosen) == PRICED_GAMES or pulls > PRICED_PULLS:
                break
            chosen.append(entry)
    return chosen


def is_repeat(game: Game) -> bool:
    """Say whether a saved game that began earlier, finished or not, had the same machines."""
    return any(
        entry.started < game.started and machines_of(entry.deal) == machines_of(game.deal)
        for entry in _entries_with("seed", str(game.deal.seed))
    )


def daily_streak(today: date | None = None) -> int:
    """Count the days in a row, up to today or yesterday, whose daily hall was finished."""
    return streak(_entries_with("advisor_allowed", "false"), today)


def _entries_with(key: str, value: str) -> list[Entry]:
    """Load only the games whose JSON has this key and value, which is quicker than loading all."""
    pattern = re.compile(rf'"{key}"\s*:\s*{value}\b'.encode())
    files = []
    with contextlib.suppress(InputError):  # the history names what cannot be read
        for file in game_files():
            with contextlib.suppress(InputError):
                if pattern.search(read_bytes(file)):
                    files.append(file)
    return [_entry(file, saved) for file, saved in load_all(files).games.items()]


def _entry(file: str, saved: Saved) -> Entry:
    deal, rival = saved.deal.deal(), saved.rival
    both_finished = saved.finished and rival.machine
    return Entry(
        file=file,
        started=saved.started,
        deal=deal,
        pulls_made=saved.made,
        coins=saved.coins,
        advisor_allowed=saved.advisor_allowed,
        advisor=any(saved.pulls.advisor),
        rival=rival.name,
        rival_coins=exact_coins(deal.hall, rival.coins) if both_finished else None,
        in_match=bool(HALL_NAME.fullmatch(file)),
    )

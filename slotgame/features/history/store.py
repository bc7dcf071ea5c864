"""Reads every game in the data folder, and works out the cost of the latest."""

from collections.abc import Callable, Mapping
from typing import Any

from slotgame.features.history.rules import History, build_history
from slotgame.game.grades import grade
from slotgame.game.past import PastGame
from slotgame.storage.folder import damaged_choices, game_files
from slotgame.storage.loading import load_all
from slotgame.storage.past import past_game

PRICED_GAMES = 50
PRICED_PULLS = 50_000


def read_history(offers: Mapping[str, Callable[..., Any]] | None = None) -> History:
    """A feature lists its own files by an offer whose name ends in `_files`, and needs no app."""
    listed = [*offer(None) for name, offer in (offers or {}).items() if name.endswith("_files")]
    games, refused = load_all(game_files())
    causes = {file: str(error) for file, error in sorted(refused.items())}
    causes |= {file.path: file.about for file in (*listed, *damaged_choices()) if not file.resume}
    history = build_history([past_game(file, saved) for file, saved in games.items()], causes)
    latest = _games_to_price(history.entries)
    logs = [games[entry.file].pull_log() for entry in latest]
    for entry, grades in zip(latest, grade(logs), strict=True):
        entry.cost, entry.blind_cost = grades.cost, grades.blind_cost
    return history._replace(others=[file for file in listed if file.resume])


def _games_to_price(newest_first: list[PastGame]) -> list[PastGame]:
    """Choose as many of the latest finished games as can be priced in a moment."""
    chosen: list[PastGame] = []
    pulls = 0
    for entry in newest_first:
        if entry.finished and entry.deal.hall.has_prices:
            pulls += entry.pulls_made
            if len(chosen) == PRICED_GAMES or pulls > PRICED_PULLS:
                break
            chosen.append(entry)
    return chosen

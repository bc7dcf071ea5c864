"""Asks the data folder whether machines have been played before, and for the daily streak."""

import contextlib
import os
import re
from collections.abc import Callable

from slotgame.errors import InputError
from slotgame.game.game import Game
from slotgame.game.past import PastGame, machines_of, streak
from slotgame.storage.files import read_bytes
from slotgame.storage.folder import ROUND_NAME, game_files
from slotgame.storage.loading import load_all
from slotgame.storage.saved import Saved


def is_repeat(game: Game) -> bool:
    """Say whether a game on the same machines began earlier than this one, or ended earlier."""
    return any(
        entry.started < game.started or (entry.started == game.started and entry.repeat)
        for entry in _same_machines(game)
    )


def was_revealed(game: Game) -> bool:
    """Say whether a game that began after this one has been finished on the same machines."""

    def may_be_later(name: str) -> bool:
        return name >= name_prefix(game) or bool(ROUND_NAME.fullmatch(name))

    others = _same_machines(game, may_be_later)
    return any(entry.finished and entry.started > game.started for entry in others)


def name_prefix(game: Game) -> str:
    return f"{game.started:%Y%m%d-%H%M%S}-"


def _same_machines(game: Game, by_name: Callable[[str], bool] = bool) -> list[PastGame]:
    same_seed = _games_with("seed", str(game.deal.seed), by_name)
    return [entry for entry in same_seed if machines_of(entry.deal) == machines_of(game.deal)]


def daily_streak() -> int:
    """Count the days in a row, up to today or yesterday, whose daily game was finished."""
    return streak(_games_with("advisor_allowed", "false"))


def _games_with(key: str, value: str, by_name: Callable[[str], bool] = bool) -> list[PastGame]:
    """Load only the games whose JSON has this key and value, which is quicker than loading all."""
    pattern = re.compile(rf'"{key}"\s*:\s*{value}\b'.encode())
    files = []
    with contextlib.suppress(InputError):  # the history names what cannot be read
        for file in game_files():
            with contextlib.suppress(InputError):
                if by_name(file.rpartition(os.sep)[2]) and pattern.search(read_bytes(file)):
                    files.append(file)
    return [past_game(file, saved) for file, saved in load_all(files).games.items()]


def past_game(file: str, saved: Saved) -> PastGame:
    deal, rival = saved.deal.deal(), saved.rival
    both_finished = saved.finished and rival.machine
    return PastGame(
        file=file,
        started=saved.started,
        deal=deal,
        pulls_made=saved.made,
        coins=saved.coins,
        advisor_allowed=saved.advisor_allowed,
        advisor=any(saved.pulls.advisor),
        rival=rival.name,
        rival_coins=deal.hall.as_paid(rival.coins) if both_finished else None,
        in_match=bool(ROUND_NAME.fullmatch(file)),
        repeat=saved.finished and saved.set_aside,
    )

"""Where the data folder is, and which games are in it."""

import os
from pathlib import Path

from platformdirs import user_data_path

from slotgame.errors import InputError


def data_folder() -> Path:
    chosen = os.environ.get("SLOTGAME_DATA_DIR")
    if chosen:
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises on an unknown user)
    return user_data_path("slotgame", appauthor=False)


def is_game_name(name: str) -> bool:
    """Say whether a file of this name could be a saved game. Hidden files never are."""
    return name.lower().endswith(".json") and not name.startswith(".")


def game_files() -> list[str]:
    """List the paths of the saved games, in no order."""
    try:
        with os.scandir(data_folder()) as entries:
            return [entry.path for entry in entries if is_game_name(entry.name) and _is_file(entry)]
    except FileNotFoundError, NotADirectoryError:
        return []
    except OSError as error:
        raise InputError(f"cannot read the folder {data_folder()}: {error.strerror}") from None


def latest_files() -> list[str]:
    """List the paths of the saved games, the most recently played first."""
    return sorted(game_files(), key=_last_written, reverse=True)


def _is_file(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_file()
    except OSError:  # whoever reads it will name the cause
        return True


def _last_written(path: str) -> int:
    try:
        return os.stat(path).st_mtime_ns  # noqa: PTH116 (making a Path takes longer than the stat)
    except OSError:  # whoever reads it will name the cause
        return 0

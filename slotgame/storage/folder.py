"""The data folder: where it is, which files it has, and the choices that it remembers."""

import contextlib
import os
import re
from pathlib import Path

from platformdirs import user_data_path

from slotgame.errors import InputError
from slotgame.storage.files import write_safely

# A saved game that is a hall of a match. The group is the name of the match.
HALL_NAME = re.compile(r"(.+-match-[0-9a-f]+)-\d\d\.json")


def data_folder() -> Path:
    chosen = os.environ.get("SLOTGAME_DATA_DIR")
    if chosen:
        return Path(os.path.expanduser(chosen))  # noqa: PTH111 (Path's raises on an unknown user)
    return user_data_path("slotgame", appauthor=False)


def is_game_name(name: str) -> bool:
    """Say whether a file of this name could be a saved game. Hidden files never are."""
    return name.lower().endswith(".json") and not name.startswith(".")


def game_files(subfolder: str = "") -> list[str]:
    """List the paths of the saved games, or of the files in a subfolder, in no order."""
    folder = data_folder() / subfolder
    try:
        with os.scandir(folder) as entries:
            return [entry.path for entry in entries if is_game_name(entry.name) and _is_file(entry)]
    except FileNotFoundError, NotADirectoryError:
        return []
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {error.strerror}") from None


def latest_files(subfolder: str = "") -> list[str]:
    """List the same paths, the most recently played first."""
    try:
        return sorted(sorted(game_files(subfolder)), key=_last_written)[::-1]
    except InputError:  # there is still a game to play, and its first save will name the cause
        return []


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


def recall(what: str) -> str:
    """Return a remembered choice, or an empty string if there is none."""
    try:
        return (data_folder() / f"{what}.txt").read_text("utf-8-sig", errors="replace").strip()
    except OSError:
        return ""


def remember(what: str, value: str) -> None:
    with contextlib.suppress(OSError):  # it will only be asked for again
        data_folder().mkdir(parents=True, exist_ok=True)
        write_safely(data_folder() / f"{what}.txt", value.encode())

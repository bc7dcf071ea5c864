"""The data folder: where it is, which files it has, and the choices that it remembers."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_data_path

from slotgame.errors import InputError
from slotgame.storage.files import UNSAVED, is_file, read_bytes, write_safely
from slotgame.storage.store import STORE, Kept

# A saved game that is a round of a match. The group is the name of the match.
ROUND_NAME = re.compile(r"(.+-match-[0-9a-f]+)-\d\d\.json")
# What the file of each choice may hold.
_CHOICES = {"theme": "dark|light", "drawing": "ascii|unicode", "tour": r"\d", "name": ".+"}


class Listed(NamedTuple):
    """A file other than a saved game, as the history lists it."""

    path: str
    about: str  # how far it has come, or why it cannot be opened
    resume: str = ""  # the offer that resumes it, given its path; none if it cannot be opened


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
            paths = [each.path for each in entries if is_game_name(each.name) and _is_file(each)]
    except FileNotFoundError, NotADirectoryError:
        paths = []
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {error.strerror}") from None
    unsaved = [path for path in list(UNSAVED) if path.parent == folder and not path.exists()]
    return paths + [str(path) for path in unsaved if is_game_name(path.name)]


def latest_files(subfolder: str = "") -> list[str]:
    """List the same paths, the most recently played first."""
    try:
        return sorted(sorted(game_files(subfolder)), key=_last_written)[::-1]
    except InputError:  # there is still a game to play, and its first save will name the cause
        return []


def read_folder[T](
    subfolder: str, decode: Callable[[bytes], T]
) -> tuple[dict[Path, T], list[tuple[Path, str]]]:
    """Return what each file holds, the latest first, and then why the rest cannot be opened."""
    sound, unreadable = {}, []
    for path in map(Path, latest_files(subfolder)):
        try:
            sound[path] = decode(read_bytes(path))
        except InputError as error:
            unreadable.append((path, str(error)))
    return sound, unreadable


def _is_file(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_file()
    except OSError:  # whoever reads it will name the cause
        return True


def _last_written(path: str) -> int:
    if UNSAVED and Path(path) in UNSAVED:
        return sys.maxsize
    try:
        return os.stat(path).st_mtime_ns  # noqa: PTH116 (making a Path takes longer than the stat)
    except OSError:  # whoever reads it will name the cause
        return 0


class _Choice(Kept):
    """Whichever terminal chose last has its way, so the file needs no lock."""

    what = "a choice of yours"
    path: Path

    def __init__(self, name: str) -> None:
        self.path = data_folder() / f"{name}.txt"

    def parse(self, data: bytes) -> str:
        try:
            text = data.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            raise InputError("it is not UTF-8 text") from None
        if text and not re.fullmatch(_CHOICES[self.path.stem], text):
            raise InputError(f"it holds {text!r:.20}, which is no choice of {self.path.stem}")
        return text

    def read(self) -> str:
        return self.parse(read_bytes(self.path)) if is_file(self.path) else ""

    def save(self) -> None:
        try:
            self.parse(self.path.read_bytes() if self.path.is_file() else b"")
        except InputError as error:
            raise OSError(f"{self.path.name} is left alone, since {error}") from None
        self.path.parent.mkdir(parents=True, exist_ok=True)
        write_safely(self.path, self.latest)


def recall(name: str) -> str:
    """Return a remembered choice, or an empty string if there is none."""
    try:
        return _Choice(name).read()
    except InputError:  # the history names it
        return ""


def remember(name: str, value: str) -> None:
    choice = _Choice(name)
    file = STORE.file_at(choice.path, in_use=False) or choice
    file.latest = value.encode()
    STORE.keep(file)
    STORE.put_away(file)


def damaged_choices() -> Iterator[Listed]:
    for choice in map(_Choice, _CHOICES):
        try:
            choice.read()
        except InputError as error:
            yield Listed(str(choice.path), str(error))

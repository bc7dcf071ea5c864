"""The data folder: a file a game, written at every pull by one process at a time."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_data_path

from slotgame.errors import InputError
from slotgame.game.game import Game
from slotgame.storage.loading import load
from slotgame.storage.saved import Saved, encode, read

if TYPE_CHECKING:
    from filelock import BaseFileLock

RECENT = 100  # files that are searched for a game to resume, so that start-up stays quick
MAX_NAME = 40


def data_folder() -> Path:
    chosen = os.environ.get("SLOTGAME_DATA_DIR")
    return Path(chosen).expanduser() if chosen else user_data_path("slotgame", appauthor=False)


def game_files() -> list[os.DirEntry[str]]:
    try:
        entries = list(os.scandir(data_folder()))
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(f"cannot read the folder {data_folder()}: {error.strerror}") from None
    return [e for e in entries if e.name.endswith(".json") and e.name[0] != "." and e.is_file()]


def latest_files(most: int | None = None) -> list[str]:
    """The most recently played first."""
    entries = sorted(game_files(), key=lambda entry: entry.stat().st_mtime_ns, reverse=True)
    return [entry.path for entry in entries[:most]]


def _readable(paths: list[str]) -> Iterator[tuple[str, Saved]]:
    for path in paths:
        with contextlib.suppress(InputError):  # the history names these
            yield path, read(path)


def write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        raise


class GameFile:
    """A game and the file that keeps it. While this holds the lock, no other process writes there.

    The system drops the lock when a process ends, however it ends.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.path: Path | None = None
        self._lock: BaseFileLock | None = None

    @classmethod
    def resume(cls, path: str) -> GameFile:
        try:
            lock = _lock(Path(path))
        except TimeoutError:
            raise InputError("that game is open in another terminal") from None
        except OSError:  # a read-only folder. Should it recover, the game goes to a new file
            return cls(load(path))
        resumed = cls(load(path))  # read under the lock: another process may have played on
        resumed.path, resumed._lock = Path(path), lock
        return resumed

    def save(self) -> None:
        """Raises OSError. A game with no pulls is not worth a file."""
        if not self.game.you.made:
            return
        if self.path is None:
            path = data_folder() / f"{self.game.started:%Y%m%d-%H%M%S}-{os.urandom(4).hex()}.json"
            self.path, self._lock = path, _lock(path)
        write_atomically(self.path, encode(self.game))

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            if self.game.you.finished:  # nobody will ask for this lock again
                with contextlib.suppress(OSError):
                    Path(self._lock.lock_file).unlink()


def _lock(path: Path) -> BaseFileLock:
    from filelock import FileLock  # slow to import, and a new game's first frame needs no lock

    (path.parent / "locks").mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.parent / "locks" / f"{path.stem}.lock", thread_local=False)
    lock.acquire(blocking=False)
    return lock


def resume_latest() -> GameFile | None:
    with contextlib.suppress(InputError):  # with no folder to read, there is still a game to play
        for path, saved in _readable(latest_files(RECENT)):
            if not (saved.finished or saved.set_aside):
                with contextlib.suppress(InputError):
                    return GameFile.resume(path)
    return None


def last_finished() -> Game:
    for path, saved in _readable(latest_files()):
        if saved.finished:
            with contextlib.suppress(InputError):
                return load(path)
    raise InputError("there is no finished game to replay yet: run slotgame to play one")


def read_player(typed: str) -> str:
    name = " ".join(typed.encode(errors="replace").decode().split())
    if not 1 <= len(name) <= MAX_NAME:
        raise InputError(f"a name has from 1 to {MAX_NAME} characters, not {len(name):,}")
    return name


def hand_in(game: Game, folder: Path) -> Path:
    """Save a copy under the player's name. It never replaces another file. Raises OSError."""
    stem, data = re.sub(r"\W+", "-", game.player).strip("-") or "player", encode(game)
    paths = (folder / f"slotgame-{stem}{f'-{n}' * (n > 1)}.json" for n in count(1))
    path = next(path for path in paths if not path.exists() or path.read_bytes() == data)
    write_atomically(path, data)
    return path


def recall(what: str) -> str:
    """A remembered choice, such as the player's name. Empty if there is none."""
    try:
        return (data_folder() / f"{what}.txt").read_text("utf-8-sig", errors="replace").strip()
    except OSError:
        return ""


def remember(what: str, value: str) -> None:
    with contextlib.suppress(OSError):  # it will only be asked for again
        data_folder().mkdir(parents=True, exist_ok=True)
        write_atomically(data_folder() / f"{what}.txt", value.encode())

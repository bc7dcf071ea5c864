"""The game in hand and its file, which is written at every pull by one process at a time."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from slotgame.bandit.deal import Deal
from slotgame.errors import InputError
from slotgame.game.game import Game
from slotgame.game.history import machines_of
from slotgame.storage.folder import data_folder, game_files, latest_files
from slotgame.storage.loading import load
from slotgame.storage.lock import GameLock
from slotgame.storage.saved import Saved, encode, read
from slotgame.storage.writing import write_safely

RECENT = 100  # files that are searched for a game to resume, so that start-up stays quick


class GameFile:
    """A game and the file that keeps it. A save never takes a pull out of any file.

    If the lock is lost and another terminal plays on in the file, this game moves to a new one.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.path: Path | None = None
        self._lock: GameLock | None = None
        self._written = b""  # what this last wrote to the file

    @classmethod
    def resume(cls, path: str) -> GameFile:
        lock = None
        try:
            lock = GameLock(Path(path))
        except TimeoutError:
            raise InputError("that game is open in another terminal") from None
        except OSError:  # the folder is read-only, and each save will try for the lock again
            pass
        try:
            game = load(path)  # read under the lock, since another process may have played on
            if _finished_elsewhere(game):
                raise InputError("that game has been finished since, so its machines are known")
        except InputError:
            if lock:
                lock.release()
            raise
        resumed = cls(game)
        resumed.path, resumed._lock = Path(path), lock
        return resumed

    def save(self) -> None:
        """Put every pull on disk, or raise OSError. A game with no pulls is not worth a file."""
        if not self.game.you.made:
            return
        data = encode(self.game)
        if self.path and self._save_in(self.path, data):
            return
        self.close()
        self.path = data_folder() / f"{_name_prefix(self.game)}{os.urandom(4).hex()}.json"
        self._lock = GameLock(self.path)
        self._write(self.path, data)

    def close(self) -> None:
        if self._lock:
            self._lock.release(for_good=self.game.you.finished)
            self._lock = None

    def _save_in(self, path: Path, data: bytes) -> bool:
        """Bring the file up to date. Return False if it is no longer this game's to write."""
        content = path.read_bytes() if path.exists() else None
        if content == data:
            return True
        if content is None:
            return self._write_if_free(path, data)
        if content == self._written and self._write_if_free(path, data):
            return True
        try:
            saved = read(path)
        except InputError:  # a damaged file is left for its owner to mend
            return False
        if not _same_start(saved, self.game):
            return False
        theirs, ours = saved.pulls.machine, (self.game.you.machines + 1).tolist()
        file_is_behind = ours[: len(theirs)] == theirs
        file_has_every_pull = theirs[: len(ours)] == ours
        return (file_is_behind and self._write_if_free(path, data)) or file_has_every_pull

    def _write_if_free(self, path: Path, data: bytes) -> bool:
        """Write under the lock, making the folders again if need be. Say if the lock was free."""
        if not (self._lock and self._lock.held):
            self.close()
            try:
                self._lock = GameLock(path)
            except TimeoutError:
                return False
            return self._save_in(path, data)  # look again, now that nobody else can write
        self._write(path, data)
        return True

    def _write(self, path: Path, data: bytes) -> None:
        write_safely(path, data)
        self._written = data


def _name_prefix(game: Game) -> str:
    return f"{game.started:%Y%m%d-%H%M%S}-"


def _same_start(saved: Saved, game: Game) -> bool:
    return saved.started == game.started and saved.deal.deal() == game.deal


def _finished_elsewhere(game: Game) -> bool:
    """Say whether any file holds this very game, played to its end."""
    prefix = _name_prefix(game)
    namesakes = _readable(path for path in game_files() if prefix in path)
    return any(saved.finished and _same_start(saved, game) for _, saved in namesakes)


def _readable(paths: Iterable[str]) -> Iterator[tuple[str, Saved]]:
    for path in paths:
        with contextlib.suppress(InputError):  # the history names these
            yield path, read(path)


def resume_latest(deal: Deal | None = None) -> GameFile | None:
    """Open the unfinished game played last, unless a review has since shown its machines.

    Asking for a `deal` finds only a game of that deal, even one that was set aside.
    """
    revealed = set()
    with contextlib.suppress(InputError):  # with no folder to read, there is still a game to play
        for path, saved in _readable(latest_files()[:RECENT]):
            machines = machines_of(saved.deal.deal())
            wanted = saved.deal.deal() == deal if deal else not saved.set_aside
            if saved.finished:
                revealed.add(machines)
            elif wanted and machines not in revealed:
                with contextlib.suppress(InputError):
                    return GameFile.resume(path)
    return None


def last_finished() -> Game:
    files = latest_files()
    for path, saved in _readable(files):
        if saved.finished:
            with contextlib.suppress(InputError):
                return load(path)
    if files and not any(_readable(files)):
        load(files[0])  # this names the cause
    raise InputError("there is no finished game to replay yet: run slotgame to play one")

"""The one way to keep a file up to date: under a lock, whole, and never over another's work."""

import contextlib
import errno
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path

lazy from filelock import FileLock

from slotgame.errors import InputError
from slotgame.storage.files import UNSAVED, read_bytes, write_safely


class _Lock:
    """The system drops this lock when its process ends, however it ends."""

    def __init__(self, path: Path) -> None:
        """Take the lock. Raise TimeoutError if another has it, and OSError if it cannot be made."""
        self._path = path.parent / "locks" / f"{path.stem}.lock"
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(self._path, thread_local=False)
        self._lock.acquire(blocking=False)
        self._identity = self._path.stat()

    @property
    def held(self) -> bool:
        """A lock whose file has been removed keeps nobody out, so it is no longer held."""
        try:
            return self._lock.is_locked and os.path.samestat(self._path.stat(), self._identity)
        except OSError:
            return False

    def release(self, for_good: bool = False) -> None:
        """Let go. If nobody will ask for this lock again, `for_good` removes its file too."""
        remove = for_good and self.held
        self._lock.release()
        if remove:
            with contextlib.suppress(OSError):
                self._path.unlink()


class Kept(ABC):
    """Anything that the store can save."""

    path: Path | None = None
    latest = b""  # what its file should hold, as of the last try to save it

    @property
    @abstractmethod
    def what(self) -> str:
        """Name it for the player, as in "your game of Go"."""

    @abstractmethod
    def save(self) -> None:
        """Put it on disk, or raise OSError."""

    def close(self) -> None:  # noqa: B027 (some hold no lock between saves)
        """Leave it to other terminals."""

    @property
    def is_missing(self) -> bool:
        return bool(self.latest and self.path and not self.path.exists())


class KeptFile(Kept):
    """A file in the data folder, which one terminal holds at a time.

    If something else changes the file, it is left alone, and the next save goes to a new one.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._lock: _Lock | None = None
        self._on_disk = b""  # what this last read from the file, or wrote to it

    @abstractmethod
    def content(self) -> bytes:
        """Return what the file should hold, or nothing if there is nothing new to write."""

    def other_paths(self) -> Iterable[Path]:
        """List where a new file may go, if anywhere. The first that is free is taken."""
        return []

    @property
    def finished(self) -> bool:
        """Whether nobody will resume it, so that its lock's file can go."""
        return False

    def hold(self, path: Path) -> bytes:
        """Take up a file that exists, and return its content. Raise InputError if it can't be."""
        if earlier := STORE.file_at(path, in_use=False):
            earlier.close()  # it keeps its lock for as long as it is unsaved
        try:
            self._lock = _Lock(path)
        except TimeoutError:
            raise InputError("it is open in another terminal") from None
        except OSError:  # the folder is read-only, and each save will try for the lock again
            pass
        self.path = path
        with self.closed_on_error():
            self._on_disk = self.latest = read_bytes(path)
        if isinstance(earlier, KeptFile):
            self._on_disk = earlier._on_disk if path in UNSAVED else self.latest
            STORE.replace(earlier, self)
        return self.latest

    @contextlib.contextmanager
    def closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            self.close()
            raise

    def save(self) -> None:
        """Bring the file up to date, or raise OSError."""
        data = self.latest = self.content() or self.latest
        if not data or (self.path and self._save_in(self.path, data, self._on_disk)):
            return
        for path in self.other_paths():
            self.close()
            if self._save_in(path, data, expected=b""):
                return
        raise OSError("another terminal has it")

    def _save_in(self, path: Path, data: bytes, expected: bytes) -> bool:
        """Write to a file that is missing or as `expected`, and say if it now needs no save."""
        found = path.read_bytes() if path.exists() else None
        if found is not None and data in (found, expected):
            return path == self.path
        if found is not None and (found != expected or not expected):
            return False
        self.path = path
        if not (self._lock and self._lock.held):
            self.close()
            try:
                self._lock = _Lock(path)
            except TimeoutError:
                return False
            return self._save_in(path, data, expected)  # look again, now that nobody can write
        write_safely(path, data)
        self._on_disk = data
        return True

    def close(self) -> None:
        if self._lock:
            self._lock.release(for_good=self.finished)
            self._lock = None


def cause_of(error: OSError) -> str:
    if isinstance(error, FileExistsError):  # as is said of a file where a folder should be
        return os.strerror(errno.ENOTDIR)
    return error.strerror or str(error)


class Store:
    """Every file that this run has kept.

    One that cannot be saved is tried again at every save, and is read from memory meanwhile. One
    that has been put away is written again if it goes missing.
    """

    def __init__(self) -> None:
        self._in_use: dict[Kept, bool] = {}  # False once it has been put away
        self._failures: dict[Kept, str] = {}  # why the latest save of each failed

    @property
    def failure(self) -> str:
        """Why something is not being saved, or an empty string."""
        return next(iter(self._failures.values()), "")

    @property
    def is_behind(self) -> bool:
        return bool(self._failures) or any(file.is_missing for file in self._in_use)

    def file_at(self, path: Path, in_use: bool) -> Kept | None:
        """Find the file that is in use at a path, or else the one that was put away there."""
        files = (file for file, used in self._in_use.items() if used == in_use)
        return next((file for file in files if file.path == path), None)

    def keep(self, file: Kept) -> None:
        self._in_use[file] = True

    def guard(self, file: Kept) -> None:
        """Write a file that was only read if it goes missing, unless its path is kept already."""
        if all(each.path != file.path for each in self._in_use):
            self._in_use[file] = False

    def replace(self, earlier: Kept, file: Kept) -> None:
        """Let a file that is opened again take the place of the one that was put away."""
        self._in_use[file] = self._in_use.pop(earlier)
        if earlier in self._failures:
            self._failures[file] = self._failures.pop(earlier)

    def put_away(self, file: Kept) -> None:
        """Save a file that is in use, and close it as soon as that has worked."""
        if self._in_use.get(file):
            self.save()
            self._in_use[file] = False
            if file not in self._failures:
                file.close()

    def save(self) -> None:
        failed, self._failures = self._failures, {}
        for file, in_use in self._in_use.items():
            if in_use or file in failed or file.is_missing:
                try:
                    file.save()
                except OSError as error:
                    self._failures[file] = cause_of(error)
                else:
                    if not in_use:
                        file.close()
        unsaved = {file.path: file.latest for file in self._failures if file.path}
        UNSAVED.update(unsaved)  # never emptied on the way, since a job may be reading
        for path in UNSAVED.keys() - unsaved:
            del UNSAVED[path]

    def close(self) -> list[str]:
        """Save for the last time, and return a line for each file that is lost."""
        self.save()
        lost = [f"{file.what} could not be saved: {why}" for file, why in self._failures.items()]
        for file in self._in_use:
            file.close()
        self._in_use, self._failures = {}, {}
        UNSAVED.clear()
        return lost


STORE = Store()

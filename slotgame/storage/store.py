"""The one way to keep a file up to date: under a lock, whole, and never over another's work."""

import contextlib
import errno
import os
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Protocol

lazy from filelock import FileLock

from slotgame.errors import InputError
from slotgame.storage.files import read_bytes, write_safely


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


class InUseError(InputError):
    """Another terminal holds the file."""


class Kept(Protocol):
    """Anything that a `Store` can save."""

    @property
    def what(self) -> str:
        """Name it for the player, as in "your game of Go"."""

    def save(self) -> None:
        """Put it on disk, or raise OSError."""

    def close(self) -> None:
        """Leave it to other terminals."""


class KeptFile(ABC):
    """A file in the data folder, which one terminal holds at a time.

    If something else changes the file, it is left alone, and the next save goes to a new one.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._lock: _Lock | None = None
        self._on_disk = b""  # what this last read from the file, or wrote to it

    @abstractmethod
    def content(self) -> bytes:
        """Return what the file should hold, or nothing if it should not be written."""

    @abstractmethod
    def other_paths(self) -> Iterable[Path]:
        """List where a new file may go. The first that is free is taken."""

    @property
    def finished(self) -> bool:
        """Whether nobody will resume it, so that its lock's file can go."""
        return False

    def hold(self, path: Path) -> bytes:
        """Take up a file that exists, and return its content. Raise InputError if it can't be."""
        try:
            self._lock = _Lock(path)
        except TimeoutError:
            raise InUseError("it is open in another terminal") from None
        except OSError:  # the folder is read-only, and each save will try for the lock again
            pass
        self.path = path
        with self.closed_on_error():
            self._on_disk = read_bytes(path)
        return self._on_disk

    @contextlib.contextmanager
    def closed_on_error(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            self.close()
            raise

    def save(self) -> None:
        """Bring the file up to date, or raise OSError."""
        data = self.content()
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
        if found is not None and not found == expected != b"":
            return False
        if not (self._lock and self._lock.held):
            self.close()
            try:
                self._lock = _Lock(path)
            except TimeoutError:
                return False
            return self._save_in(path, data, expected)  # look again, now that nobody can write
        self.path = path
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
    """The files that one run has open. One that cannot be saved is tried again at every save."""

    def __init__(self) -> None:
        self._in_use: dict[Kept, bool] = {}  # False once it waits only to be saved
        self.failures: dict[Kept, str] = {}  # why the latest save of each failed

    @property
    def failure(self) -> str:
        """Why something is not being saved, or an empty string."""
        return next(iter(self.failures.values()), "")

    def keep(self, file: Kept) -> None:
        self._in_use[file] = True

    def put_away(self, file: Kept) -> None:
        """Close a file, as soon as it has been saved."""
        if file in self._in_use:
            self._in_use[file] = False
            self.save()

    def save(self) -> None:
        self.failures = {}
        for file, in_use in list(self._in_use.items()):
            try:
                file.save()
            except OSError as error:
                self.failures[file] = cause_of(error)
            else:
                if not in_use:
                    file.close()
                    del self._in_use[file]

    def close(self) -> list[str]:
        """Save for the last time, and return a line for each file that is lost."""
        self.save()
        for file in self._in_use:
            file.close()
        self._in_use = {}
        return [f"{file.what} could not be saved: {why}" for file, why in self.failures.items()]

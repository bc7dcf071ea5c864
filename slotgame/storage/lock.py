"""The lock that keeps a saved game to one terminal."""

import contextlib
import os
from pathlib import Path

lazy from filelock import FileLock


class GameLock:
    """The system drops this lock when its process ends, however it ends."""

    def __init__(self, game_path: Path) -> None:
        """Take the lock. Raise TimeoutError if another has it, and OSError if it cannot be made."""
        self._path = game_path.parent / "locks" / f"{game_path.stem}.lock"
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

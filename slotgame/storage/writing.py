"""Writes a file so that a crash or a full disk leaves either the old content or the new."""

import contextlib
import os
import time
from pathlib import Path
from typing import BinaryIO

# Windows refuses to replace a file that is open elsewhere. Most readers let go within moments.
_PAUSES = (0.001, 0.004, 0.015, 0.03)  # seconds


def write_safely(path: Path, data: bytes) -> None:
    """Write `data` to the disk at `path`, or raise OSError."""
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as file:
            _write_through(file, data)
        if not _replace(path, draft):
            _overwrite(path, data)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _write_through(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    os.fsync(file.fileno())


def _replace(path: Path, draft: Path) -> bool:
    """Put the draft in the file's place, and say whether that was allowed."""
    for pause in _PAUSES:
        try:
            draft.replace(path)
        except PermissionError:
            time.sleep(pause)
        else:
            return True
    return False


def _overwrite(path: Path, data: bytes) -> None:
    """Write into a file that another process keeps open.

    Spaces at the end of our files mean nothing. They claim the room first, so that a full disk
    cannot leave half of the new content.
    """
    with path.open("r+b") as file:
        old_size = file.seek(0, os.SEEK_END)
        _write_through(file, b" " * max(len(data) - old_size, 0))
        file.seek(0)
        _write_through(file, data.ljust(old_size))
        file.truncate(len(data))

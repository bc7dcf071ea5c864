"""Reads and writes a file. A crash or a full disk leaves either the old content or the new."""

import contextlib
import os
import shutil
import time
from functools import partial
from os import PathLike, fspath
from pathlib import Path
from typing import BinaryIO

import msgspec

from slotgame.errors import InputError

# Windows refuses to replace a file that is open elsewhere. Most readers let go within moments.
_PAUSES = (0.001, 0.004, 0.015, 0.03)  # seconds

MAX_BYTES = 10_000_000
_FIRST_READ = 2**16  # bytes; asking for MAX_BYTES of every small file would be slow
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".tgz", ".gz", ".bz2", ".xz")
_STREAMS = ("/dev/std", "/dev/fd/", "/proc/")  # these may lead to a file that is open already

# What this run could not write, by path. Reading gives this, and not the older file on disk.
UNSAVED: dict[Path, bytes] = {}


class NotAGameError(InputError):
    """The file is sound JSON, but of some other kind."""


def is_file(path: Path) -> bool:
    return path in UNSAVED or path.is_file()


def read_bytes(path: str | PathLike[str]) -> bytes:
    """Read a file that is small enough to be a saved game."""
    if UNSAVED and (unsaved := UNSAVED.get(Path(path))):
        return unsaved
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path costs more than the read)
            data = file.read(_FIRST_READ)
            if len(data) == _FIRST_READ:
                data += file.read(MAX_BYTES)
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None
    if data and fspath(path).lower().endswith(_ARCHIVES):
        raise InputError("it is an archive: unpack it, and name the folder that comes out")
    if len(data) > MAX_BYTES:
        raise InputError(f"it is over {MAX_BYTES // 10**6} MB, which no saved game is")
    return data


def _check_format(version: object, newest: int) -> None:
    if version is None:
        raise NotAGameError("it is not a saved game")
    if version not in range(1, newest + 1):
        raise InputError(
            f"it has format {version!r:.20}, which needs a newer slotgame: this one reads up to "
            f"format {newest}"
        )


def decode[T](data: bytes, kind: type[T], format_key: str, newest: int) -> T:
    """Read JSON of a `kind` whose format is numbered under `format_key`, from 1 to `newest`."""
    try:
        text = data.decode("utf-8-sig")
        try:
            saved = msgspec.json.decode(text, type=kind, strict=False)  # 5 may be 5.0 or "5"
        except msgspec.ValidationError as error:
            other = msgspec.json.decode(text)
            _check_format(other.get(format_key) if isinstance(other, dict) else None, newest)
            raise InputError(f"it is damaged ({error})") from None
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text: save it again as UTF-8") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"it is cut short or not JSON ({error})") from None
    _check_format(getattr(saved, format_key), newest)
    return saved


def write_safely(path: Path, data: bytes) -> None:
    """Write `data` to the disk at `path`, or where it links to, or raise OSError."""
    path = path.resolve() if path.is_symlink() else path
    draft = path.with_name(f".slotgame-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            with contextlib.suppress(OSError):  # there is no old file, or the disk has no modes
                shutil.copymode(path, draft)
            _write_through(file, data)
        if not _replace(path, draft):
            _overwrite(path, data)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_output(path: Path, data: bytes) -> None:
    """Write the file that a command was asked for, whole or not at all, or raise InputError."""
    try:
        if path.as_posix().startswith(_STREAMS) or (path.exists() and not path.is_file()):
            path.write_bytes(data)  # a stream, a pipe or a device
        elif path.exists() and not _is_replaceable(path.resolve()):
            _overwrite(path, data)
        else:
            write_safely(path, data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _is_replaceable(path: Path) -> bool:
    """Say whether a new file may take this one's place, and would leave no other name behind."""
    may_write = partial(
        os.access, mode=os.W_OK, effective_ids=os.access in os.supports_effective_ids
    )
    return may_write(path) and may_write(path.parent) and path.stat().st_nlink < 2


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
    """Write into a file that cannot be replaced.

    The old content, padded with spaces, claims the room first, so that a full disk cannot leave
    half of the new content. Spaces at the end of our files mean nothing.
    """
    old = path.read_bytes()
    for content in old, data:
        try:
            with path.open("r+b") as file:
                _write_through(file, content.ljust(max(len(old), len(data))))
        except OSError:
            os.truncate(path, len(old))
            raise
    os.truncate(path, len(data))

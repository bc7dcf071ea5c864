"""Keeps the attempts at puzzles, a line each, in a file that only ever grows.

A line that cannot be read is passed over and left as it is, so damage costs only that line.
"""

import re
from contextlib import suppress
from datetime import date
from pathlib import Path

lazy from filelock import FileLock

from slotgame.features.puzzles.rules.progress import Attempt, Progress
from slotgame.features.puzzles.rules.themes import Theme
from slotgame.storage.files import MAX_BYTES, write_safely
from slotgame.storage.folder import data_folder
from slotgame.storage.store import STORE, Kept, cause_of

_LINE = re.compile(r"(\S+)\s+(\S+)\s+(right|wrong)(?:\s+daily\s+([1-5]))?")
_PATIENCE = 2  # seconds, for another terminal to finish its line


def attempts_path() -> Path:
    return data_folder() / "puzzles" / "attempts.txt"


def _to_line(attempt: Attempt) -> str:
    daily = "" if attempt.daily is None else f" daily {attempt.daily + 1}"
    return f"{attempt.day} {attempt.theme} {'right' if attempt.right else 'wrong'}{daily}\n"


def _from_line(line: str) -> Attempt | None:
    if not (match := _LINE.fullmatch(line.strip())):
        return None
    day, theme, result, daily = match.groups()
    try:
        place = None if daily is None else int(daily) - 1
        return Attempt(date.fromisoformat(day), Theme(theme), result == "right", place)
    except ValueError:
        return None


class ProgressFile(Kept):
    """`progress` holds all the attempts in the file, and any that are still to be written to it."""

    what = "your progress in the puzzles"
    path: Path

    def __init__(self) -> None:
        self.path = attempts_path()
        self.progress = Progress()
        self.damaged_lines = 0
        self.failure = ""  # why the file could not be read
        self._unwritten = b""
        self._on_disk = b""  # what this last read from the file, or wrote to it
        try:
            self._read_on()
        except OSError as error:
            self.failure = cause_of(error)

    def _read_on(self) -> None:
        """Take in the lines that have been added since the last time, by any terminal."""
        try:
            with self.path.open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        except FileNotFoundError:
            return
        if len(data) > MAX_BYTES:
            raise OSError(f"it is over {MAX_BYTES // 1_000_000} MB")
        added = data[len(self._on_disk) :]
        self._on_disk = self.latest = data
        for line in added.decode("utf-8-sig", errors="replace").splitlines():
            if attempt := _from_line(line):
                self.progress.add(attempt)
            elif line.strip():
                self.damaged_lines += 1

    def add(self, attempt: Attempt) -> bool:
        """Note an attempt for the next save if it counts, and say whether it does."""
        with suppress(OSError):  # the save will say why
            self._read_on()
        counts = self.progress.counts(attempt)
        self.progress.add(attempt)
        self._unwritten += _to_line(attempt).encode() if counts else b""
        return counts

    def save(self) -> None:
        if not (self._unwritten or self.is_missing):
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.path.with_suffix(".lock"), timeout=_PATIENCE):
                self._read_on()
                # A line that was cut short must not spoil the next.
                lines = self._on_disk.removesuffix(b"\n") + b"\n" if self._on_disk else b""
                self.latest = lines + self._unwritten
                write_safely(self.path, self.latest)
        except TimeoutError:
            raise OSError("another terminal has it") from None
        self._on_disk, self._unwritten = self.latest, b""


def open_progress() -> ProgressFile:
    """Return the progress that this run has added to, saved or not, or else read it."""
    file = STORE.file_at(attempts_path(), in_use=True)
    return file if isinstance(file, ProgressFile) else ProgressFile()

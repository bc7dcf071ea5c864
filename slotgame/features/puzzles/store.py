"""Keeps the attempts at puzzles, a line each, in a file that is only ever added to.

A line that cannot be read is passed over and left as it is, so damage costs only that line.
"""

import os
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

lazy from filelock import FileLock

from slotgame.features.puzzles.rules.progress import Attempt, Progress
from slotgame.features.puzzles.rules.themes import Theme
from slotgame.storage.folder import data_folder
from slotgame.storage.store import cause_of

_LINE = re.compile(r"(\S+)\s+(\S+)\s+(right|wrong)(?:\s+daily\s+([1-5]))?")
_MOST_BYTES = 10_000_000  # about 300,000 attempts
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


class ProgressFile:
    """`progress` holds all the attempts in the file, and any that are still to be written to it."""

    what = "your progress in the puzzles"

    def __init__(self) -> None:
        self.path = attempts_path()
        self.progress = Progress()
        self.damaged_lines = 0
        self.failure = ""  # why the file could not be read
        self._unwritten: list[Attempt] = []
        self._bytes_read = 0
        try:
            self._read_on()
        except OSError as error:
            self.failure = cause_of(error)

    def _read_on(self) -> None:
        """Take in the lines that have been added since the last time, by any terminal."""
        try:
            with self.path.open("rb") as file:
                file.seek(self._bytes_read)
                data = file.read(_MOST_BYTES + 1)
        except FileNotFoundError:
            return
        if len(data) > _MOST_BYTES:
            raise OSError(f"it is over {_MOST_BYTES // 1_000_000} MB")
        self._bytes_read += len(data)
        for line in data.decode("utf-8-sig", errors="replace").splitlines():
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
        self._unwritten += [attempt] if counts else []
        return counts

    def save(self) -> None:
        if not self._unwritten:
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.path.with_suffix(".lock"), timeout=_PATIENCE):
                self._read_on()
                self._append("".join(map(_to_line, self._unwritten)).encode())
        except TimeoutError:
            raise OSError("another terminal has it") from None
        self._unwritten = []

    def close(self) -> None:
        """No lock is held between saves."""

    def _append(self, line: bytes) -> None:
        with self.path.open("a+b") as file:
            if file.tell():
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":  # a line that was cut short must not spoil this one
                    line = b"\n" + line
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
            self._bytes_read = file.tell()

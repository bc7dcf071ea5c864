"""Keeps the game of Go, in a folder of its own. Each terminal holds a file under a lock."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec

from slotgame.errors import InputError
from slotgame.go.board import move_name, read_move
from slotgame.go.lesson import Lesson
from slotgame.go.player import STRENGTHS
from slotgame.go.rules import Game
from slotgame.storage.folder import data_folder
from slotgame.storage.lock import GameLock
from slotgame.storage.saved import read_bytes
from slotgame.storage.writing import write_safely

FORMAT = 1
_MOST_MOVES = 5_000  # a real game has under 200


class _Header(msgspec.Struct):
    slotgame_go: int  # the format


class _Saved(_Header):
    seed: Annotated[int, msgspec.Meta(ge=0)]
    strength: str
    advisor: bool
    moves: Annotated[list[str], msgspec.Meta(max_length=_MOST_MOVES)]


def _encode(lesson: Lesson) -> bytes:
    moves = [move_name(move) for move in lesson.game.moves]
    saved = _Saved(FORMAT, lesson.seed, lesson.strength, lesson.advisor_shown, moves)
    return msgspec.json.encode(saved) + b"\n"


def _decode(data: bytes) -> Lesson:
    try:
        text = data.decode("utf-8-sig")
        if msgspec.json.decode(text, type=_Header).slotgame_go > FORMAT:
            raise InputError("it is from a newer slotgame")
        saved = msgspec.json.decode(text, type=_Saved)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise InputError(f"it is cut short or damaged ({error})") from None
    if saved.strength not in STRENGTHS:
        raise InputError(f"its strength is not one of {', '.join(STRENGTHS)}")
    game = Game.from_moves(map(read_move, saved.moves))
    return Lesson(saved.seed, game, saved.strength, saved.advisor)


def _paths() -> Iterator[Path]:
    return (data_folder() / "go" / f"game-{number}.json" for number in count(1))


def _latest_first() -> list[Path]:
    try:
        return sorted(data_folder().glob("go/game-*.json"), key=lambda path: -path.stat().st_mtime)
    except OSError:  # the first save will name the cause
        return []


class GoFile:
    """It opens the latest file that no other terminal has. A finished game gives way to a new."""

    def __init__(self, seed: int) -> None:
        self.lesson = Lesson(seed)
        self.unreadable: list[tuple[Path, str]] = []  # each with its cause; they are left alone
        self.path: Path | None = None
        self._lock: GameLock | None = None
        self._content = b""  # what this last read from the file, or wrote to it
        for path in _latest_first():
            if self._resume(path):
                break

    def _resume(self, path: Path) -> bool:
        """Take up a file if it is free and readable. A finished game hands on only its settings."""
        try:
            self._lock = GameLock(path)
        except TimeoutError:
            return False
        except OSError:  # the folder is read-only, which the first save will say
            pass
        try:
            content = read_bytes(path)
            saved = _decode(content)
        except InputError as error:
            self.unreadable.append((path, str(error)))
            self.close()
            return False
        self.path, self._content = path, content
        if saved.game.is_over:
            saved = replace(saved, game=Game(), seed=self.lesson.seed)
        self.lesson = saved
        return True

    def save(self, lesson: Lesson) -> None:
        """Put the game on disk, or raise OSError."""
        self.lesson = lesson
        if not (self.path and self._holds(self.path)):
            self.path = self._claim_new_file()
        data = _encode(lesson)
        write_safely(self.path, data)
        self._content = data

    def _holds(self, path: Path) -> bool:
        """Say whether the file is still this game's, and nobody has changed it."""
        if not (self._lock and self._lock.held):
            return False
        return not path.exists() or path.read_bytes() == self._content

    def _claim_new_file(self) -> Path:
        return next(path for path in _paths() if self._claim(path))

    def _claim(self, path: Path) -> bool:
        self.close()
        try:
            self._lock = GameLock(path)
        except TimeoutError:
            return False
        return not path.exists()

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

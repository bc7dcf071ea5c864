"""Keeps the game of Go, in a folder of its own. Each terminal holds a file under a lock."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Annotated

import msgspec

from slotgame.errors import InputError
from slotgame.features.go.rules.board import Board
from slotgame.features.go.rules.game import GoGame
from slotgame.features.go.rules.player import STRENGTHS
from slotgame.features.go.rules.points import move_name, read_move
from slotgame.storage.files import decode
from slotgame.storage.folder import Listed, data_folder, read_folder
from slotgame.storage.store import KeptFile

FORMAT = 1
_MOST_MOVES = 5_000  # a real game has under 200


class _Saved(msgspec.Struct):
    slotgame_go: int  # the format
    seed: Annotated[int, msgspec.Meta(ge=0)]
    strength: str
    advisor: bool
    moves: Annotated[list[str], msgspec.Meta(max_length=_MOST_MOVES)]


def _encode(game: GoGame) -> bytes:
    moves = [move_name(move) for move in game.board.moves]
    saved = _Saved(FORMAT, game.seed, game.strength, game.advisor_shown, moves)
    return msgspec.json.encode(saved) + b"\n"


def _decode(data: bytes) -> GoGame:
    saved = decode(data, _Saved, "slotgame_go", FORMAT)
    if saved.strength not in STRENGTHS:
        raise InputError(f"its strength is not one of {', '.join(STRENGTHS)}")
    board = Board.from_moves(map(read_move, saved.moves))
    return GoGame(saved.seed, board, saved.strength, saved.advisor)


def go_files() -> Iterator[Listed]:
    games, unreadable = read_folder("go", _decode)
    for path, game in games.items():
        if game.board.moves and not game.board.is_over:
            about = f"An unfinished game of Go, at move {len(game.board.moves)}"
            yield Listed(str(path), about, "resume_go")
    yield from (Listed(str(path), cause) for path, cause in unreadable)


class GoFile(KeptFile):
    """It opens the `chosen` file, or else the latest unfinished one that no other terminal has.

    A finished game gives way to a new one, which takes its settings and its file.
    """

    what = "your game of Go"

    def __init__(self, seed: int, chosen: Path | None = None) -> None:
        super().__init__()
        self.game = GoGame(seed)
        games, self.unreadable = read_folder("go", _decode)
        unfinished_first = sorted(games, key=lambda path: games[path].board.is_over)
        for path in [chosen] if chosen else unfinished_first:
            try:
                with self.closed_on_error():
                    saved = _decode(self.hold(path))
            except InputError:
                if chosen:
                    raise
                self.path, self.latest = None, b""
            else:
                is_over = saved.board.is_over
                self.game = replace(saved, board=Board(), seed=seed) if is_over else saved
                break
        self._as_opened = self.game

    def content(self) -> bytes:
        return b"" if self.game is self._as_opened else _encode(self.game)

    def other_paths(self) -> Iterator[Path]:
        return (data_folder() / "go" / f"game-{number}.json" for number in count(1))

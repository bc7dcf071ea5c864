"""A game and the file that keeps it, and which game to resume."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from slotgame.errors import InputError
from slotgame.game.codes import Challenge
from slotgame.game.game import Game
from slotgame.game.past import machines_of
from slotgame.storage.folder import data_folder, game_files, latest_files
from slotgame.storage.loading import load
from slotgame.storage.past import name_prefix, was_revealed
from slotgame.storage.saved import Saved, encode, read
from slotgame.storage.store import KeptFile

RECENT = 100  # files that are searched for a game to resume, so that start-up stays quick


class GameFile(KeptFile):
    def __init__(self, game: Game, path: Path | None = None) -> None:
        super().__init__(path)
        self.game = game
        self._has_ended = False

    @classmethod
    def resume(cls, path: str) -> GameFile:
        file = cls(load(path))
        file.hold(Path(path))
        with file.closed_on_error():
            file.game = load(path)  # under the lock, since another process may have played on
            if _finished_elsewhere(file.game):
                raise InputError("that game has been finished since, so its machines are known")
        return file

    @property
    def what(self) -> str:
        return f"your game ({self.game.deal}), at pull {self.game.you.made:,},"

    @property
    def finished(self) -> bool:
        return self.game.you.finished

    def save(self) -> None:
        """A game that ends on machines already revealed is set aside: it counts as a repeat."""
        if self.finished and not self._has_ended:
            self._has_ended, self.game.set_aside = True, was_revealed(self.game)
        super().save()

    def content(self) -> bytes:
        return encode(self.game) if self.game.you.made else b""

    def other_paths(self) -> list[Path]:
        return [data_folder() / f"{name_prefix(self.game)}{os.urandom(4).hex()}.json"]


def _finished_elsewhere(game: Game) -> bool:
    """Say whether any file holds this very game, played to its end."""
    prefix = name_prefix(game)
    namesakes = _readable(path for path in game_files() if prefix in path)
    finished = [(saved.started, saved.deal.deal()) for _, saved in namesakes if saved.finished]
    return (game.started, game.deal) in finished


def _readable(paths: Iterable[str]) -> Iterator[tuple[str, Saved]]:
    for path in paths:
        with contextlib.suppress(InputError):  # the history names these
            yield path, read(path)


def resume_latest(challenge: Challenge | None = None) -> GameFile | None:
    """Open the unfinished game played last, unless a review has since shown its machines.

    Asking for a `challenge` finds only a game of that one, even one that was set aside.
    """
    revealed = set()
    for path, saved in _readable(latest_files()[:RECENT]):
        machines = machines_of(saved.deal.deal())
        its_challenge = saved.deal.deal(), saved.advisor_allowed
        wanted = its_challenge == challenge if challenge else not saved.set_aside
        if saved.finished:
            revealed.add(machines)
        elif wanted and machines not in revealed:
            with contextlib.suppress(InputError):
                return GameFile.resume(path)
    return None


def last_finished() -> Game:
    files = latest_files() or game_files()  # which says why, if the folder cannot be read
    for path, saved in _readable(files):
        if saved.finished:
            with contextlib.suppress(InputError):
                return load(path)
    if files and not any(_readable(files)):
        load(files[0])  # this names the cause
    raise InputError("there is no finished game to replay yet: run slotgame to play one")

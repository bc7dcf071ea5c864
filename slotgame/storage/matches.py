"""A match on disk: a small file in `matches/`, and an ordinary saved game for each hall.

The halls' file names follow from the match's, so its progress is simply the halls that are there.
No two files ever have to change together, and a crash can come at any moment.
"""

import contextlib
import os
import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from slotgame.bandit.agents import Agent
from slotgame.bandit.hashing import MAX_SEED
from slotgame.errors import InputError
from slotgame.game.match import Match
from slotgame.storage.folder import data_folder
from slotgame.storage.loading import load
from slotgame.storage.lock import GameLock
from slotgame.storage.saved import read_bytes
from slotgame.storage.store import GameFile
from slotgame.storage.writing import write_safely
from slotgame.text.agents import find_agent

_FORMAT = 1
HALL_NAME = re.compile(r"(.+-match-[0-9a-f]+)-\d\d\.json")


class SavedMatch(Struct):
    slotgame_match: int
    started: Annotated[datetime, Meta(tz=True)]
    seed: Annotated[int, Meta(ge=0)]
    rival: str
    repeat: bool
    margin: float | None  # once the player has seen the match's end


def _folder() -> Path:
    return data_folder() / "matches"


def _read(path: Path) -> SavedMatch:
    try:
        saved = msgspec.json.decode(read_bytes(path).decode("utf-8-sig"), type=SavedMatch)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, InputError) as error:
        raise InputError(f"{path.name} is damaged ({error})") from None
    if saved.slotgame_match != _FORMAT or saved.seed > MAX_SEED:
        raise InputError(f"{path.name} needs a newer slotgame")
    return saved


def _saved_matches() -> Iterator[tuple[Path, SavedMatch]]:
    """Yield the matches that can be read, the most recently played first."""
    written = {}
    with contextlib.suppress(OSError):
        for path in _folder().glob("[!.]*.json"):
            with contextlib.suppress(OSError):
                written[path] = path.stat().st_mtime_ns
    for path in sorted(written, key=lambda path: (written[path], path), reverse=True):
        with contextlib.suppress(InputError):
            yield path, _read(path)


def rivals_beaten() -> set[str]:
    """Name the rivals that have lost a match on halls that were new to the player."""
    matches = (saved for _, saved in _saved_matches())
    return {each.rival for each in matches if (each.margin or 0) > 0 and not each.repeat}


def unfinished_match(rival: str | None = None, seed: int | None = None) -> Path | None:
    """Find the match played last, of this rival and seed if they are given, unless it is over."""
    for path, saved in _saved_matches():
        if rival in (None, saved.rival) and seed in (None, saved.seed):
            return path if saved.margin is None else None
    return None


def match_of(hall: Path | None) -> Path | None:
    """Return the file of the match that a saved game is a hall of, if it is one."""
    named = hall and HALL_NAME.fullmatch(hall.name)
    path = _folder() / f"{named[1]}.json" if named else None
    return path if path and path.is_file() else None


class MatchFile:
    """A match and its file, which one terminal holds at a time."""

    def __init__(self, match: Match, path: Path) -> None:
        self.match, self.path = match, path
        self._lock: GameLock | None = None
        self._written = b""

    @classmethod
    def new(cls, seed: int, rival: Agent) -> MatchFile:
        """Begin a match. It gets its file with its first pull."""
        repeat = any(saved.seed == seed for _, saved in _saved_matches())
        match = Match(seed, rival.name, rival, repeat=repeat)
        name = f"{match.started:%Y%m%d-%H%M%S}-match-{os.urandom(4).hex()}.json"
        return cls(match, _folder() / name)

    @classmethod
    def resume(cls, path: Path, loaded: Agent | None = None) -> MatchFile:
        """Open a match. A user's own rival plays on only if the command line has `loaded` it."""
        saved = _read(path)
        if loaded is None:
            with contextlib.suppress(InputError):
                loaded = find_agent(saved.rival)
        file = cls(Match(saved.seed, saved.rival, loaded, saved.started, saved.repeat), path)
        try:
            file._lock = GameLock(path)
        except TimeoutError:
            raise InputError("it is open in another terminal") from None
        except OSError:  # the folder is read-only, and each save will say so
            pass
        try:
            file._read_halls()
        except InputError:
            file.close()
            raise
        return file

    @property
    def hall_path(self) -> Path:
        """Where the hall that is next, or in play, is kept."""
        return data_folder() / f"{self.path.stem}-{len(self.match.played) + 1:02}.json"

    @property
    def hall_has_begun(self) -> bool:
        return not self.match.over and self.hall_path.is_file()

    def _read_halls(self) -> None:
        while self.hall_has_begun:
            game = load(self.hall_path)
            if game.deal != self.match.next_deal:
                raise InputError(f"{self.hall_path.name} is not one of its halls")
            if not game.you.finished:
                return
            game.finish_rival()
            self.match.played.append(game)

    def open_hall(self, advisor_shown: bool) -> GameFile:
        """Resume the hall in play, or deal the next."""
        if self.hall_has_begun:
            hall = GameFile.resume(str(self.hall_path))
            if self.match.rival and not hall.game.rival.finished:  # a saved game loads no file
                hall.game.replace_rival(self.match.rival)
            return hall
        hall = GameFile(self.match.deal_next(advisor_shown))
        hall.path = self.hall_path
        return hall

    def save(self) -> None:
        """Write the match's own file, or raise OSError. Do so before saving any of its halls."""
        match = self.match
        margin = match.margin if match.over else None
        saved = SavedMatch(
            _FORMAT, match.started, match.seed, match.rival_name, match.repeat, margin
        )
        data = msgspec.json.encode(saved) + b"\n"
        if not (self._lock and self._lock.held):
            self.close()
            self._lock, self._written = GameLock(self.path), b""
        if data != self._written:
            write_safely(self.path, data)
            self._written = data

    def close(self) -> None:
        if self._lock:
            self._lock.release(for_good=self.match.over)
            self._lock = None

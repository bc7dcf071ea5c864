"""A match on disk: a small file in `matches/`, and an ordinary saved game for each round.

The rounds' file names follow from the match's, so its progress is simply the rounds that are there.
No two files ever have to change together, and a crash can come at any moment.
"""

import contextlib
import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from slotgame.bandit.agents import Agent
from slotgame.bandit.hashing import MAX_SEED
from slotgame.errors import InputError
from slotgame.features.match.rules import Match
from slotgame.storage.files import decode, is_file, read_bytes
from slotgame.storage.folder import ROUND_NAME, Listed, data_folder, read_folder
from slotgame.storage.game_file import GameFile
from slotgame.storage.loading import load
from slotgame.storage.store import STORE, KeptFile
from slotgame.text.agents import find_agent

_FORMAT = 1
_FOLDER = "matches"


class SavedMatch(Struct):
    slotgame_match: int
    started: Annotated[datetime, Meta(tz=True)]
    seed: Annotated[int, Meta(ge=0)]
    rival: str
    repeat: bool
    lead: float | None = msgspec.field(name="margin")  # once the player has seen the match's end


def _decode(data: bytes) -> SavedMatch:
    saved = decode(data, SavedMatch, "slotgame_match", _FORMAT)
    if saved.seed > MAX_SEED:
        raise InputError(f"its seed is over {MAX_SEED:,}")
    return saved


def _saved_matches() -> dict[Path, SavedMatch]:
    return read_folder(_FOLDER, _decode)[0]


def match_files() -> Iterator[Listed]:
    matches, unreadable = read_folder(_FOLDER, _decode)
    for path, saved in matches.items():
        if saved.lead is None:
            about = f"An unfinished match against {saved.rival}, begun {saved.started.date()}"
            yield Listed(str(path), about, "resume_match")
    yield from (Listed(str(path), cause) for path, cause in unreadable)


def rivals_beaten() -> set[str]:
    """Name the rivals that have lost a match on machines that were new to the player."""
    matches = _saved_matches().values()
    return {each.rival for each in matches if (each.lead or 0) > 0 and not each.repeat}


def unfinished_match(rival: str | None = None, seed: int | None = None) -> Path | None:
    """Find the match played last, of this rival and seed if they are given, unless it is over."""
    for path, saved in _saved_matches().items():
        if rival in (None, saved.rival) and seed in (None, saved.seed):
            return path if saved.lead is None else None
    return None


def match_of(game: Path | None) -> Path | None:
    """Return the file of the match that a saved game is a round of, if it is one."""
    named = game and ROUND_NAME.fullmatch(game.name)
    path = data_folder() / _FOLDER / f"{named[1]}.json" if named else None
    return path if path and is_file(path) else None


class _PlayedRound(KeptFile):
    """A round from an earlier run. Without its file, the match would start there again."""

    what = "a round of your match"
    finished = True

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.latest = read_bytes(path)

    def content(self) -> bytes:
        return self.latest


class MatchFile(KeptFile):
    what = "your match"

    def __init__(self, match: Match, path: Path) -> None:
        super().__init__(path)
        self.match, self._name = match, path.stem
        self.round: GameFile | None = None  # the one in play

    @classmethod
    def new(cls, seed: int, rival: Agent) -> MatchFile:
        """Begin a match. It gets its file with its first pull."""
        repeat = any(saved.seed == seed for saved in _saved_matches().values())
        match = Match(seed, rival.name, rival, repeat=repeat)
        name = f"{match.started:%Y%m%d-%H%M%S}-match-{os.urandom(4).hex()}.json"
        return cls(match, data_folder() / _FOLDER / name)

    @classmethod
    def resume(cls, path: Path, loaded: Agent | None = None) -> MatchFile:
        """Open a match. A user's own rival plays on only if the command line has `loaded` it."""
        saved = _decode(read_bytes(path))
        if loaded is None:
            with contextlib.suppress(InputError):
                loaded = find_agent(saved.rival)
        file = cls(Match(saved.seed, saved.rival, loaded, saved.started, saved.repeat), path)
        file.hold(path)
        with file.closed_on_error():
            file._read_rounds()
        return file

    @property
    def round_path(self) -> Path:
        """Where the round that is next, or in play, is kept."""
        return data_folder() / f"{self._name}-{len(self.match.played) + 1:02}.json"

    @property
    def round_has_begun(self) -> bool:
        return not self.match.over and is_file(self.round_path)

    def _read_rounds(self) -> None:
        while self.round_has_begun:
            game = load(self.round_path)
            if game.deal != self.match.next_deal:
                raise InputError(f"{self.round_path.name} is not one of its rounds")
            if not game.you.finished:
                return
            game.finish_rival()
            STORE.guard(_PlayedRound(self.round_path))
            self.match.played.append(game)

    def open_round(self, advisor_shown: bool) -> GameFile:
        """Resume the round in play, or deal the next."""
        if self.round_has_begun:
            self.round = GameFile.resume(str(self.round_path))
            # A saved game never loads a user's agent, which the match may have.
            if self.match.rival and not self.round.game.rival.finished:
                self.round.game.replace_rival(self.match.rival)
        else:
            self.round = GameFile(self.match.deal_next(advisor_shown), self.round_path)
        return self.round

    @property
    def finished(self) -> bool:
        return self.match.over

    def content(self) -> bytes:
        match = self.match
        if not (match.played or (self.round and self.round.game.you.made)):
            return b""
        lead = match.lead if match.over else None
        saved = SavedMatch(_FORMAT, match.started, match.seed, match.rival_name, match.repeat, lead)
        return msgspec.json.encode(saved) + b"\n"

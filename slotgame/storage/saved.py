"""The saved-game format, which docs/saved-games.md describes."""

from __future__ import annotations

import contextlib
from datetime import datetime
from functools import lru_cache
from os import PathLike
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from slotgame.bandit.agents import advisor_agent
from slotgame.bandit.deal import PLAY, Deal
from slotgame.bandit.hashing import MAX_SEED
from slotgame.errors import InputError
from slotgame.game.game import Game
from slotgame.game.pull_log import AgentLog, PullLog
from slotgame.text.agents import find_agent
from slotgame.text.deals import read_deal

FORMAT = 1
MAX_BYTES = 10_000_000


class NotAGameError(InputError):
    """A sound JSON file of some other kind."""


class SavedDeal(Struct, frozen=True, gc=False):
    hall: str
    machines: int
    pulls: int
    seed: Annotated[int, Meta(ge=0)]
    means: tuple[float, ...] | None

    @property
    def kind(self) -> Deal:
        """The deal but for its seed."""
        return _kind(self.hall, self.machines, self.pulls, self.means)

    def deal(self) -> Deal:
        kind = self.kind
        return Deal(kind.hall, kind.machines, kind.pulls, self.seed, kind.means)


@lru_cache(maxsize=256)
def _kind(hall: str, machines: int, pulls: int, means: tuple[float, ...] | None) -> Deal:
    return read_deal(PLAY, hall, machines, pulls, 0, means)


class SavedRival(Struct, gc=False):
    name: str
    machine: list[int]  # all of its pulls, or none yet
    coins: int


class SavedPulls(Struct, gc=False):
    machine: list[int]  # from 1
    advisor: list[bool]
    outcome: dict[str, list[int]]


class Saved(Struct, gc=False):
    slotgame: int
    player: str
    started: Annotated[datetime, Meta(tz=True)]
    deal: SavedDeal
    variance: Annotated[float, Meta(ge=0, le=1_000_000)] | None
    advisor_allowed: bool
    advisor_shown: bool
    advisor_seen: bool
    set_aside: bool
    rival: SavedRival
    pulls: SavedPulls

    @property
    def made(self) -> int:
        return len(self.pulls.machine)

    @property
    def finished(self) -> bool:
        return self.made == self.deal.pulls

    @property
    def coins(self) -> int:
        return sum(self.pulls.outcome["coins"])


_decoder = msgspec.json.Decoder(Saved)


def encode(game: Game) -> bytes:
    deal, you, rival = game.deal, game.you, game.rival
    outcome = dict(zip(deal.hall.parts, you.outcomes(you.made).astype(int).tolist(), strict=True))
    played = deal.pulls if rival.finished else 0
    saved = Saved(
        FORMAT,
        game.player,
        game.started,
        SavedDeal(deal.hall.name, deal.machines, deal.pulls, deal.seed, deal.means),
        game.variance,
        game.advisor_allowed,
        game.advisor_shown,
        game.advisor_seen,
        game.set_aside,
        SavedRival(rival.name, (rival.machines[:played] + 1).tolist(), rival.coins(played)),
        SavedPulls((you.machines + 1).tolist(), game.advised, outcome),
    )
    return msgspec.json.encode(saved) + b"\n"


def _check_format(version: object) -> None:
    if version is None:
        raise NotAGameError("it is not a saved game")
    if version != FORMAT:
        raise InputError(
            f"it has format {version!r:.20}, and this slotgame reads format {FORMAT}: upgrade it"
        )


def _decode(text: str) -> Saved:
    try:
        saved = _decoder.decode(text)
    except msgspec.ValidationError as error:
        other = msgspec.json.decode(text)
        _check_format(other.get("slotgame") if isinstance(other, dict) else None)
        raise InputError(f"it is damaged ({error})") from None
    _check_format(saved.slotgame)
    return saved


def read(path: str | PathLike[str]) -> Saved:
    """Read one file and check its shape. `loading` checks it against its tape."""
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (a Path costs more than the read)
            data = file.read(2**16)
            data += file.read(MAX_BYTES) if len(data) == 2**16 else b""
        if len(data) > MAX_BYTES:
            raise InputError(f"it is over {MAX_BYTES // 10**6} MB, which no saved game is")
        saved = _decode(data.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(f"it cannot be read ({error.strerror})") from None
    except UnicodeDecodeError:
        raise InputError("it is not UTF-8 text: save it again as UTF-8") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"it is cut short or not JSON ({error})") from None

    kind, pulls, made = saved.deal.kind, saved.pulls, saved.made
    if saved.deal.seed > MAX_SEED:
        raise InputError(f"its seed is over {MAX_SEED:,}")
    if pulls.outcome.keys() != set(kind.hall.parts):
        raise InputError(f"its outcomes must count {', '.join(kind.hall.parts)}")
    if {len(pulls.advisor), *map(len, pulls.outcome.values())} != {made}:
        raise InputError("its lists of pulls differ in length")
    if made > kind.pulls or len(saved.rival.machine) not in (0, kind.pulls):
        raise InputError(f"its pulls do not fit a game of {kind.pulls:,}")
    return saved


def restore(saved: Saved) -> Game:
    """The game again. A rival that was a user's own file is never loaded: its pulls stand in."""
    deal, agent = saved.deal.deal(), None
    with contextlib.suppress(InputError):
        agent = find_agent(saved.rival.name)
    if saved.rival.machine:
        rival = PullLog(deal, saved.rival.name, agent)
        rival.extend(np.subtract(saved.rival.machine, 1))
    else:
        rival = AgentLog(deal, agent or advisor_agent(deal.hall, saved.variance))
    you = PullLog(deal, "you")
    you.extend(np.subtract(saved.pulls.machine, 1))
    game = Game(you, rival, saved.variance, saved.advisor_allowed, saved.player, saved.started)
    game.advised = list(saved.pulls.advisor)
    game.advisor_shown, game.advisor_seen = saved.advisor_shown, saved.advisor_seen
    return game

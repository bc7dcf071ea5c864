"""The saved-game format, which docs/saved-games.md describes."""

import contextlib
import re
from datetime import UTC, datetime
from functools import lru_cache
from os import PathLike, fspath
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
from slotgame.storage.files import NotAGameError, decode, read_bytes
from slotgame.text.agents import find_agent
from slotgame.text.deals import read_deal

WHOLE_FORMAT = 1
DECIMAL_FORMAT = 2  # the same, but coins may have decimals
# Every system can show a time between these in its own time zone.
_EARLIEST, _LATEST = datetime(1970, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


class SavedDeal(Struct, frozen=True, gc=False):
    hall: str
    machines: int
    pulls: int
    seed: Annotated[int, Meta(ge=0)]
    means: tuple[float, ...] | None

    @property
    def kind(self) -> Deal:
        """The deal with a seed of 0, which games of one hall and size share."""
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
    coins: int | float


class SavedPulls(Struct, gc=False):
    machine: list[int]  # from 1
    advisor: list[bool]
    outcome: dict[str, list[int | float]]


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
    def coins(self) -> int | float:
        return self.deal.kind.hall.as_paid(sum(self.pulls.outcome["coins"]))

    def pull_log(self, name: str = "you") -> PullLog:
        """Rebuild the player's own pulls."""
        log = PullLog(self.deal.deal(), name)
        log.extend(np.subtract(self.pulls.machine, 1))
        return log


def encode(game: Game) -> bytes:
    deal, you, rival = game.deal, game.you, game.rival
    decimals = deal.hall.display.coin_decimals
    outcomes = you.outcomes(you.made)
    written = outcomes.round(decimals) + 0.0 if decimals else outcomes.astype(int)  # never -0.0
    outcome = dict(zip(deal.hall.parts, written.tolist(), strict=True))
    played = deal.pulls if rival.finished else 0
    rival_coins = deal.hall.as_paid(rival.coins(played))
    saved = Saved(
        DECIMAL_FORMAT if decimals else WHOLE_FORMAT,
        game.player,
        game.started,
        SavedDeal(deal.hall.name, deal.machines, deal.pulls, deal.seed, deal.means),
        game.variance,
        game.advisor_allowed,
        game.advisor_shown,
        game.advisor_seen,
        game.set_aside,
        SavedRival(rival.name, (rival.machines[:played] + 1).tolist(), rival_coins),
        SavedPulls((you.machines + 1).tolist(), game.advised, outcome),
    )
    return msgspec.json.encode(saved) + b"\n"


def read(path: str | PathLike[str]) -> Saved:
    """Read one file and check its shape. `loading` checks it against its tape."""
    data = read_bytes(path)
    is_named_as_text = fspath(path).lower().endswith((".json", ".txt"))
    if not is_named_as_text and b"slotgame" not in data:
        raise NotAGameError("it is not a saved game, whose name ends in .json")
    saved = decode(data, Saved, "slotgame", DECIMAL_FORMAT)
    if not _EARLIEST <= saved.started < _LATEST:
        raise InputError(f"its start, {saved.started.date()}, is not in the years 1970 to 2999")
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


def is_saved_game(path: str | PathLike[str]) -> bool:
    """Say whether a file is meant as a saved game, even a damaged one or one of a newer format."""
    try:
        return re.search(rb'"slotgame"\s*:\s*\d', read_bytes(path)) is not None
    except InputError:
        return False


def restore(saved: Saved) -> Game:
    """Rebuild the game. A rival that was a user's own file is never loaded: its pulls stand in."""
    deal, agent = saved.deal.deal(), None
    with contextlib.suppress(InputError):
        agent = find_agent(saved.rival.name)
    if saved.rival.machine:
        rival = PullLog(deal, saved.rival.name, agent)
        rival.extend(np.subtract(saved.rival.machine, 1))
    else:
        rival = AgentLog(deal, agent or advisor_agent(deal.hall, saved.variance))
    you = saved.pull_log()
    game = Game(you, rival, saved.variance, saved.advisor_allowed, saved.player, saved.started)
    game.advised = list(saved.pulls.advisor)
    game.advisor_shown, game.advisor_seen = saved.advisor_shown, saved.advisor_seen
    return game

"""Loads saved games, and plays each against its tape. Thousands at once are one batch."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike, fspath
from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.deal import Deal
from slotgame.bandit.tape import Tape
from slotgame.errors import InputError
from slotgame.game.game import Game
from slotgame.storage.saved import Saved, read, restore

_BATCH_PULLS = 20_000  # so that the arrays stay in the cache
_BATCH_GAMES = 1_000
_HUGE = 2**30  # more than any pull pays


class Loaded(NamedTuple):
    games: dict[str, Saved]  # by path
    refused: dict[str, InputError]


def _joined(lists: Sequence[Sequence[float]]) -> Floats:
    """Join the lists. Huge numbers are clipped, and so fail the checks like any wrong one."""
    try:  # most lists hold only small whole numbers, and bytes are by far the quickest way in
        return np.frombuffer(b"".join(map(bytes, lists)), np.uint8).astype(np.float64)  # type: ignore[arg-type]
    except TypeError, ValueError:
        return np.array([*each for each in lists], object).clip(-_HUGE, _HUGE).astype(np.float64)


def _replay(tape: Tape, lists: list[list[int]]) -> tuple[Ints, Floats]:
    """Return each pull's game and outcome. The outcome is NaN for a machine that is not there."""
    machines, games = tape.first_means.shape
    game = np.arange(games).repeat([len(pulls) for pulls in lists])
    machine = _joined(lists).astype(np.intp) - 1
    if not len(machine):
        return game, np.zeros((len(tape.hall.parts), 0))
    real = machine.clip(0, machines - 1)
    return game, np.where(real == machine, tape.play(real * games + game), np.nan)


def _faults(kind: Deal, games: list[Saved]) -> Iterator[tuple[int, str]]:
    """Yield the place of each game that disagrees with its tape, and the cause."""
    tape = kind.tape([saved.deal.seed for saved in games])
    game, outcomes = _replay(tape, [saved.rival.machine for saved in games])
    for place, coins in enumerate(np.bincount(game, outcomes[0], len(games)).tolist()):
        if math.isnan(coins) or kind.hall.as_paid(coins) != games[place].rival.coins:
            yield place, "its rival's coins do not match its seed"

    game, outcomes = _replay(tape, [saved.pulls.machine for saved in games])
    claimed = [_joined([saved.pulls.outcome[part] for saved in games]) for part in kind.hall.parts]
    paid = outcomes.round(kind.hall.display.coin_decimals)
    wrong = np.flatnonzero((paid != claimed).any(axis=0))
    places, firsts = np.unique(game[wrong], return_index=True)
    for place, first in zip(places.tolist(), firsts, strict=True):
        pull = wrong[first] - game.searchsorted(place) + 1
        yield place, f"its payouts do not match its seed, from pull {pull:,}"


def load_all(paths: Iterable[str | PathLike[str]]) -> Loaded:
    """Read and check every file. A bad one does not stop the rest."""
    games: dict[str, Saved] = {}
    refused: dict[str, InputError] = {}
    by_kind: dict[Deal, list[str]] = defaultdict(list)
    for path in (fspath(path) for path in paths):
        try:
            games[path] = read(path)
            by_kind[games[path].deal.kind].append(path)
        except InputError as error:
            refused[path] = error
    for kind, alike in by_kind.items():
        size = min(_BATCH_PULLS // kind.pulls, _BATCH_GAMES)
        for start in range(0, len(alike), size):
            batch = alike[start : start + size]
            for place, cause in _faults(kind, [games[path] for path in batch]):
                refused[batch[place]] = InputError(cause)
    return Loaded({path: saved for path, saved in games.items() if path not in refused}, refused)


def load(path: str | PathLike[str]) -> Game:
    games, refused = load_all([path])
    if refused:
        raise InputError(f"cannot open {fspath(path)}: {refused.popitem()[1]}")
    return restore(games.popitem()[1])

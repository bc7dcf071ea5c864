"""Prices for every moment of whole games."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.prices.positions import Prices, join, price_batch
from slotgame.bandit.prices.slices import BATCH_CELLS, slices
from slotgame.bandit.tally import Tally


class GameLog(NamedTuple):
    """All that a player saw of one game, finished or not. It holds nothing hidden."""

    opening: Tally  # of one game: the evidence before the first pull
    horizon: int  # pulls in the whole game
    machines: Ints  # the machine of each pull made
    outcomes: Floats  # (parts, pulls made)

    @property
    def machine_count(self) -> int:
        return len(self.opening.pulls)


def _known_before(game: GameLog, pulls: slice) -> Floats:
    """(1 + parts, machines, moments): the pull counts, then the sums, before each of `pulls`."""
    machines, outcomes = game.machines[: pulls.stop], game.outcomes[:, : pulls.stop]
    added = np.vstack([np.ones(len(machines)), outcomes])
    known = np.concatenate([game.opening.pulls[None], game.opening.sums])
    for row, amounts in zip(known, added[:, : pulls.start], strict=True):
        row[:, 0] += np.bincount(machines[: pulls.start], amounts, game.machine_count)

    pulled = np.arange(game.machine_count)[:, None] == machines[pulls][:-1]
    changes = np.where(pulled, added[:, None, pulls.start : -1], 0.0)
    return np.concatenate([known, changes], axis=-1).cumsum(axis=-1)


def tally_before(games: list[GameLog], pulls: slice) -> Tally:
    """A tally whose games are the moments before each of `pulls`, for one game after another."""
    known = np.concatenate([_known_before(game, pulls) for game in games], axis=-1)
    return Tally(known[0], known[1:])


def price_moments(hall: Hall, games: list[GameLog], pulls: slice) -> Prices:
    """The prices before each of `pulls`, for one game after another."""
    left = np.hstack([game.horizon - np.arange(len(game.machines))[pulls] for game in games])
    return price_batch(hall, tally_before(games, pulls), left)


def _batches(games: Iterable[GameLog], batch_cells: int) -> Iterator[list[GameLog]]:
    """Runs of games that fit in one batch. A longer game, or an empty one, is in a run alone."""
    batch: list[GameLog] = []
    cells = 0
    for game in games:
        size = game.machine_count * len(game.machines) or batch_cells + 1
        if batch and (cells + size > batch_cells or game.machine_count != batch[0].machine_count):
            yield batch
            batch, cells = [], 0
        batch.append(game)
        cells += size
    if batch:
        yield batch


def price_games(
    hall: Hall, games: Iterable[GameLog], batch_cells: int = BATCH_CELLS
) -> Iterator[Prices]:
    """Yield each game's prices in turn, as (machines, pulls made): those before each pull.

    `prices.cost_of(game.machines).sum()` is then the game's cost. Short games share their
    work, so pass them all in one call. Little is done ahead, so a caller may stop at any game.
    A batch has up to `batch_cells` machines × pulls: a larger one saves time, and takes memory.
    """
    for batch in _batches(games, batch_cells):
        machines, lengths = batch[0].machine_count, [len(game.machines) for game in batch]
        if not any(lengths):
            none = np.zeros((machines, 0))
            yield Prices(none, none, np.zeros(0, np.bool_), np.zeros(0))
            continue
        runs = slices(machines, max(lengths), batch_cells)
        prices = join([price_moments(hall, batch, pulls) for pulls in runs])
        for length, stop in zip(lengths, np.cumsum(lengths), strict=True):
            yield prices.of_games(slice(stop - length, stop))

"""Prices for any records and any number of pulls left."""

from dataclasses import dataclass

import numpy as np

from slotgame.bandit.arrays import Bools, Floats, Ints
from slotgame.bandit.gittins import approximate_index
from slotgame.bandit.halls import Hall
from slotgame.bandit.prices.approximate import approximate_teaches
from slotgame.bandit.prices.exact import exact_teaches
from slotgame.bandit.prices.slices import BATCH_CELLS, slices
from slotgame.bandit.tally import Tally

# As a machine's pulls plus the pulls left go from the first of these multiples of the hall's
# `exact_pulls` to the second, the backward pass hands over to the approximation.
_HANDOVER = (1.2, 1.4)


@dataclass(frozen=True)
class Prices:
    """What a pull of each machine is worth, in coins. Arrays are (machines, games)."""

    pays: Floats  # the posterior mean
    teaches: Floats  # what seeing the payout adds to the coins expected from the later pulls
    exact: Bools  # by game: whether it was priced without the closed-form approximation

    @property
    def worth(self) -> Floats:
        return self.pays + self.teaches

    @property
    def cost(self) -> Floats:
        """The worth that a pull gives up against the best pull."""
        worth = self.worth
        cost: Floats = worth.max(axis=0) - worth
        return cost

    @property
    def approximate(self) -> bool:
        """Whether figures that come from these prices should be shown with "about"."""
        return not self.exact.all()

    def cost_of(self, machines: Ints) -> Floats:
        """The cost of pulling one given machine in each game."""
        return self.cost[machines, np.arange(len(machines))]


def _select(tally: Tally, games: Ints | Bools) -> Tally:
    return Tally(tally.pulls[:, games], tally.sums[:, :, games])


def _exact_share(hall: Hall, tally: Tally, left: Ints) -> Floats:
    """How much of each game's price comes from the backward pass, from 0 to 1."""
    if hall.name!='classic':
        return np.zeros(len(left))
    length = (tally.pulls.max(axis=0) + left) / hall.exact_pulls
    share: Floats = np.interp(length, _HANDOVER, (1.0, 0.0))
    if not share.any():
        return share
    # The pass sees only the contest between machines that takes place on the hall's grid.
    runner_up, leader = np.sort(approximate_index(hall, tally, left), axis=0)[-2:]
    on_grid = (leader >= hall.index_grid[0]) & (runner_up <= hall.index_grid[-1])
    return np.where(on_grid, share, 0.0)


def price_batch(hall: Hall, tally: Tally, left: Ints) -> Prices:
    """Price all the games at once, with one backward pass and memory in proportion."""
    exact_share = _exact_share(hall, tally, left)
    teaches = np.zeros(tally.pulls.shape)
    for method, share in ((exact_teaches, exact_share), (approximate_teaches, 1 - exact_share)):
        games = (share > 0) & (left > 1)
        if games.any():
            teaches[:, games] += share[games] * method(hall, _select(tally, games), left[games])
    return Prices(hall.belief(tally).mean, teaches, (exact_share == 1) | (left == 1))


def join(parts: list[Prices]) -> Prices:
    """The prices of all the parts' games, in order."""
    return Prices(
        np.hstack([part.pays for part in parts]),
        np.hstack([part.teaches for part in parts]),
        np.hstack([part.exact for part in parts]),
    )


def price(hall: Hall, tally: Tally, left: Ints | int) -> Prices:
    """Price a pull of each machine in each game, with `left` pulls to go, that one included.

    `left` is one number, or one for each game. With a one-game tally it may hold any number of
    them, and the result has a game for each.
    """
    machines, count = tally.pulls.shape
    games, lefts = np.broadcast_arrays(np.arange(count), np.asarray(left, np.intp))
    return join(
        [
            price_batch(hall, _select(tally, games[batch]), lefts[batch])
            for batch in slices(machines, len(games), BATCH_CELLS)
        ]
    )

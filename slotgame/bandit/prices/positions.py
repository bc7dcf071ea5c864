"""Prices for any records and any number of pulls left."""

from dataclasses import dataclass

import numpy as np

from slotgame.bandit.arrays import Bools, Floats, Ints, keep_freed_memory
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.normal import Normal
from slotgame.bandit.prices.approximate import approximate_teaches
from slotgame.bandit.prices.exact import exact_teaches
from slotgame.bandit.prices.passes import DEEPEST_ROW
from slotgame.bandit.prices.slices import BATCH_CELLS, slices
from slotgame.bandit.tally import Tally

# As a machine's pulls plus the pulls left go from the first of these to the second, the exact
# method of `classic` hands over to the approximation. In `jackpot`, its pass would be too slow.
_HANDOVER = (120, 140)
# The error of a difference of two worths is bounded by a share of the most that a pull teaches,
# plus a share of the widest SD: a small one, or a large one where a table only resembles the hall.
_TEACHES_ERROR, _SMALL_ERROR, _LARGE_ERROR = 0.15, 0.04, 0.075


@dataclass(frozen=True)
class Prices:
    """What a pull of each machine is worth, in coins. Arrays are (machines, games)."""

    pays: Floats  # the posterior mean
    teaches: Floats  # what seeing the payout adds to the coins expected from the later pulls
    exact: Bools  # by game: whether it was priced by a backward pass to the end of the game
    error: Floats  # by game: how far a difference of two worths may be from the truth

    @property
    def worth(self) -> Floats:
        return self.pays + self.teaches

    @property
    def cost(self) -> Floats:
        """How far each pull's worth is below the highest."""
        worth = self.worth
        cost: Floats = worth.max(axis=0) - worth
        return cost

    @property
    def approximate(self) -> bool:
        """Whether figures that come from these prices should be shown with "about"."""
        return not self.exact.all()

    def of_games(self, games: slice | Ints | Bools) -> Prices:
        return Prices(*(each[..., games] for each in vars(self).values()))

    def cost_of(self, machines: Ints) -> Floats:
        """The cost of pulling one given machine in each game."""
        return self.cost[machines, np.arange(len(machines))]


def price_batch(hall: Hall, tally: Tally, left: Ints) -> Prices:
    """Price all the games at once, with memory in proportion."""
    keep_freed_memory()
    length = tally.pulls.max(axis=0) + left
    exact_share = np.interp(length, _HANDOVER, (1.0, 0.0)) * (hall is CLASSIC)
    teaches = np.zeros(tally.pulls.shape)
    for method, share in ((exact_teaches, exact_share), (approximate_teaches, 1 - exact_share)):
        games = (share > 0) & (left > 1)
        if games.any():
            teaches[:, games] += share[games] * method(hall, tally.of_games(games), left[games])
    mean, sd, _ = hall.belief(tally)
    exact = (exact_share == 1) | (left == 1)
    least = np.where(exact | isinstance(hall, Normal), _SMALL_ERROR, _LARGE_ERROR) * (left > 1)
    error = _TEACHES_ERROR * teaches.max(axis=0) + least * sd.max(axis=0, initial=hall.spread)
    return Prices(mean, teaches, exact, error)


def join(parts: list[Prices]) -> Prices:
    """The prices of all the parts' games, in order."""
    columns = zip(*(vars(part).values() for part in parts), strict=True)
    return Prices(*map(np.hstack, columns))


def price(hall: Hall, tally: Tally, left: Ints | int) -> Prices:
    """Price a pull of each machine in each game, with `left` pulls to go, that one included.

    `left` is one number, or one for each game. With a one-game tally it may hold any number of
    them, and the result has a game for each.
    """
    machines, count = tally.pulls.shape
    games, lefts = np.broadcast_arrays(np.arange(count), np.asarray(left, np.intp))
    return join(
        [
            price_batch(hall, tally.of_games(games[batch]), lefts[batch])
            for batch in slices(machines, len(games), BATCH_CELLS)
        ]
    )


def solve_tables(hall: Hall, pulls: int) -> None:
    """Solve ahead of time what the prices of a game of so many pulls would have to wait for."""
    if hall is CLASSIC and pulls <= _HANDOVER[0]:
        return  # it is priced exactly, with no table
    left = np.geomspace(2, 2 * pulls, 64).round().astype(np.intp)
    tried = np.tile(np.arange(DEEPEST_ROW + 1.0)[:, None], len(left))
    approximate_teaches(hall, Tally(tried, np.zeros((len(hall.parts), *tried.shape))), left)

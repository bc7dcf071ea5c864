"""The hidden side of a batch of games: the true means, and what every pull will pay."""

from copy import copy
from itertools import batched

import numpy as np
from numpy.typing import ArrayLike

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.hashing import Stream, splitmix, uniform
from slotgame.bandit.tally import Tally
from slotgame.bandit.true_means import Changes, TrueMeans, Walk

FEW_GAMES = 8  # so few take their time in calls to NumPy, whatever those work out
_PAGE = 128  # pulls of one machine that take hardly longer to work out than a single one
_AT_ONCE = 4_000  # earlier customers' pulls


class Ties:
    """This picks the highest score in each game, and among equals the machine that ranks highest.

    In each game, the ranks are the numbers from 0 up, in some order.
    """

    def __init__(self, ranks: Ints) -> None:
        machines, games = ranks.shape
        self._ranks = np.ascontiguousarray(ranks, np.min_scalar_type(machines))
        self._starts = np.arange(games) * machines  # of each game in `_cells_by_rank`
        self._cells_by_rank = np.empty(ranks.size, np.intp)
        self._cells_by_rank[self._starts + ranks] = np.arange(ranks.size).reshape(ranks.shape)
        by_game = self._cells_by_rank.reshape(games, machines)
        self._highest_first = by_game[:, ::-1].copy() if games <= FEW_GAMES else None

    def pick(self, scores: Floats) -> Ints:
        """Return each game's chosen cell. Scores are (machines, games), or have moments between."""
        if self._highest_first is not None and scores.ndim == 2:
            in_order = scores.take(self._highest_first)  # an argmax is the first of equals
            if len(in_order) == 1:
                return self._highest_first[:, in_order.argmax()]
            firsts: Ints = self._highest_first.take(self._starts + in_order.argmax(1))
            return firsts
        # For many games, two maxima are much quicker than an argmax.
        tied = (scores == np.maximum.reduce(scores)).view(np.uint8)
        ranks = self._ranks if scores.ndim == 2 else self._ranks[:, None]
        places = np.maximum.reduce(tied * ranks).astype(np.intp)
        places += self._starts
        cells: Ints = self._cells_by_rank.take(places, mode="wrap")  # which skips a check of bounds
        return cells


def _earlier_alike(numbers: Ints) -> Ints:
    """Count, for each of the numbers, those before it that are equal to it."""
    counts = np.bincount(numbers)
    earlier = np.empty(len(numbers), np.intp)
    starts = np.repeat(counts.cumsum() - counts, counts)
    earlier[numbers.argsort(kind="stable")] = np.arange(len(numbers)) - starts
    return earlier


class Tape:
    """The j-th pull of a machine has the same luck for whoever makes it, whenever they do.

    A cell is one machine of one game: a flat index into (machines, games). In a batch of one game
    it is simply the machine.
    """

    def __init__(
        self,
        hall: Hall,
        machines: int,
        seeds: ArrayLike,
        means: ArrayLike | None = None,
        walk: Walk | None = None,
        changes: Changes | None = None,
    ) -> None:
        self.hall, self.means_given = hall, means is not None or changes is not None
        self.seeds = np.array(seeds, np.uint64, ndmin=1)

        def keys(stream: Stream) -> Ints:
            return splitmix(splitmix(self.seeds, stream), np.arange(machines)[:, None])

        self._keys = keys(Stream.PAYOUTS)
        # By cell: a page's number, and its outcomes.
        self._pages: dict[int, tuple[int, list[list[float]]]] = {}
        self._draws = np.arange(hall.pull_draws)[:, None]
        self.ranks: Ints = keys(Stream.TIES).argsort(axis=0).argsort(axis=0)
        if means is None:
            draws = np.arange(hall.setting_draws)[:, None, None]
            self.first_means = hall.deal(uniform(keys(Stream.MEANS), draws))
        else:
            fixed = np.asarray(means, np.float64).reshape(machines, -1)
            self.first_means = fixed + np.zeros(len(self.seeds))
        self.true_means = TrueMeans(self.first_means, keys(Stream.WALK), walk or hall.walk, changes)

    def reordered(self, cells: Ints) -> Tape:
        """Return a tape that has these cells in each place. Its `true_means` keep their order."""
        tape = copy(self)
        tape._keys, tape._pages = self._keys.take(cells), {}
        tape.ranks, tape.first_means = self.ranks.take(cells), self.first_means.take(cells)
        return tape

    @property
    def gaps(self) -> Floats:
        """Return the regret of one pull of each machine, at the first means."""
        best: Floats = self.first_means.max(axis=0)
        return best - self.first_means

    def outcomes(self, cells: Ints, nth: Floats | Ints, means: Floats | None = None) -> Floats:
        """Return what each of `cells` yields after `nth` earlier pulls, as (parts, pulls).

        If the true means move, give the `means` that those cells have at those pulls.
        """
        draws = len(self._draws)
        index = nth if draws == 1 else nth * draws + self._draws
        uniforms = uniform(self._keys.take(cells, mode="wrap"), index).reshape(draws, -1)
        if means is None:
            means = self.first_means.take(cells, mode="wrap")
        return self.hall.pay(means, uniforms)

    def outcome(self, cell: int, nth: int) -> list[float]:
        """As `outcomes`, for a single pull of a fixed machine. It is read off a page of them."""
        page, line = divmod(nth, _PAGE)
        held = self._pages.get(cell)
        if not held or held[0] != page:
            pulls = page * _PAGE + np.arange(_PAGE)
            held = self._pages[cell] = page, self.outcomes(np.full(_PAGE, cell), pulls).T.tolist()
        return held[1][line]

    def play(self, cells: Ints, before: Floats | None = None) -> Floats:
        """Pull `cells` in turn for their outcomes: from the start, or after `before` of each.

        Only a tape of one game may be played from the middle.
        """
        nth = _earlier_alike(cells) + (self.hall.head_start if before is None else before[cells])
        if not self.true_means.move:
            return self.outcomes(cells, nth)
        made = 0 if before is None else int((before - self.hall.head_start).sum())
        turns = _earlier_alike(cells % len(self.seeds))
        means = self.true_means.at(made + np.arange(turns.max(initial=0) + 1))
        return self.outcomes(cells, nth, means.take(turns * self.first_means.size + cells))

    def opening_tally(self) -> Tally:
        """Count the evidence that earlier customers left."""
        shape, earlier = self.first_means.shape, self.hall.head_start
        parts = len(self.hall.parts)
        sums = np.zeros((parts + self.hall.filter_rows, self.first_means.size))
        cells = np.arange(self.first_means.size)
        for some in batched(range(earlier), max(_AT_ONCE // len(cells), 1), strict=False):
            outcomes = self.outcomes(np.tile(cells, len(some)), np.repeat(some, len(cells)))
            sums[:parts] += outcomes.reshape(parts, len(some), -1).sum(axis=1)
        return Tally(np.full(shape, float(earlier)), sums.reshape(-1, *shape))

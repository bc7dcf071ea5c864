"""The evidence so far: all that an agent or the advisor may know about the machines."""

from typing import Any

import numpy as np

from slotgame.bandit.arrays import Bools, Floats, Ints

type Amounts = Any  # an array with an entry for each of some cells, or a number for a single cell
_ONE = np.array(1.0)  # NumPy would convert a Python number afresh at every pull


class Tally:
    """A tally holds the pulls and summed outcomes of each machine in each game of a batch.

    `pulls`, `coins`, `mean` and `noise` are (machines, games). `sums` is (parts, machines, games),
    with a row for each part of the hall's outcome; the first part is always coins. A hall with a
    filter keeps it in further rows.
    """

    __slots__ = ("_all_tried", "_rows", "coins", "mean", "noise", "pulls", "sums", "total")

    def __init__(self, pulls: Floats, sums: Floats, total: Floats | None = None) -> None:
        """Evidence that has faded counts as a fraction of a pull, and may set its own `total`."""
        self.pulls: Floats = np.array(pulls, np.float64, order="C")
        self.sums: Floats = np.array(sums, np.float64, order="C")
        self.coins: Floats = self.sums[0]
        # m_i and 1 / sqrt(n_i), kept up to date because a pull changes them for one machine only.
        # They mean nothing until it has been played.
        divisor = self.pulls + (self.pulls == 0)
        self.mean: Floats = self.coins / divisor
        self.noise: Floats = 1 / np.sqrt(divisor)
        if total is None:
            totals = self.pulls.sum(axis=0)
            total = totals[0] if (totals == totals[0]).all() else totals
        self.total: Floats = total  # n. Games in step share one, which spares many logarithms
        self._all_tried = False
        self._rows: list[Floats] = []

    @classmethod
    def of_one_game(cls, rows: Floats) -> Tally:
        """Make a tally from a (1 + parts, machines) table: the pulls, then the sums."""
        return cls(rows[0, :, None], rows[1:, :, None])

    def of_games(self, games: Ints | Bools) -> Tally:
        return Tally(self.pulls[:, games], self.sums[:, :, games])

    @property
    def all_tried(self) -> bool:
        self._all_tried = self._all_tried or bool(self.pulls.all())
        return self._all_tried

    def _flatten(self) -> list[Floats]:
        """Keep flat views of the pulls, the means, the noises and then each part of the sums."""
        self._rows = [row.ravel() for row in (self.pulls, self.mean, self.noise, *self.sums)]
        return self._rows

    def add(self, cells: Ints, outcomes: Floats, before: Floats | None = None) -> None:
        """Count one pull in every game. A cell is a flat index into (machines, games).

        A caller that has looked up the pulls of these cells `before` can spare us doing it again.
        """
        pulls = (self.pulls.take(cells) if before is None else before) + _ONE
        self.count(cells, pulls, outcomes)
        self.total = self.total + 1.0

    def count(self, cells: Ints | int, pulls: Amounts, outcomes: Amounts) -> None:
        """Add outcomes to cells that now have so many `pulls`. The caller sees to the `total`."""
        rows = self._rows or self._flatten()
        sums = [rows[3 + part][cells] + outcomes[part] for part in range(len(outcomes))]
        self.put(cells, pulls, sums)

    def put(self, cells: Ints | int, pulls: Amounts, sums: Amounts) -> None:
        """Give these cells new counts. The caller sees to the `total`."""
        all_pulls, mean, noise, *all_sums = self._rows or self._flatten()
        all_pulls[cells] = pulls
        for part in range(len(sums)):
            all_sums[part][cells] = sums[part]
        mean[cells] = sums[0] / pulls
        noise[cells] = np.reciprocal(np.sqrt(pulls))

    def staying(self, cells: Ints, pulls: Floats, sums: Floats) -> Tally:
        """Repeat each game once a moment, and give its cell these (games, moments) counts."""
        moments = pulls.shape[1]
        ahead = object.__new__(Tally)  # `__init__` would work out every mean afresh
        for name in "pulls", "sums", "mean", "noise":
            setattr(ahead, name, getattr(self, name).repeat(moments, axis=-1))
        ahead.coins, ahead._all_tried, ahead._rows = ahead.sums[0], self._all_tried, []
        ahead.total = (self.total + (pulls - pulls[:, :1])).ravel()
        ahead.put(cells[:, None] * moments + np.arange(moments), pulls, sums)
        return ahead

    def __reduce__(self) -> tuple[type[Tally], tuple[Floats, Floats]]:
        return Tally, (self.pulls, self.sums)  # pickled as it is, `coins` would part from `sums`

"""A data counter: what it counts, and the known settings that its counts tell apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats

# Half a G statistic. True counts pass it on their own setting about once in a hundred million.
_MOST_SURPRISE = 20.0


class Misfit(NamedTuple):
    """The count that fits worst, on the setting that fits best."""

    result: int
    expected: float


@dataclass(frozen=True, eq=False)
class DataCounter:
    """An outcome of such a hall is the coins, then the hits of each result, then the other spins.

    A typed record may leave out the last result, and then has its other spins in one more row.
    """

    results: tuple[str, ...]
    chances: Floats  # (results, settings): of each result in one spin
    setting_means: Floats  # rising
    first_high_setting: int  # counted from 1

    def setting_of(self, mean: float) -> int:
        """Return the number, from 1, of the setting that has this true mean."""
        return int(self.setting_means.searchsorted(mean)) + 1

    def read(self, sums: Floats) -> tuple[int, tuple[int, ...]]:
        """Return the spins, and the hits of each result, in one machine's summed outcomes."""
        counts = tuple(map(int, sums[1:].tolist()))
        return sum(counts), counts[: len(self.results)]

    def sums(self, spins: int, hits: Sequence[int]) -> tuple[int, ...]:
        """Return the summed outcomes of a typed record, which has no coins."""
        others = spins - sum(hits)
        return (0, *hits, others, 0) if len(hits) == len(self.results) else (0, *hits, 0, 0, others)

    def chance_of_high(self, setting_chances: Floats) -> Floats:
        """Return each machine's chance of a high setting, from (machines, settings) chances."""
        high: Floats = setting_chances[:, self.first_high_setting - 1 :].sum(axis=1)
        return high

    def misfit(self, spins: int, hits: Sequence[int]) -> Misfit | None:
        """Find the count to blame, if no setting could give these hits in so many spins."""
        if not spins:
            return None
        seen = np.array(hits, np.float64)[:, None]
        expected = spins * self.chances[: len(hits)]
        surprise = seen * np.log(np.maximum(seen, 1) / expected) - seen + expected  # Poisson
        setting = surprise.sum(axis=0).argmin()
        if surprise[:, setting].sum() <= _MOST_SURPRISE:
            return None
        result = int(surprise[:, setting].argmax())
        return Misfit(result, float(expected[result, setting]))

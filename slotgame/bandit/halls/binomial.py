"""Binomial quantiles by table look-up, which rounds alike on every platform."""

import numpy as np

from slotgame.bandit.arrays import Floats, Ints

_BUCKETS = 256  # a power of two, so that a uniform's bucket is exact


def binomial_cdfs(chances: Floats, most_trials: int, most_hits: int) -> Floats:
    """Return, at [..., trials, hits], the chance of at most so many hits, by Pascal's rule."""
    cdfs = np.ones((*chances.shape, most_trials + 1, most_hits))
    for trials in range(most_trials):
        before = cdfs[..., trials, :-1]
        cdfs[..., trials + 1, :-1] = before - chances[..., None] * np.diff(before, prepend=0.0)
    return cdfs


class QuantileTable:
    """Turns uniforms into hits, by any row of some cumulative distributions."""

    def __init__(self, cdfs: Floats) -> None:
        self._length = cdfs.shape[-1]
        rows = np.arange(cdfs.size // self._length)[:, None]
        # With twice its number added to each row, the whole table is one sorted list.
        self._sorted = (cdfs.reshape(len(rows), -1) + 2 * rows).ravel()

        # Most buckets of uniforms hold no step of their row, and so have one answer. The others
        # are marked -1, and are searched for. A row spans 2 in the list, and so twice the buckets.
        steps = (np.maximum.accumulate(self._sorted) * _BUCKETS).astype(np.intp)
        every_answer = np.tile(np.arange(self._length, dtype=np.int8), len(rows))
        self._answers = every_answer.repeat(np.diff(steps, prepend=-1))
        self._answers[steps] = -1

    def hits(self, rows: Ints, uniforms: Floats) -> Ints:
        """Return the least hits whose cumulative chance reaches each uniform."""
        hits: Ints = self._answers.take(
            rows * (2 * _BUCKETS) + (uniforms * _BUCKETS).astype(np.intp)
        )
        unsure = (hits < 0).nonzero()[0]
        rows = rows[unsure]
        hits[unsure] = self._sorted.searchsorted(2 * rows + uniforms[unsure]) % self._length
        return hits

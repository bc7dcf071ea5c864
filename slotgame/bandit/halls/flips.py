"""The maths shared by halls whose evidence is, at bottom, flips of a biased coin.

Their likelihood is p^heads (1-p)^tails, so the posterior of p is a Beta distribution.
"""

from __future__ import annotations

from abc import abstractmethod

import numpy as np

from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls.hall import MAX_RECORD_PULLS, Hall, Record
from slotgame.bandit.tally import Tally
from slotgame.errors import InputError
from slotgame.text.parsing import read_whole, tidy

TINY = 1e-150
_REACH = 12.0  # P(best) ignores where a density is under exp(-12) of its peak
_GRID_STEP = 0.0125


def tails_kept(heads: Floats, tails: Floats, budget: Floats, rough: bool = False) -> Floats:
    """How far the share of tails may shrink, as a factor, before the KL reaches `budget`.

    With the factor written exp(-t), kl / tails = t - odds ln(1 + (1 - exp(-t)) / odds). That is
    convex in t, so Newton's method is safe, and it stays accurate when either share is minute.
    The number of steps is fixed, so that a game's result does not depend on its batch.
    """
    tails = tails + TINY
    odds = heads / tails + TINY
    goal = budget / tails + (1e-14 if rough else TINY)  # the quick form needs exp(-t) < 1
    t = np.sqrt(2.0 * heads * goal) + goal * (2.0 - heads) / 3.0  # the series for small budgets
    for _ in range(1 if rough else 5):
        kept = np.exp(-t)
        lost = 1.0 - kept if rough else -np.expm1(-t)
        gain = np.log(1.0 + lost / odds) if rough else np.log1p(lost / odds)
        t -= (t - odds * gain - goal) * (odds + lost) / (lost * (odds + 1.0))
    return np.exp(-t)


def _log_density(heads: Floats, tails: Floats, logit: Floats) -> Floats:
    """Two terms of one sign, so that nothing cancels when the counts are huge."""
    return -heads * np.logaddexp(0.0, -logit) - tails * np.logaddexp(0.0, logit)


def chance_highest(heads: Floats, tails: Floats) -> Floats:
    """The chance that each of some independent Beta(heads, tails) variables is the highest.

    Every machine that has any chance has weight on both sides of the highest lower limit. A grid
    whose spacing grows with the distance from that point thus resolves them all, however much
    their widths differ.
    """
    flips = heads + tails
    shares = np.stack([heads, tails]) / flips
    kept = tails_kept(shares, shares[::-1], _REACH / flips, rough=True)
    beyond = kept * shares[::-1]
    high, low = np.log((1 - beyond) / beyond) * [[1], [-1]]  # as log-odds
    centre = low.max()
    alive = high > centre

    unit = (high - low)[alive].min() / 4
    ends = np.arcsinh((np.array([low[alive].min(), high.max()]) - centre) / unit)
    steps = np.arange(ends[0], ends[1], _GRID_STEP)
    logs = _log_density(heads[alive, None], tails[alive, None], centre + unit * np.sinh(steps))
    below = np.cumsum(np.exp(logs - logs.max(axis=1, keepdims=True)) * np.cosh(steps), axis=1)
    log_below = np.log(below / below[:, -1:] + TINY)

    # Each cell's chance of holding the maximum is shared in proportion to d ln F_i. That sums
    # to 1, and is exact for equal records however many they are.
    log_all_below = log_below.sum(axis=0)
    cell_chance = np.diff(np.exp(log_all_below)) / (np.diff(log_all_below) + TINY)
    chances = np.zeros(len(heads))
    chances[alive] = np.diff(log_below, axis=1) @ cell_chance
    return chances / float(chances.sum())


class FlipHall(Hall):
    most_coins_a_pull: int

    @abstractmethod
    def flips(self, tally: Tally) -> tuple[Floats, Floats]:
        """The posterior's heads and tails, the prior's included."""

    def draw(self, tally: Tally, rng: np.random.Generator) -> Floats:
        return rng.beta(*self.flips(tally))

    def p_best(self, tally: Tally) -> Floats:
        heads, tails = self.flips(tally)
        return chance_highest(heads[:, 0], tails[:, 0])

    @abstractmethod
    def log_prior(self, means: Floats) -> Floats: ...

    def curves(self, tally: Tally, means: Floats) -> Floats:
        logs = self.log_prior(means) - tally.pulls * np.minimum(self.kl(tally.mean, means), 1e9)
        peaks: Floats = logs.max(axis=1, keepdims=True)
        return np.exp(logs - peaks)

    def read_record(self, text: str) -> Record:
        typed = tidy(text).split(self.display.record_mark)
        if len(typed) != 2:
            raise InputError(f"a {self.name} record is COINS/PULLS, such as 3/10, not {text!r}")
        pulls = read_whole(typed[1], f"in {text!r}, the pulls", 0, MAX_RECORD_PULLS)
        coins = read_whole(typed[0], f"in {text!r}, the coins", 0, pulls * self.most_coins_a_pull)
        return Record((pulls, coins), {"coins": coins, "pulls": pulls})

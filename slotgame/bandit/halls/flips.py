"""The maths shared by halls whose evidence is, at bottom, flips of a biased coin.

Their likelihood is p^heads (1-p)^tails, so the posterior of p is a Beta distribution.
"""

from abc import abstractmethod

import numpy as np

from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls.hall import Hall
from slotgame.bandit.halls.highest import REACH, chance_highest
from slotgame.bandit.tally import Tally

TINY = 1e-150


def tails_kept(heads: Floats, tails: Floats, budget: Floats, rough: bool = False) -> Floats:
    """Return the factor by which the share of tails may shrink before the KL reaches `budget`.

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
    """Add two terms of one sign, so that nothing cancels when the counts are huge."""
    return -heads * np.logaddexp(0.0, -logit) - tails * np.logaddexp(0.0, logit)


class FlipHall(Hall):
    half_coin = 0.5

    @abstractmethod
    def flips(self, tally: Tally) -> tuple[Floats, Floats]:
        """Return the posterior's heads and tails, the prior's included."""

    def draw(self, tally: Tally, rng: np.random.Generator) -> Floats:
        return rng.beta(*self.flips(tally))

    def p_best(self, tally: Tally) -> Floats:
        heads, tails = self.flips(tally)
        flips = (heads + tails)[:, 0]
        shares = np.stack([heads[:, 0], tails[:, 0]]) / flips
        beyond = tails_kept(shares, shares[::-1], REACH / flips, rough=True) * shares[::-1]
        high, low = np.log((1 - beyond) / beyond) * [[1], [-1]]  # as log-odds
        return chance_highest(low, high, lambda rows, x: _log_density(heads[rows], tails[rows], x))

    @abstractmethod
    def log_prior(self, means: Floats) -> Floats:
        """Return the log of the prior's density at `means`, up to a constant."""

    def curves(self, tally: Tally, means: Floats) -> Floats:
        logs = self.log_prior(means) - tally.pulls * np.minimum(self.kl(tally.mean, means), 1e9)
        peaks: Floats = logs.max(axis=1, keepdims=True)
        heights: Floats = np.exp(logs - peaks)
        return heights

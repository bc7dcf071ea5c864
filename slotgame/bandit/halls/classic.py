"""Win a coin or nothing. True means are dealt uniformly from 0 to 1."""

import numpy as np

from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls.display import UCB_GUIDE, Display
from slotgame.bandit.halls.flips import FlipHall, tails_kept
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.tally import Tally


def _log_ratio_term(a: Floats, b: Floats) -> Floats:
    """Return a ln(a/b), which is 0 where a is, and infinite where only b is 0."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(a > 0, a * np.log(a / b), 0.0)


class Classic(FlipHall):
    name = "classic"
    display = Display(
        blurb="a pull wins one coin or nothing",
        guide=f"{UCB_GUIDE} A ucb is no chance, so it can pass 1.",
        scale=(0.0, 1.0),
        scale_holds_every_mean=True,
        payout_limits=(0, 1),
        kl_formula="a ln(a/b) + (1 − a) ln((1 − a)/(1 − b)), with 0 ln 0 = 0",
        variance_formula="min(1/4, {m} × (1 − {m}) + sqrt(2 ln {n} / {n_i}))",
    )
    mean_limits = (0, 1)
    spread = 12**-0.5
    exact_pulls = 100
    index_grid = np.sin(np.linspace(0, np.pi / 2, 160)) ** 2  # close where posteriors are narrow

    def deal(self, uniforms: Floats) -> Floats:
        means: Floats = uniforms[0]
        return means

    def pay(self, means: Floats, uniforms: Floats) -> Floats:
        return (uniforms < means).astype(np.float64)

    def kl(self, seen: Floats, true: Floats) -> Floats:
        return _log_ratio_term(seen, true) + _log_ratio_term(1 - seen, 1 - true)

    def highest_mean(self, seen: Floats, budget: Floats, rough: bool = False) -> Floats:
        losses = 1.0 - seen
        return 1.0 - losses * tails_kept(seen, losses, budget, rough)

    def lowest_mean(self, seen: Floats, budget: Floats) -> Floats:
        return seen * tails_kept(1.0 - seen, seen, budget)

    def variance(self, tally: Tally) -> Floats:
        """Follow UCB1-Tuned (Auer, Cesa-Bianchi and Fischer 2002)."""
        doubt = np.sqrt(2.0 * np.log(tally.total)) * tally.noise
        return np.minimum(0.25, tally.mean * (1.0 - tally.mean) + doubt)

    def flips(self, tally: Tally) -> tuple[Floats, Floats]:
        return 1.0 + tally.coins, 1.0 + tally.pulls - tally.coins

    def log_prior(self, means: Floats) -> Floats:
        return np.zeros_like(means)

    def belief(self, tally: Tally) -> Belief:
        weight = tally.pulls + 2.0
        mean = (tally.coins + 1.0) / weight
        return Belief(mean, np.sqrt(mean * (1.0 - mean) / (weight + 1.0)), weight)

    def predictive(self, pulls: int) -> Floats:
        win = (np.arange(pulls + 1)[:, None] + 1) / (pulls + 2)
        return (1 - win) * np.eye(pulls + 1, pulls + 2) + win * np.eye(pulls + 1, pulls + 2, 1)


CLASSIC = Classic()

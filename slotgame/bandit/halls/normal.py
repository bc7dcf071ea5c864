"""The testbed of Sutton and Barto: settings from N(0, 1), and payouts from N(setting, 1)."""

import math
from dataclasses import replace

import numpy as np
lazy from scipy.special import ndtri

from slotgame.bandit.arrays import Bools, Floats
from slotgame.bandit.halls.display import Display
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.halls.highest import REACH, chance_highest
from slotgame.bandit.halls.known_variance import KnownVarianceHall
from slotgame.bandit.tally import Tally

_COIN_DECIMALS = 2


def _standard_normal(uniforms: Floats) -> Floats:
    quantiles: Floats = ndtri(uniforms)
    return quantiles


class Normal(KnownVarianceHall):
    name = "normal"
    display = Display(
        blurb="a pull wins or loses, on a bell curve",
        coin_decimals=_COIN_DECIMALS,
        scale=(-2.0, 2.0),
        pay_table=(0.01, 1, 2, 3, 4),
        shows_pay_table=True,
        payout_limits=(-1_000_000, 1_000_000),
        kl_formula="(a − b)² / 2",
        variance_formula="1",
    )
    machines = 10
    pulls = 1_000
    mean_limits = (-1000, 1000)
    spread = 1.0
    centre: float = 0.0

    def deal(self, uniforms: Floats) -> Floats:
        return _standard_normal(uniforms[0])

    def pay(self, settings: Floats, uniforms: Floats) -> Floats:
        hundredths: Floats = np.rint((settings + _standard_normal(uniforms)) * 10**_COIN_DECIMALS)
        return hundredths / 10.0**_COIN_DECIMALS + 0.0  # -0.0 would be saved with its sign

    def move_prior(self, centre: float) -> None:
        low, high = self.display.scale
        self.centre, self.display = (
            centre,
            replace(self.display, scale=(low + centre, high + centre)),
        )

    def belief(self, tally: Tally) -> Belief:
        weight = tally.pulls + 1.0  # the prior is worth one pull that paid its centre
        return Belief((tally.coins + self.centre) / weight, 1.0 / np.sqrt(weight), weight)

    def draw(self, tally: Tally, rng: np.random.Generator) -> Floats:
        mean, sd, _ = self.belief(tally)
        return mean + sd * rng.standard_normal(mean.shape)

    def p_best(self, tally: Tally) -> Floats:
        mean, sd, weight = self.belief(tally)

        def log_density(rows: Bools, x: Floats) -> Floats:
            return -weight[rows] * self.kl(mean[rows], x)

        reach = math.sqrt(2 * REACH) * sd
        return chance_highest((mean - reach)[:, 0], (mean + reach)[:, 0], log_density)

    def curves(self, tally: Tally, means: Floats) -> Floats:
        mean, _, weight = self.belief(tally)
        logs = -weight * self.kl(mean, means)
        peaks: Floats = logs.max(axis=1, keepdims=True)
        return np.exp(logs - peaks)


NORMAL = Normal()

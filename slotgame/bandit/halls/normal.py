"""The testbed of Sutton and Barto: true means from N(0, 1), and payouts from N(mean, 1)."""

from dataclasses import replace

import numpy as np

from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls.display import Display
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.halls.known_variance import NormalBeliefHall, standard_normal
from slotgame.bandit.tally import Tally

_COIN_DECIMALS = 2


class Normal(NormalBeliefHall):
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
        return standard_normal(uniforms[0])

    def pay(self, means: Floats, uniforms: Floats) -> Floats:
        hundredths: Floats = np.rint((means + standard_normal(uniforms)) * 10**_COIN_DECIMALS)
        return hundredths / 10.0**_COIN_DECIMALS + 0.0  # -0.0 would be saved with its sign

    def move_prior(self, centre: float) -> None:
        low, high = self.display.scale
        self.centre = centre
        self.display = replace(self.display, scale=(low + centre, high + centre))

    def belief(self, tally: Tally) -> Belief:
        weight = tally.pulls + 1.0  # the prior is worth one pull that paid its centre
        return Belief((tally.coins + self.centre) / weight, 1.0 / np.sqrt(weight), weight)


NORMAL = Normal()

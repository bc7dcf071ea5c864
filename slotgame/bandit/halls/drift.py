"""Machines whose true means wander, after the four-armed task of Daw and others (2006).

A Kalman filter gives each machine's posterior for the next pull, N(m_i, v_i). It takes two rows of
a tally's sums: m_i − 50, and how far v_i is below its long-run value. Both are 0 for a machine of
which nothing is known, and both decay to 0 while it is left alone.
"""

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls.display import DriftDisplay
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.halls.known_variance import NormalBeliefHall, standard_normal
from slotgame.bandit.tally import Tally
from slotgame.bandit.true_means import Walk

WALK = Walk(sd=2.8, keep=0.9836, centre=50.0)
PAYOUT_SD = 4.0
LONG_RUN_VARIANCE = WALK.sd**2 / (1 - WALK.keep**2)  # about 15.5²


class Drift(NormalBeliefHall):
    name = "drift"
    display = DriftDisplay(
        blurb="about 50 a pull, but the machines change",
        guide=(
            "Here every true mean wanders, pulled or not, so what you know goes stale. The "
            "advisor's mean is its estimate for the next pull, and its doubt grows while a machine "
            "is left alone. Its rule, UCB, pulls the highest mean plus a bonus for that doubt."
        ),
        scale=(20.0, 80.0),
        mean_decimals=1,
        total_decimals=0,
        pay_table=(40, 55, 65, 75, 90),
        payout_limits=(-1_000, 1_000),
        kl_formula="(a − b)² / (2 × 16)",
        variance_formula="16",
    )
    machines = 4
    mean_limits = None
    spread = LONG_RUN_VARIANCE**0.5
    variance_unit = PAYOUT_SD**2
    walk = WALK
    filter_rows = 2

    def deal(self, uniforms: Floats) -> Floats:
        means: Floats = WALK.centre + self.spread * standard_normal(uniforms[0])
        return means

    def pay(self, means: Floats, uniforms: Floats) -> Floats:
        coins: Floats = np.rint(means + PAYOUT_SD * standard_normal(uniforms))
        return coins + 0.0  # never -0.0

    def update_filter(self, sums: Floats, cells: Ints | int, coins: Floats) -> None:
        lift, learnt = sums[1:].reshape(self.filter_rows, -1)
        variance = LONG_RUN_VARIANCE - learnt[cells]
        gain = variance / (variance + self.variance_unit)
        lift[cells] += gain * (coins - WALK.centre - lift[cells])
        learnt[cells] += gain * variance
        lift *= WALK.keep
        learnt *= WALK.keep**2

    def belief(self, tally: Tally) -> Belief:
        if len(tally.sums) > len(self.parts):
            lift, learnt = tally.sums[1:]
        elif tally.pulls.any():
            raise ValueError("totals without their order say too little about machines that move")
        else:
            lift = learnt = np.zeros_like(tally.pulls)
        variance = LONG_RUN_VARIANCE - learnt
        return Belief(WALK.centre + lift, np.sqrt(variance), self.variance_unit / variance)

    def evidence(self, tally: Tally) -> Tally:
        mean, _, weight = self.belief(tally)
        return Tally(weight, (weight * mean)[None], tally.total)


DRIFT = Drift()

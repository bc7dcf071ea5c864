"""Payouts of 0, 1, 2, ... coins: a coin for each head before the first tail.

The mean is p / (1 - p), and p is dealt from Beta(4, 5), so there is no highest mean.
A prior that is centred on c, in place of 1, is Beta(4c, 5).
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls.display import Display
from slotgame.bandit.halls.flips import TINY, FlipHall, tails_kept
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.tally import Tally

HEADS, TAILS = 4, 5
_TOP_INDEX = 5.0


def _coins_in_table(pulls: int) -> int:
    """Allow so many that a machine off the table surely beats the top of the index grid."""
    weight = pulls + TAILS - 1
    return int(_TOP_INDEX * weight + 8 * weight**0.5)


class Jackpot(FlipHall):
    name = "jackpot"
    display = Display(
        blurb="a pull wins 0, 1, 2, … with no top prize",
        pay_table=(1, 2, 3, 5, 10),
        shows_pay_table=True,
        lists_payouts=True,
        scale=(0.0, 2.0),
        payout_limits=(0, 1_000_000),
        kl_formula="a ln(a/b) − (1 + a) ln((1 + a)/(1 + b)), with 0 ln 0 = 0",
        variance_formula="max({m}, 1) × (1 + max({m}, 1))",
    )
    setting_draws = HEADS + TAILS - 1
    mean_limits = (0, 1000)
    spread = (2 / 3) ** 0.5
    centre: float = 1.0
    exact_pulls = 100
    index_grid = np.geomspace(0.2, _TOP_INDEX, 40)  # finer costs time, and barely lowers regret

    def deal(self, uniforms: Floats) -> Floats:
        # The 4th lowest of 8 uniforms is Beta(4, 5), with no rounding to differ between platforms.
        p: Floats = np.sort(uniforms, axis=0)[HEADS - 1]
        return p / (1 - p)

    def pay(self, means: Floats, uniforms: Floats) -> Floats:
        heads: Floats = np.floor(np.log(uniforms) / np.log((means + TINY) / (1.0 + means)))
        return heads

    def centre_of(self, means: Sequence[float]) -> float:
        """Average on a log scale, where one rich machine cannot make all the others seem so."""
        least = 1 / HEADS  # with less than one head, a bad start would write a machine off
        return max(float(np.expm1(np.log1p(means).mean())), least)

    def move_prior(self, centre: float) -> None:
        self.centre, self.spread = centre, (centre * (1 + centre) / (TAILS - 2)) ** 0.5
        self.display = replace(self.display, scale=(0.0, 2 * centre))
        if 2 * centre > _TOP_INDEX:  # the machines would be off the grid
            self.exact_pulls = 0

    def kl(self, seen: Floats, true: Floats) -> Floats:
        # a ln(a/b) - (1+a) ln((1+a)/(1+b)), regrouped so that no large terms cancel.
        gap = seen - true
        with np.errstate(divide="ignore", invalid="ignore"):
            heads = np.where(seen > 0, seen * np.log1p(gap / (true * (1.0 + seen))), 0.0)
        tails: Floats = np.log1p(gap / (1.0 + true))
        return heads - tails

    def highest_mean(self, seen: Floats, budget: Floats, rough: bool = False) -> Floats:
        flips = 1.0 + seen
        return flips / tails_kept(seen / flips, 1.0 / flips, budget / flips, rough) - 1.0

    def lowest_mean(self, seen: Floats, budget: Floats) -> Floats:
        flips = 1.0 + seen
        heads = seen * tails_kept(1.0 / flips, seen / flips, budget / flips)
        return heads / (flips - heads)

    def variance(self, tally: Tally) -> Floats:
        floored = np.maximum(tally.mean, 1.0)
        return floored * (1.0 + floored)

    def flips(self, tally: Tally) -> tuple[Floats, Floats]:
        return HEADS * self.centre + tally.coins, TAILS + tally.pulls

    def log_prior(self, means: Floats) -> Floats:
        heads = HEADS * self.centre
        logs: Floats = (heads - 1) * np.log(means + TINY) - (heads + TAILS) * np.log1p(means)
        return logs

    def belief(self, tally: Tally) -> Belief:
        heads, tails = self.flips(tally)
        weight = tails - 1.0
        mean = heads / weight
        return Belief(mean, np.sqrt(mean * (1.0 + mean) / (weight - 1.0)), weight)

    def predictive(self, pulls: int) -> Floats:
        # To go from c coins to d takes a head at each of c ... d-1 and then a tail.
        heads = HEADS * self.centre + np.arange(_coins_in_table(pulls + 1))
        head = heads / (heads + TAILS + pulls)
        run = np.cumprod(head) / head
        chances: Floats = run * (1 - head) / run[: _coins_in_table(pulls), None]
        chances[np.tri(len(chances), len(run), -1, np.bool_)] = 0  # in place: it takes megabytes
        return chances


JACKPOT = Jackpot()

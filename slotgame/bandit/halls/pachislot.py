"""A Japanese parlour: six settings with known odds, and a data counter on every machine.

A pull is a sitting of 200 spins. The BIG and REG rates are those that public tables give for
I'm Juggler EX. The grapes and cherries are players' counts.
"""

from functools import cache
from itertools import accumulate

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls.binomial import QuantileTable, binomial_cdfs
from slotgame.bandit.halls.counter import DataCounter
from slotgame.bandit.halls.display import CounterDisplay
from slotgame.bandit.halls.hall import Belief
from slotgame.bandit.halls.known_variance import KnownVarianceHall
from slotgame.bandit.tally import Tally

SPINS = 200
STAKE = 3
VARIANCE = 236.4**2  # of a sitting's coins on setting 6, where it is highest
SHARES = np.array([0.40, 0.25, 0.15, 0.10, 0.06, 0.04])  # of machines, by setting

# The chance of each result of a spin, by setting.
BIG = 1 / np.array([273.1, 269.7, 269.7, 259.0, 259.0, 255.0])
REG = 1 / np.array([439.8, 399.6, 331.0, 315.1, 255.0, 255.0])
GRAPE = 1 / np.array([6.02, 6.02, 6.02, 6.02, 6.02, 5.78])
CHERRY = 2 / 3 / np.array([33.49, 33.44, 33.27, 33.15, 32.90, 32.90])  # those that are caught
REPLAY = 1 / np.full(6, 7.298)
CHANCES = np.stack([BIG, REG, GRAPE, CHERRY, REPLAY])
NET_PAY = np.array([294.0 - 45, 112 - 19, 8, 2, 3])  # a bonus takes more coins while it runs
MEANS: Floats = SPINS * ((NET_PAY[:, None] * CHANCES).sum(axis=0) - STAKE)

# A counter sorts spins into BIG, REG, grape and other. A typed record may not count grapes, and
# then has its remaining spins in a fifth row.
_LOG_CHANCES = np.log([BIG, REG, GRAPE, 1 - BIG - REG - GRAPE, 1 - BIG - REG])
_MOST_HITS = 100  # more of one result in a sitting is 12 SDs out


@cache
def _binomial_tables() -> list[QuantileTable]:
    """Return a table for each result, which is drawn from the spins that the earlier ones left.

    A row is a setting and a number of spins, from 0 to 200.
    """
    chances = CHANCES / (1 - np.cumsum(CHANCES, axis=0) + CHANCES)
    return [QuantileTable(cdfs) for cdfs in binomial_cdfs(chances, SPINS, _MOST_HITS)]


@cache
def _quadrature(points: int) -> tuple[Floats, Floats]:
    nodes, weights = np.polynomial.legendre.leggauss(points)
    return (nodes + 1) / 2, weights / 2


class Pachislot(KnownVarianceHall):
    name = "pachislot"
    display = CounterDisplay(
        blurb="six settings, told apart by a counter",
        pay_table=(1, 100, 200, 400, 600),
        scale=(-30.0, 40.0),
        mean_decimals=0,
        total_decimals=0,
        payout_limits=(-STAKE * SPINS, int(NET_PAY.max() - STAKE) * SPINS),
        counter=DataCounter(("BIG", "REG", "grapes"), CHANCES[:3], MEANS, first_high_setting=4),
        kl_formula="(a − b)² / (2 × 236.4²)",
        variance_formula="236.4²",
        pull_word="sitting",
        guide=(
            "A sitting is 200 spins. Higher settings hit more bonuses (BIG, REG) and grapes, so a "
            "counter tells more than coins do. From it the advisor gets the chance of a high "
            "setting and a sitting's expected coins, and it picks by those and by what is left "
            "to learn. The maths screen has the mean and the ucb, which see coins alone."
        ),
        caveat=(
            "A few thousand spins tell little: even after 3,000, the likeliest setting is wrong on "
            "more than half of all machines. The BIG and REG rates are those that public tables "
            "give for I'm Juggler EX; the grapes and cherries are players' counts and not the "
            "maker's. The share of each setting is this game's house rule; a real parlour may be "
            "meaner."
        ),
    )
    machines = 8
    pulls = 40

    parts = ("coins", "big", "reg", "grapes", "other")
    pull_draws = len(CHANCES)
    head_start = 10
    mean_limits = None
    spread = float(np.sqrt(SHARES @ (MEANS - SHARES @ MEANS) ** 2))

    advised_by = "gittins"
    variance_unit = VARIANCE

    def deal(self, uniforms: Floats) -> Floats:
        means: Floats = MEANS[np.searchsorted(np.cumsum(SHARES[:-1]), uniforms[0])]
        return means

    def pay(self, means: Floats, uniforms: Floats) -> Floats:
        rows = MEANS.searchsorted(means) * (SPINS + 1) + SPINS
        hits = np.empty_like(uniforms)
        for result, table in enumerate(_binomial_tables()):
            hits[result] = found = table.hits(rows, uniforms[result])
            rows -= found
        coins = NET_PAY @ hits - STAKE * SPINS
        return np.array([coins, *hits[:3], SPINS - hits[:3].sum(axis=0)])

    def setting_chances(self, tally: Tally) -> Floats:
        """Weigh each setting by its share times the multinomial likelihood of the counts."""
        counts = tally.sums[1:]
        # einsum adds in one order, where BLAS could round a game differently in another batch.
        logs = np.einsum("rs,rmg->smg", _LOG_CHANCES[: len(counts)], counts)
        logs += np.log(SHARES)[:, None, None]
        logs -= logs.max(axis=0)
        chances: Floats = np.exp(logs, out=logs)
        chances /= chances.sum(axis=0)
        return chances

    def belief(self, tally: Tally) -> Belief:
        chances, means = self.setting_chances(tally), MEANS[:, None, None]
        mean = (chances * means).sum(axis=0)
        variance = (chances * (means - mean) ** 2).sum(axis=0) + 1e-12
        return Belief(mean, np.sqrt(variance), VARIANCE / variance)

    def draw(self, tally: Tally, rng: np.random.Generator) -> Floats:
        below = np.array(list(accumulate(self.setting_chances(tally)[:-1])))  # cumsum is slower
        settings: Ints = np.count_nonzero(below < rng.random(tally.mean.shape), axis=0)
        return settings.astype(np.float64)

    def p_best(self, tally: Tally) -> Floats:
        # Machines on the same setting share the title: each draws a uniform t to settle it.
        chances = self.setting_chances(tally)[..., None]
        t, weights = _quadrature(min(chances.shape[1] // 2 + 1, 64))
        beaten = np.log(np.cumsum(chances, axis=0) - chances * (1 - t) + 1e-300)
        others_beaten = np.exp(beaten.sum(axis=1, keepdims=True) - beaten)
        best: Floats = (chances * others_beaten).sum(axis=0) @ weights
        total: Floats = best.sum(axis=0)
        return best / total


PACHISLOT = Pachislot()

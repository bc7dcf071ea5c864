"""The true cost of trying one machine beside another whose mean is known, with many pulls left.

A cost is steepest, and so hardest to get right, where the known mean is near the machine's index.
Each hall's pass gives what a pull now and best play after it win, less `left` × the machine's mean.
"""

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.ndimage import gaussian_filter1d

from slotgame.bandit.prices import price
from slotgame.bandit.tally import Tally
from tests.bandit.prices_support import records

_KNOWN = 1e8  # pulls


def _classic(coins, tried, left, known):
    best = np.zeros((left + 1, 1))
    for pulls in reversed(range(left)):
        mean = (coins + 1 + np.arange(pulls + 1)[:, None]) / (tried + 2 + pulls)
        stay = mean * best[1:] + (1 - mean) * best[:-1]
        best = np.maximum(stay, (left - pulls) * (known - mean))
    return stay[0]


def _jackpot(coins, tried, left, known):
    heads = 4 + coins + np.arange((2 * known.max() + 3) * (tried + left + 12))[:, None]
    best = np.zeros_like(heads)
    for pulls in reversed(range(left)):
        tails = 5 + tried + pulls
        head = (heads / (heads + tails)).astype(np.longdouble)  # their products are minute
        run = np.cumprod(head, axis=0) / head
        stay = (run * (1 - head) * best)[::-1].cumsum(axis=0)[::-1] / run
        best = np.maximum(stay, (left - pulls) * (known - heads / (tails - 1)))
    return stay[0].astype(float)


def _normal(coins, tried, left, known):
    weight = tried + 1
    spacing = min(0.8 / (weight + left), 0.02 / weight)
    gaps = np.arange(-5 * weight**-0.5, 8 * weight**-0.5, spacing)
    best = np.zeros_like(gaps)
    for pulls in reversed(range(left)):
        step = ((weight + pulls) * (weight + pulls + 1)) ** -0.5
        stay = gaussian_filter1d(best, step / spacing, mode="nearest", truncate=5.5)
        best = np.maximum(stay, (left - pulls) * gaps)
    return CubicSpline(gaps, stay)(known - coins / weight)


_PASSES = {"classic": _classic, "jackpot": _jackpot, "normal": _normal}


def errors_beside_known(hall, coins, tried, left, rng, means=24):
    """How far off the cost of a try is, for known means from below the index to above it."""
    mean, sd, weight = (each.item() for each in hall.belief(records(f"{coins}/{tried}")))
    highest = mean + sd * min(1 + np.log1p(left / weight), 4)
    known = rng.uniform(mean, min(highest, 0.999) if hall.name == "classic" else highest, means)
    later, now = (_PASSES[hall.name](coins, tried, each, known) for each in (left - 1, left))
    true_cost = known - mean + np.maximum(later, (left - 1) * (known - mean)) - now
    pulls, sums = np.broadcast_arrays([[_KNOWN], [tried]], [_KNOWN * known, np.full(means, coins)])
    worth = price(hall, Tally(pulls, sums[None]), left).worth
    return abs(worth[0] - worth[1] - true_cost)

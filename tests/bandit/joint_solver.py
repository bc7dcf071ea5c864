"""The true cost of each pull, by backward induction over all of a few machines at once.

A hall's rule gives, after so many more pulls of a machine, the posterior means that it can have
and the chance of going from each to each of those that one more pull can leave.
"""

from functools import cache
from itertools import product

import numpy as np
from scipy.stats import betanbinom, norm


def _classic(hall, coins, tried, pulls):
    mean = (coins + np.arange(pulls + 1) + 1) / (tried + pulls + 2)
    chances = np.eye(pulls + 1, pulls + 2, 1) * mean[:, None]
    return mean, chances + np.eye(pulls + 1, pulls + 2) * (1 - mean[:, None])


def _jackpot(hall, coins, tried, pulls):
    heads, tails = 4 * hall.centre + coins, 5 + tried

    def counts(pulls):
        """Those that are reached less than once in 100,000 games are left out."""
        below = betanbinom.pmf(np.arange(5_000), pulls, tails, heads).cumsum() if pulls else [1]
        return np.arange(np.searchsorted(below, 1 - 1e-5) + 1)

    now = counts(pulls)[:, None]
    chances = betanbinom.pmf(counts(pulls + 1) - now, 1, tails + pulls, heads + now)
    return (heads + now[:, 0]) / (tails + pulls - 1), chances


def _normal(hall, coins, tried, pulls):
    def means(pulls):
        """A lattice with about two points to an SD of the next pull's change."""
        variance = 1 / (tried + 1) - 1 / (tried + 1 + pulls)
        spacing = 0.5 / (tried + 1 + pulls)
        reach = int(5 * variance**0.5 / spacing)
        return (coins + hall.centre) / (tried + 1) + spacing * np.arange(-reach, reach + 1)

    weight = tried + 1 + pulls
    density = norm.pdf(means(pulls + 1), means(pulls)[:, None], (weight * (weight + 1)) ** -0.5)
    return means(pulls), density / density.sum(axis=1, keepdims=True)


_RULES = {"classic": _classic, "jackpot": _jackpot, "normal": _normal}


def true_costs(hall, typed, left):
    """The cost of each of the records, such as "3/10", with `left` pulls to go."""
    records = [[float(part) for part in record.split("/")] for record in typed]
    rule = cache(lambda machine, pulls: _RULES[hall.name](hall, *records[machine], pulls))

    def worth(machine, shares, later):
        """With an axis for each machine's means."""
        mean, chances = rule(machine, shares[machine])
        axes = [-1 if each == machine else 1 for each in range(len(shares))]
        if not later:
            return mean.reshape(axes)
        after = later[tuple(share + (each == machine) for each, share in enumerate(shares))]
        expected = after.swapaxes(machine, -1) @ chances.T
        return mean.reshape(axes) + expected.swapaxes(machine, -1)

    values = {}  # by each machine's share of the pulls made
    for made in reversed(range(left)):
        later, values = values, {}
        for others in product(range(made + 1), repeat=len(records) - 1):
            if sum(others) <= made:
                shares = (made - sum(others), *others)
                worths = [worth(machine, shares, later) for machine in range(len(records))]
                values[shares] = np.max(np.broadcast_arrays(*worths), axis=0)
    return np.max(worths) - np.ravel(worths)

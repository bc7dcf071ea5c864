"""The true worths of a pull in a hall of two machines, by backward induction over both at once."""

import numpy as np
from scipy.stats import betanbinom, norm


def _classic(record, pulls):
    """After so many more pulls: the mean for each count of new coins, and the next count's odds."""
    mean = (record[0] + np.arange(pulls + 1) + 1) / (record[1] + pulls + 2)
    chances = np.eye(pulls + 1, pulls + 2, 1) * mean[:, None]
    return mean, chances + np.eye(pulls + 1, pulls + 2) * (1 - mean[:, None])


def _jackpot(record, pulls):
    heads, tails = 4 + record[0], 5 + record[1]
    # Counts that are reached less than once in 100,000 games are left out.
    now, then = (
        betanbinom.pmf(np.arange(2_000), n, tails, heads).cumsum().searchsorted(1 - 1e-5) if n else 0
        for n in (pulls, pulls + 1)
    )
    coins = np.arange(now + 1)[:, None]
    chances = betanbinom.pmf(np.arange(then + 1) - coins, 1, tails + pulls, heads + coins)
    return (heads + coins[:, 0]) / (tails + pulls - 1), chances


def _normal(record, pulls):
    def means(pulls):
        """A lattice with about one point to an SD of the next pull's change."""
        variance = 1 / (record[1] + 1) - 1 / (record[1] + 1 + pulls)
        spacing = 0.6 / (record[1] + 1 + pulls)
        reach = int(5 * variance**0.5 / spacing)
        return record[0] / (record[1] + 1) + spacing * np.arange(-reach, reach + 1)

    weight = record[1] + 1 + pulls
    density = norm.pdf(means(pulls + 1), means(pulls)[:, None], (weight * (weight + 1)) ** -0.5)
    return means(pulls), density / density.sum(axis=1, keepdims=True)


_STEPS = {"classic": _classic, "jackpot": _jackpot, "normal": _normal}


def true_costs(hall, typed, left):
    """The cost of each of two records such as "3/10", with `left` pulls to go."""
    records = [[float(part) for part in record.split("/")] for record in typed]
    first, second = ([_STEPS[hall.name](each, n) for n in range(left)] for each in records)
    values = None  # by the first machine's share of the pulls made
    for made in reversed(range(left)):
        worths = []
        for share in range(made + 1):
            (mean_1, chances_1), (mean_2, chances_2) = first[share], second[made - share]
            later_1 = chances_1 @ values[share + 1] if values else 0
            later_2 = values[share] @ chances_2.T if values else 0
            worths.append((mean_1[:, None] + later_1, mean_2 + later_2))
        values = [np.maximum(*pair) for pair in worths]
    return values[0].item() - np.array([worth.item() for worth in worths[0]])

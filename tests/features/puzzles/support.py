"""Checks of the puzzles that owe nothing to the prices, for the tests and the benchmarks."""

import math
from functools import cache
from itertools import islice

import numpy as np

from slotgame.features.puzzles.rules.search import quiz


@cache
def first(number, seed=1):
    return list(islice(quiz(seed), number))


def states(puzzle):
    """How many positions can follow a puzzle's."""
    counts = 2 * len(puzzle.position.pays)
    return math.comb(puzzle.position.left - 1 + counts, counts)


def exact_worths(puzzle):
    """The coins that each pull leads to with best play, solved over all the machines at once."""

    def worth(records, machine, left):
        pulls, coins = records[machine]
        win, others = (coins + 1) / (pulls + 2), records[:machine] + records[machine + 1 :]
        won, lost = (tuple(sorted((*others, (pulls + 1, coins + paid)))) for paid in (1, 0))
        return win * (1 + value(won, left - 1)) + (1 - win) * value(lost, left - 1)

    @cache
    def value(records, left):
        return max(worth(records, n, left) for n in range(len(records))) if left else 0.0

    records = tuple(map(tuple, puzzle.table.T.astype(int).tolist()))
    return np.array([worth(records, n, puzzle.position.left) for n in range(len(records))])


def solved_by_rules(puzzles):
    """The share that each simple rule gets right. A tie that includes the answer counts."""

    def top(scores):
        return np.flatnonzero(scores == scores.max())

    rules = {
        "best mean": lambda puzzle: top(puzzle.tally.mean),
        "best posterior mean": lambda puzzle: top((puzzle.table[1] + 1) / (puzzle.table[0] + 2)),
        "greedy": lambda puzzle: puzzle.picks("greedy"),
        "ucb": lambda puzzle: puzzle.picks("ucb"),
        "fewest pulls": lambda puzzle: top(-puzzle.table[0]),
        "most pulls": lambda puzzle: top(puzzle.table[0]),
    }
    return {
        name: np.mean([puzzle.position.best in rule(puzzle) for puzzle in puzzles])
        for name, rule in rules.items()
    }

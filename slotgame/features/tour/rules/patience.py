"""How long to try a machine that keeps losing, before locking in to the leader for n pulls.

The bill is n_i + n * exp(-n_i * D), in pulls of the wrong machine. The first term is the loss if
the machine is the worse one. The second bounds the expected loss if it is the better one.
"""

import math
from itertools import count
from typing import NamedTuple

import numpy as np

from slotgame.bandit.halls.classic import CLASSIC

LEADER = (5_000, 10_000)  # coins, pulls
LEADERS_MEAN = LEADER[0] / LEADER[1]
D = float(CLASSIC.kl(np.array(0.0), np.array(LEADERS_MEAN)))  # ln 2: a loss halves the bound
TRIES = range(1, 26)
_AS_GOOD = 0.05  # pulls: two bills this close may look alike on screen


class Bill(NamedTuple):
    tries: int
    locked_in: int  # pulls: the n of the formula

    @property
    def kl_bound(self) -> float:
        return math.exp(-self.tries * D)

    @property
    def risk(self) -> float:
        return self.locked_in * self.kl_bound

    @property
    def total(self) -> float:
        return self.tries + self.risk

    @property
    def saving_of_a_try(self) -> float:
        """How much one more losing try would take off the risk."""
        return self.risk - self._replace(tries=self.tries + 1).risk


def lowest_bill(locked_in: int) -> Bill:
    return min((Bill(tries, locked_in) for tries in TRIES), key=lambda bill: bill.total)


def best_tries(locked_in: int) -> list[int]:
    """List the tries whose bill is the lowest, or as near as shows."""
    limit = lowest_bill(locked_in).total + _AS_GOOD
    return [tries for tries in TRIES if Bill(tries, locked_in).total <= limit]


def stopping_at(threshold: float, locked_in: int) -> Bill:
    """Return the bill of one who keeps trying while the KL bound is above a threshold."""
    bills = (Bill(tries, locked_in) for tries in count(1))
    return next(bill for bill in bills if bill.kl_bound <= threshold)

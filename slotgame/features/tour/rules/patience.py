"""The 1/n rule: how long to try a machine that keeps losing, and how good one could still be."""

import math
from itertools import count

import numpy as np

from slotgame.bandit.halls.classic import CLASSIC

LEADER = (5_000, 10_000)  # coins, pulls
KL = float(CLASSIC.kl(np.array(0.0), np.array(LEADER[0] / LEADER[1])))  # ln 2
RULES_V = 0.5  # exp(-2 * n_i * gap^2) = 1/n, solved for the gap, is the bonus with this V


def kl_bound(tries: int) -> float:
    """Return the chance that a copy of the leader loses so many tries in a row."""
    return math.exp(-tries * KL)


def waste_and_risk(tries: int, n: int) -> float:
    """Return the pulls wasted if the machine is worse, plus those at risk if it is better."""
    return tries + n * kl_bound(tries)


def tries_by_the_rule(n: int) -> int:
    return next(tries for tries in count(1) if kl_bound(tries) <= 1 / n)


def bad_luck(pulls: float, gap: float) -> float:
    """Cap the chance that a mean falls `gap` short of its true mean (Hoeffding 1963)."""
    return math.exp(-2 * pulls * gap**2)

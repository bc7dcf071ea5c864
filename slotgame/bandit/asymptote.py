"""The limit of Lai and Robbins (1985): how slowly regret can grow, in the long run."""

from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls import Hall


class Slopes(NamedTuple):
    """Each is a multiple of ln n. It is no floor: good agents stay under it for a long time."""

    regret: float
    worse_pulls: float


def lai_robbins(hall: Hall, means: Floats) -> Slopes:
    best = means.max()
    worse = means[means < best]
    pulls = 1 / hall.kl(worse, np.array(best)).clip(1e-300)  # rounding can take a minute KL to 0
    return Slopes(float(pulls @ (best - worse)), float(pulls.sum()))

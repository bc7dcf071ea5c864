"""Bad machine or bad luck? Copies of the leader show what luck alone can do."""

from functools import cache

import numpy as np

from slotgame.bandit.advisor import Advice
from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.tape import Tape
from slotgame.features.tour.rules.scenes import advice_on

COPIES = 100
# The leader is so well known that the KL bound agrees with its short form, exp(-n_i * kl).
LEADER = (6_000, 10_000)  # coins, pulls
LEADERS_MEAN = LEADER[0] / LEADER[1]
PULLS_A_WIN = 3  # of the trailing machine
PULLS = range(PULLS_A_WIN, 31, PULLS_A_WIN)
_SEED = 3


@cache
def payouts() -> Floats:
    """Return what each copy of the leader pays, as (copies, pulls)."""
    tape = Tape(CLASSIC, COPIES, _SEED, [LEADERS_MEAN] * COPIES)
    return tape.play(np.arange(COPIES).repeat(PULLS[-1])).reshape(COPIES, -1)


def trailers_wins(pulls: int) -> int:
    return pulls // PULLS_A_WIN


def copies_by_wins(pulls: int) -> list[int]:
    """Count the copies that have 0, 1, 2, ... wins after so many pulls."""
    wins = payouts()[:, :pulls].sum(axis=1).astype(np.intp)
    counts: list[int] = np.bincount(wins, minlength=pulls + 1).tolist()
    return counts


def unlucky_copies(pulls: int) -> int:
    """Count the copies that have done as badly as the trailing machine, or worse."""
    return sum(copies_by_wins(pulls)[: trailers_wins(pulls) + 1])


@cache
def advice_after(pulls: int) -> Advice:
    """Advise on the leader and the trailing machine, once that has had so many pulls."""
    return advice_on(LEADER, (trailers_wins(pulls), pulls))


def kl_bound(pulls: int) -> float:
    return float(advice_after(pulls).kl_bound[1])

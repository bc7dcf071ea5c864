"""How a machine's mean may yet move, and what that does to its index.

A table has a row for only a few kinds of machine. Any other is read from the nearest row, which is
stretched to allow for the difference in their outlooks.
"""

from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats

_OVERSHOOT = 0.5826  # steps by which a normal walk passes a boundary, on average (Chernoff 1965)
_FAR_TAIL = 2.2  # fitted: how soon more skew stops moving an index that is many units out
_NEAR_MEAN = 0.5  # units. A stretch can barely move an index that is nearer than this to the mean


class Outlook(NamedTuple):
    step: Floats  # the SD of the change that the next pull makes to the mean, in units
    step_skew: Floats  # the skew of that change, times `step`
    skew: Floats  # of the change that all later pulls would make

    @classmethod
    def of(cls, weight: Floats, left: Floats, payout_skew: Floats | float) -> Outlook:
        later = left - 1
        step = np.sqrt((weight + later) / (later * (weight + 1)))
        skew = payout_skew * (weight + 2 * later) / np.sqrt(weight * later * (weight + later))
        return cls(step, payout_skew * step, skew)


def stretch(index: Floats, row: Outlook, own: Outlook) -> Floats:
    """The factor that takes a row's index, in units above its mean, to the machine's own.

    With shorter steps a machine can be dropped sooner, which raises its index. So does a longer
    upper tail, as the Cornish–Fisher expansion has it.
    """
    by_skew = (own.skew - row.skew) * (index**2 - 1) + own.step_skew - row.step_skew
    rise = _OVERSHOOT * (row.step - own.step) + by_skew / (6 + _FAR_TAIL * abs(row.skew) * index)
    return (1 + rise * index / np.maximum(index, _NEAR_MEAN) ** 2).clip(0.5, 2.0)

"""What a pull teaches, in closed form, for any hall, any records and any number of pulls left.

Let X be what a machine's posterior mean will turn out to be. It is taken as logistic, capped at
the machine's index, and placed so that its mean is what the machine pays. Up to the index, both
the option and the lesson are then E(λ − X)⁺. Above it the lesson dies away, since it matters only
if the next pull lifts the index past λ. The machine with the top index always costs nothing.
"""

from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.gittins import approximate_index
from slotgame.bandit.halls import Hall
from slotgame.bandit.prices.slices import CACHED_CELLS, slices
from slotgame.bandit.prices.whittle import whittle_integral
from slotgame.bandit.tally import Tally

# These two are fitted, to exact prices and to the agents' measured regret in long games.
_SETTLING = 0.25  # X has half the posterior's variance with this many later pulls per pull seen
_FADING = 0.13  # the lesson falls by a factor e over this share of a lucky pull's lift

_LUCKY_PAYOUT_KL = 2.0  # as rare as a normal payout two SDs above its mean
_SCALE_PER_SD = 3**0.5 / np.pi  # of a logistic distribution
_TAIL = 6.0  # scales below the mean at which X's lower tail is cut off
_SURE_PAYOUTS = 24  # in each game's grid
_RESOLUTION = 1e-9  # the narrowest width, as a share of the means, that rounding leaves intact
_LARGEST_EXPONENT = 500.0  # that does not overflow


class _Outlook(NamedTuple):
    """Each machine's X. Every array is (machines, games, 1), to broadcast against sure payouts."""

    mean: Floats
    bonus: Floats  # the index, less the mean
    scale: Floats  # of the logistic distribution
    fade: Floats  # how far above the index the lesson has fallen by a factor e


def _outlook(hall: Hall, tally: Tally, left: Ints) -> _Outlook:
    mean, sd, weight = hall.belief(tally)
    bonus = approximate_index(hall, tally, left) - mean
    later = left - 1.0
    scale = _SCALE_PER_SD * sd * np.sqrt(later / (later + _SETTLING * weight))
    lucky_payout = hall.highest_mean(mean, np.full_like(mean, _LUCKY_PAYOUT_KL), rough=True)
    fade = _FADING * (lucky_payout - mean) / (weight + 1.0)

    least = _RESOLUTION * (hall.spread + abs(mean))
    widths = (np.maximum(width, least)[..., None] for width in (bonus, scale, fade))
    return _Outlook(mean[..., None], *widths)


def _grid(outlook: _Outlook) -> Floats:
    """(games, λ): sure payouts from the highest lower limit of any X up to the highest index.

    Every machine that matters reaches down to that limit. A spacing that grows with the distance
    from it thus resolves them all, however much their widths differ.
    """
    index = outlook.mean + outlook.bonus
    low = (outlook.mean - _TAIL * outlook.scale).max(axis=0)
    unit = np.where(index > low, outlook.bonus + _TAIL * outlook.scale, np.inf).min(axis=0)
    steps = np.linspace(0, 1, _SURE_PAYOUTS) * np.arcsinh((index.max(axis=0) - low) / unit)
    grid: Floats = low + unit * np.sinh(steps)
    return grid


def _teaches(outlook: _Outlook) -> Floats:
    mean, bonus, scale, fade = outlook
    grid = _grid(outlook)
    past_index = grid - (mean + bonus)
    above, below = past_index.clip(min=0.0), past_index.clip(max=0.0)
    # E(λ − X)⁺ for a logistic X is a softplus, here shifted to reach `bonus` at the index.
    odds_at_index = np.expm1(np.minimum(bonus / scale, _LARGEST_EXPONENT))
    shortfall = scale * np.log1p(odds_at_index * np.exp(below / scale))
    return whittle_integral(grid, shortfall + above, shortfall * np.exp(-above / fade))


def approximate_teaches(hall: Hall, tally: Tally, left: Ints) -> Floats:
    """(machines, games), with at least two pulls left."""
    outlook = _outlook(hall, tally, left)
    teaches = np.empty(tally.pulls.shape)
    for games in slices(len(teaches), len(left), CACHED_CELLS):
        teaches[:, games] = _teaches(_Outlook(*(array[:, games] for array in outlook)))
    return teaches

"""Whittle's integral, which values a hall from each machine's value beside a sure payout."""

import numpy as np

from slotgame.bandit.arrays import Floats

_LEAST_CHANCE = 1e-30  # in place of 0, so that a product can be divided by any of its factors


def others_below(grid: Floats, option: Floats) -> Floats:
    """Π_{j≠a} F_j(λ) between each two sure payouts, where F_j is the slope of option_j.

    To one machine, the others are like a sure payout λ of unknown size, and this is its
    distribution. `option` is what the right to switch to λ adds to each later pull of a machine.
    """
    below = np.diff(option) / np.diff(grid)
    below.clip(_LEAST_CHANCE, 1.0, out=below)
    others: Floats = below.prod(axis=0) / below
    return others


def whittle_integral(others: Floats, lesson: Floats) -> Floats:
    """∫ lesson d others, from (machines, games, λ). A lesson is what one more observation adds."""
    # By parts. Whatever lies beyond an end of the grid counts as being at that end.
    teaches: Floats = lesson[..., -1] - np.einsum("mgl,mgl->mg", others, np.diff(lesson))
    return teaches.clip(min=0.0)

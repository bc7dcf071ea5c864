"""Whittle's integral, which values a hall from each machine's value beside a sure payout."""

import numpy as np

from slotgame.bandit.arrays import Floats

_LEAST_CHANCE = 1e-30  # in place of 0, so that a product can be divided by any of its factors


def whittle_integral(grid: Floats, option: Floats, lesson: Floats) -> Floats:
    """teaches_a = ∫ lesson_a(λ) d Π_{j≠a} F_j(λ), where F_j is the slope of option_j.

    To one machine, the others are like a sure payout λ of unknown size, and the product is its
    distribution. `option` is what the right to switch to λ adds to each later pull of a machine,
    and `lesson` is what one more observation adds to them all. Both are (machines, games, λ).
    """
    below = np.diff(option) / np.diff(grid)
    below.clip(_LEAST_CHANCE, 1.0, out=below)
    others_below = below.prod(axis=0) / below
    # By parts. Whatever lies beyond an end of the grid counts as being at that end.
    teaches: Floats = lesson[..., -1] - np.einsum("mgl,mgl->mg", others_below, np.diff(lesson))
    return teaches.clip(min=0.0)

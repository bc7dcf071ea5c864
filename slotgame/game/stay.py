"""The rule of Stay: a machine is pulled again for as long as it has the best mean so far.

It reads only the player's own pulls and coins, so it gives no help that the cabinets do not.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from slotgame.bandit.halls import Hall
from slotgame.bandit.tally import Tally
from slotgame.game.pull_log import PullLog

_REPEATS = 3  # pulls of one machine in a row, after which Stay is offered
_ROUNDING = 1e-9  # means that differ by less are equal


class Better(NamedTuple):
    """The machine that ends a stay."""

    machine: int
    mean: float | None  # None if it is untried
    own_mean: float | None  # of the machine that was stayed on


@cache
def _average_machine(hall: Hall) -> float:
    nothing_seen = Tally.of_one_game(np.zeros((1 + len(hall.parts), 1)))
    return float(hall.belief(nothing_seen).mean[0, 0])


def better_than(player: PullLog, machine: int, at: int) -> Better | None:
    """Find what stops a stay on `machine` after `at` pulls. An equal mean does not stop it.

    An untried machine has no mean. It stops a stay on one that has paid no better than the hall's
    average machine, or else a first machine that never paid would take every pull.
    """
    pulls, coins = player.own(at).tolist()
    means = [won / tries if tries else None for tries, won in zip(pulls, coins, strict=True)]
    tried = {n: mean for n, mean in enumerate(means) if mean is not None}
    own, average = means[machine], _average_machine(player.deal.hall)
    leader = max(tried, key=tried.__getitem__, default=None)
    if leader is not None and tried[leader] > (average if own is None else own) + _ROUNDING:
        return Better(leader, tried[leader], own)
    if None in means and own is not None and own < average + _ROUNDING:
        return Better(means.index(None), None, own)
    return None


def is_worth_offering(player: PullLog, machine: int, at: int) -> bool:
    """Say whether the player keeps pulling a machine that Stay would pull for them."""
    repeats = at >= _REPEATS and bool((player.machines[at - _REPEATS : at] == machine).all())
    return repeats and player.deal.pulls - at > 1 and not better_than(player, machine, at)

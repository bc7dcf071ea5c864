"""Stay pulls a machine until its pulls have doubled, or until another has a higher mean.

It reads only the player's own pulls and coins, so it gives no help that the cabinets do not.
"""

from typing import NamedTuple

from slotgame.game.pull_log import PullLog

_REPEATS = 3  # pulls of one machine in a row, after which Stay is offered
_ROUNDING = 1e-9  # means that differ by less are equal


class Overtaken(NamedTuple):
    machine: int  # the one that is now ahead
    mean: float
    own_mean: float  # of the machine that was stayed on


def overtaken(player: PullLog, machine: int, at: int) -> Overtaken | None:
    """Find a machine with a higher mean than this one after `at` pulls, if both have a mean."""
    pulls, coins = player.own(at).tolist()
    means = {n: coins[n] / tries for n, tries in enumerate(pulls) if tries}
    leader = max(means, key=means.__getitem__, default=machine)
    if machine in means and means[leader] > means[machine] + _ROUNDING:
        return Overtaken(leader, means[leader], means[machine])
    return None


def longest_stay(player: PullLog, machine: int, at: int) -> int:
    """Count the pulls that a stay which begins after `at` pulls may make."""
    return max(int(player.own(at)[0, machine]), 1)


def is_worth_offering(player: PullLog, machine: int, at: int) -> bool:
    """Say whether the player keeps pulling a machine that Stay would pull for them."""
    repeats = at >= _REPEATS and bool((player.machines[at - _REPEATS : at] == machine).all())
    return repeats and player.deal.pulls - at > 1 and not overtaken(player, machine, at)

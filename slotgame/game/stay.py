"""Stay pulls a machine until its pulls have doubled, or until another has a higher mean.

Where machines change, a mean so far is stale. There the latest payouts take the means' place, and
a stay is kept short. Stay reads only what the cabinets show, so it gives no advice away.
"""

from typing import NamedTuple

from slotgame.game.pull_log import PullLog

_REPEATS = 3  # pulls of one machine in a row, after which Stay is offered
_LONGEST_WHERE_STALE = 5  # pulls
_ROUNDING = 1e-9  # means that differ by less are equal


class Overtaken(NamedTuple):
    machine: int  # the one that is now ahead
    mean: float
    own_mean: float  # of the machine that was stayed on


def overtaken(player: PullLog, machine: int, at: int) -> Overtaken | None:
    """Find a machine with a higher mean than this one after `at` pulls, if both have a mean."""
    pulls, coins = player.own(at).tolist()
    means = {n: coins[n] / tries for n, tries in enumerate(pulls) if tries}
    if player.deal.hall.walk:
        means = {n: paid[0] for n, paid in enumerate(player.recent(at, 1)) if paid}
    leader = max(means, key=means.__getitem__, default=machine)
    if machine in means and means[leader] > means[machine] + _ROUNDING:
        return Overtaken(leader, means[leader], means[machine])
    return None


def longest_stay(player: PullLog, machine: int, at: int) -> int:
    """Count the pulls that a stay which begins after `at` pulls may make."""
    if player.deal.hall.walk:
        return _LONGEST_WHERE_STALE
    return max(int(player.own(at)[0, machine]), 1)


def is_worth_offering(player: PullLog, machine: int, at: int) -> bool:
    """Say whether the player keeps pulling a machine that Stay would pull for them."""
    repeats = at >= _REPEATS and bool((player.machines[at - _REPEATS : at] == machine).all())
    return repeats and player.deal.pulls - at > 1 and not overtaken(player, machine, at)

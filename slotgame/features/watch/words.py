"""A race, in words."""

from collections.abc import Sequence

from slotgame.game.pull_log import PullLog
from slotgame.text.formatting import coins_paid, count, in_all


def race_summary(players: Sequence[PullLog]) -> str:
    """Sum up a race whose agents have all finished, or failed."""
    player = min(players, key=lambda player: (not player.finished, player.regret(player.made)))
    hall, end = player.deal.hall, player.made
    on_best = f"{player.own(end)[0][player.gaps == 0].sum():,.0f} of its {count(end, 'pull')}"
    fewest = ", the fewest here" if len(players) > 1 else ""
    return (
        f"{player.name} won {coins_paid(hall, player.coins(end))} and missed "
        f"{in_all(hall, player.regret(end))}{fewest}, with {on_best} on the best "
        f"machine. That was seed {player.deal.seed}. Press p for new machines."
    )

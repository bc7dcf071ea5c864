"""A race, in words."""

from collections.abc import Sequence

from slotgame.game.pull_log import PullLog
from slotgame.text.formatting import coins_paid, count, in_all


def race_summary(players: Sequence[PullLog]) -> str:
    """Sum up a race whose agents have all finished, or failed."""
    player = min(players, key=lambda player: (not player.finished, player.regret(player.made)))
    hall, end = player.deal.hall, player.made
    on_best = f"{player.best_pulls(end):,} of its {count(end, 'pull')}"
    least = ", the least here" if len(players) > 1 else ""
    return (
        f"{player.name} won {coins_paid(hall, player.coins(end))} with a regret of "
        f"{in_all(hall, player.regret(end))}{least}. It made {on_best} on a best "
        f"machine. That was seed {player.deal.seed}. Press p for new machines."
    )

"""The line over the cabinets: how to begin, what Stay is doing, and what the reveal shows."""

from slotgame.bandit.advisor import decimals_to_differ
from slotgame.bandit.deal import Deal
from slotgame.game.game import Game
from slotgame.game.pull_log import PullLog
from slotgame.game.stay import Overtaken, longest_stay
from slotgame.text.formatting import count, per_pull
from slotgame.text.names import short_name
from slotgame.ui.keys import DIGITS

_LONGEST_NAME = 14  # columns


def pulls_left(deal: Deal, at: int) -> str:
    return f"{count(deal.pulls - at, deal.hall.display.pull_word)} left"


def welcome(deal: Deal, at: int) -> str:
    how = f"press 1 to {deal.machines}"
    if deal.machines >= len(DIGITS):
        how = "arrows and Enter, or click"
    if at:
        return f"Welcome back. You have {pulls_left(deal, at)}: {how}."
    pulls = count(deal.pulls, deal.hall.display.pull_word)
    rule = "The machines change." if deal.means_move else "Which pays best?"
    return f"{rule} You have {pulls}: {how}."


def offer_stay(player: PullLog, machine: int, at: int) -> str:
    most = count(longest_stay(player, machine, at), player.deal.hall.display.pull_word)
    return f"Press s to stay on {machine + 1} for up to {most}."


def staying(machine: int) -> str:
    return f"Staying on {machine + 1}. Any key stops."


def why_stopped(player: PullLog, machine: int, ahead: Overtaken | None) -> str:
    hall, own = player.deal.hall, machine + 1
    if ahead is None and hall.walk:
        return "Stopped: the other machines may have changed by now."
    if ahead is None:
        pulls = player.own(player.made)[0, machine]
        if pulls == 1:
            return f"Stopped: machine {own} has had its first try."
        word = hall.display.pull_word
        return f"Stopped to look again: {own}'s {word}s have doubled, to {pulls:,.0f}."
    if hall.walk:
        paid = f"{ahead.mean:.0f}, and {own} only {ahead.own_mean:.0f}"
        return f"Stopped: {ahead.machine + 1} last paid {paid}."
    means = [ahead.mean, ahead.own_mean]
    decimals = decimals_to_differ(means, hall.display.mean_decimals)
    higher, lower = (per_pull(hall, mean, decimals) for mean in means)
    return f"Stopped: {ahead.machine + 1} has a higher mean than {own}, {higher} to {lower}."


def best_revealed(game: Game) -> str:
    """Say how often each player pulled the best machine, or the best ones if they tie."""
    best, end = (game.you.gaps == 0).nonzero()[0], game.deal.pulls
    yours, its = (player.best_pulls(end) for player in (game.you, game.rival))
    which = f"Machine {best[0] + 1} was best" if len(best) == 1 else f"{len(best)} were best"
    if game.deal.means_move:
        which = "On the best at the time"
    pulls = count(yours, game.deal.hall.display.pull_word)
    return f"{which}: {pulls} by you, {its:,.0f} by {short_name(game.rival.name, _LONGEST_NAME)}."

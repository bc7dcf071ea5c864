"""The line over the cabinets: how to begin, what Stay is doing, and what the reveal shows."""

from slotgame.bandit.advisor import decimals_to_differ
from slotgame.bandit.deal import Deal
from slotgame.bandit.halls import Hall
from slotgame.game.pull_log import PullLog
from slotgame.game.stay import Better
from slotgame.text.formatting import count, per_pull

DIGIT_KEYS = 10


def pulls_left(deal: Deal, at: int) -> str:
    return f"{count(deal.pulls - at, deal.hall.display.pull_word)} left"


def welcome(deal: Deal, at: int) -> str:
    how = f"press 1 to {deal.machines}"
    if deal.machines >= DIGIT_KEYS:
        how = "arrows and Enter, or click"
    if at:
        return f"Welcome back. You have {pulls_left(deal, at)}: {how}."
    pulls = count(deal.pulls, deal.hall.display.pull_word)
    return f"One machine pays best. You have {pulls}: {how}."


def offer_stay(machine: int) -> str:
    return f"Press s to stay on {machine + 1} while it has the best mean."


def staying(machine: int) -> str:
    return f"Staying on {machine + 1}. Any key stops."


def why_not_stay(hall: Hall, machine: int, better: Better) -> str:
    """Say why a stay has ended, or cannot begin."""
    own, other = machine + 1, better.machine + 1
    if better.own_mean is None:
        return f"No stay: {own} is untried, and {other} has paid above average."
    if better.mean is None:
        return f"No stay: {own} is not above average, and {other} is untried."
    means = [better.mean, better.own_mean]
    decimals = decimals_to_differ(means, hall.display.mean_decimals)
    higher, lower = (per_pull(hall, mean, decimals) for mean in means)
    return f"No stay: {other} has a better mean than {own}, {higher} to {lower}."


def best_revealed(player: PullLog) -> str:
    best = (player.gaps == 0).nonzero()[0]
    end, word = player.deal.pulls, player.deal.hall.display.pull_word
    share = f"{player.own(end)[0][best].sum():,.0f} of your {count(end, word)}"
    if len(best) > 1:
        return f"{len(best)} machines tied for best, and had {share}."
    return f"Machine {best[0] + 1} was the best, and had {share}."

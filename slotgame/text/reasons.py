"""What the advisor is called, and how to beat it."""

from slotgame.bandit.halls import Hall

HOW_TO_BEAT_UCB = "UCB plays as if the game never ended, so you can beat it."


def advisor_name(hall: Hall) -> str:
    return "UCB" if hall.advised_by == "ucb" else hall.advised_by

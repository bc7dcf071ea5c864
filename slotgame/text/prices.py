"""Prices, in words: what a pull cost, and why another was better."""

from slotgame.bandit.halls import Hall
from slotgame.game.grades import Mistake
from slotgame.game.position import Grade, Position
from slotgame.text.formatting import count

GRADE_MARKS = "·~?X"
GRADE_NAMES = ("good", "a small loss", "a slip", "a blunder")


def price_figure(hall: Hall, coins: float) -> str:
    """Show a price. It takes a decimal even where a mean has none, since costs are far smaller."""
    return f"{coins:z,.{max(hall.display.mean_decimals, 1)}f}"


def price_columns(position: Position) -> dict[str, list[str]]:
    """Show each machine's prices, by the title of their column."""
    hall = position.hall
    costs = [price_figure(hall, cost) for cost in position.cost.tolist()]
    return {
        "pays": [price_figure(hall, pays) for pays in position.pays.tolist()],
        "teaches": [f"+{price_figure(hall, teaches)}" for teaches in position.teaches.tolist()],
        "cost": ["best" if cost == price_figure(hall, 0) else cost for cost in costs],
    }


def about(figure: str, approximate: bool) -> str:
    return f"about {figure}" if approximate else figure


def cost_in_coins(position: Position, machine: int) -> str:
    cost = price_figure(position.hall, position.cost[machine])
    return f"{about(cost, position.approximate)} coins"


def why_better(position: Position, better: int, other: int) -> str:
    """Say why a pull of one machine is worth more than a pull of another."""
    hall, name = position.hall, f"Machine {better + 1}"
    left = count(position.left, hall.display.pull_word)
    pays, others_pay = (price_figure(hall, position.pays[m]) for m in (better, other))
    if pays == others_pay:
        return f"{name} should pay as much, and teaches more, with {left} left."
    if position.pays[better] < position.pays[other]:
        if not position.pulls[better]:
            return f"{name} is untried, with {left} left to use what it teaches."
        less = f"{name} should pay less ({pays} against {others_pay})"
        return f"{less} but teaches more, with {left} left."
    more = f"{name} should pay more ({pays} against {others_pay})"
    if position.left == 1:
        return f"{more}, and it is too late to learn."
    if position.teaches[better] >= position.teaches[other]:
        return f"{more}."
    return f"{more}; with {left} left, {other + 1} teaches too little."


def why_best(position: Position) -> str:
    """Name the best pull, and say why it beats the runner-up."""
    hall, best = position.hall, position.best
    left = count(position.left, hall.display.pull_word)
    pays, teaches = (price_figure(hall, each[best]) for each in (position.pays, position.teaches))
    said = (
        f"With {left} left, the best is machine {best + 1}: it should pay {pays}, and what it "
        f"teaches is worth {about(teaches, position.approximate)}."
    )
    others = [machine for machine in position.cost.argsort(kind="stable") if machine != best]
    if not others:
        return said
    if position.grade(others[0]) is Grade.GOOD:
        return f"{said} Machine {others[0] + 1} is about as good."
    return f"{said} The next best, {others[0] + 1}, gives up {cost_in_coins(position, others[0])}."


def explain_pull(position: Position, machine: int, at: int, advised_by: str | None = None) -> str:
    """Judge the pull that follows `at`. `advised_by` names the advisor, if this was its pick."""
    grade, word = position.grade(machine), position.hall.display.pull_word
    pull = f"At {word} {at + 1:,}, machine {machine + 1}"
    if advised_by:
        pull += " (UCB's pick)" if advised_by == "ucb" else " (the advisor's pick)"
    if not float(price_figure(position.hall, position.cost[machine]).replace(",", "")):
        return f"{pull} was the best choice on what you knew."
    cost, why = cost_in_coins(position, machine), why_better(position, position.best, machine)
    if grade is Grade.GOOD:
        return f"{pull} cost only {cost}. {why}"
    return f"{pull} cost {cost}: {GRADE_NAMES[grade]}. {why}"


def name_mistake(hall: Hall, mistake: Mistake) -> str:
    what = f"{'skipping' if mistake.neglected else 'playing'} machine {mistake.machine + 1}"
    times = {1: "once", 2: "twice"}.get(mistake.pulls, f"{mistake.pulls:,} times")
    return f"{price_figure(hall, mistake.cost)} {what}, {times}"

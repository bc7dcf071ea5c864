"""What a pull cost, and why another was better."""

from slotgame.bandit.halls import Hall
from slotgame.game.position import Grade, Position
from slotgame.text.formatting import count
from slotgame.text.reasons import advisor_name
lazy from slotgame.game.game import Game
lazy from slotgame.game.grades import Grades, Mistake

GRADE_MARKS = "·~?X"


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
        "cost": ["none" if cost == price_figure(hall, 0) else cost for cost in costs],
    }


def about(figure: str, approximate: bool) -> str:
    return f"about {figure}" if approximate else figure


def cost_in_coins(position: Position, machine: int) -> str:
    cost = price_figure(position.hall, position.cost[machine])
    return f"{about(cost, position.approximate)} coins"


def why_better(position: Position, better: int, other: int, briefly: bool = False) -> str:
    """Say why a pull of one machine is worth more than another. `briefly` looks back on it."""
    hall, name = position.hall, f"Machine {better + 1}"
    left = f"with {count(position.left, hall.display.pull_word)} left"
    pays, others_pay = (price_figure(hall, position.pays[m]) for m in (better, other))
    if pays == others_pay or position.pays[better] < position.pays[other]:
        if not position.pulls[better]:
            brief, full = "was worth a try", f"is worth a try, {left} to use what it teaches"
        elif pays == others_pay:
            brief, full = "had more to teach", "has more to teach, and should pay as much"
        else:
            brief, full = "had more to teach", f"has more to teach, {left} to use it"
    else:
        brief, full = "had looked better", f"should pay more, {pays} to {others_pay}"
        if position.left == 1:
            full += ", and it is too late to learn"
        elif position.teaches[better] < position.teaches[other]:
            full += f"; {left}, what {other + 1} teaches does not make up for that"
    return f"{name} {brief if briefly else full}."


def why_best(position: Position) -> str:
    """Name the right pull, and say how far it beats the runner-up."""
    hall, best = position.hall, position.best
    left = count(position.left, hall.display.pull_word)
    pays, teaches = (price_figure(hall, each[best]) for each in (position.pays, position.teaches))
    said = (
        f"With {left} left, perfect play pulls {best + 1}: it should pay {pays}, and what it "
        f"teaches is worth {about(teaches, position.approximate)}."
    )
    second = position.runner_up(best)
    if position.grade(second) is Grade.GOOD:
        return f"{said} Machine {second + 1} is about equal."
    return f"{said} The next choice, {second + 1}, costs {cost_in_coins(position, second)}."


def explain_pull(game: Game, grades: Grades, at: int, briefly: bool = False) -> str:
    """Judge the player's pull that follows `at`, on what was known then."""
    hall, position, machine = game.deal.hall, grades.position(at), int(game.you.machines[at])
    pull = f"At {hall.display.pull_word} {at + 1:,}, machine {machine + 1}"
    if game.took_advice(at):
        pull += f" ({advisor_name(hall)}'s pick)"
    if position.grade(machine) is not Grade.GOOD:
        why = why_better(position, position.best, machine, briefly)
        return f"{pull} cost {cost_in_coins(position, machine)}. {why}"
    if price_figure(hall, position.cost[machine]) == price_figure(hall, 0):
        return f"{pull} was right, on what you knew."
    return f"{pull} was about equal to machine {position.best + 1}."


def name_mistake(hall: Hall, mistake: Mistake) -> str:
    pulls = count(mistake.pulls, hall.display.pull_word)
    what = f"{'that skipped' if mistake.neglected else 'of'} machine {mistake.machine + 1}"
    return f"{pulls} {what} cost {price_figure(hall, mistake.cost)} coins"

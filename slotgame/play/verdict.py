"""A game that is over, in words."""

import numpy as np

from slotgame.bandit.halls import Hall
from slotgame.game.codes import Challenge
from slotgame.game.game import Game
from slotgame.game.grades import Grades
from slotgame.game.review import Review
from slotgame.text.formatting import coins_paid, in_all
from slotgame.text.prices import GRADE_MARKS, about, explain_pull, name_mistake
from slotgame.text.readouts import readout
from slotgame.text.reasons import HOW_TO_BEAT_UCB

_STRIP_PARTS = 10
NO_MISTAKE = "None of your pulls cost enough to count as a mistake."


def headline(lead: float) -> str:
    return "YOU WIN" if lead > 0 else "YOU LOSE" if lead < 0 else "A TIE"


def _as_shown(hall: Hall, coins: float) -> float:
    """Round a total as it is shown, so that the figures on the screen add up."""
    return float(in_all(hall, coins).replace(",", ""))


def skill_shown(review: Review) -> float:
    hall = review.game.deal.hall
    return _as_shown(hall, review.rival.cost) - _as_shown(hall, review.you.cost)


def result(game: Game) -> str:
    """Say who won, by coins. The sentence is left open, for `verdict` to go on."""
    name, by = game.rival.name, coins_paid(game.deal.hall, abs(game.final_lead))
    if game.final_lead > 0:
        return f"You beat {name} by {by}"
    return f"You lost to {name} by {by}" if game.final_lead < 0 else f"You tied with {name}"


def verdict(review: Review) -> str:
    game, skill = review.game, skill_shown(review)
    if review.same_pulls:
        return f"{result(game)}, pull for pull."
    if not game.deal.hall.has_prices:
        return f"{result(game)}."
    if not skill:
        return f"{result(game)}. You played equally well."
    better = "you played better" if skill > 0 else "it played better"
    if game.final_lead * skill > 0:
        return f"{result(game)}, and {better}."
    if not game.final_lead:
        return f"{result(game)}, though {better}."
    return f"{result(game)}, but by {'luck' if game.final_lead > 0 else 'bad luck'}: {better}."


def regrets(game: Game) -> str:
    hall, end = game.deal.hall, game.deal.pulls
    yours, its = (in_all(hall, player.regret(end)) for player in (game.you, game.rival))
    return f"Regret, against always playing the best: you {yours}, {game.rival.name} {its}."


def skill_and_luck(review: Review) -> str:
    game, skill = review.game, skill_shown(review)
    hall, name = game.deal.hall, game.rival.name
    if review.same_pulls:
        return "None: you both made the same pulls, and had the same luck."
    decimals = max(hall.display.total_decimals, hall.display.coin_decimals)
    luck = round(game.final_lead - skill, decimals)
    lucky = f"Luck gave {'you' if luck > 0 else name} {abs(luck):,.{decimals}f} coins."
    by = about(f"{abs(skill):,.{hall.display.total_decimals}f}", review.approximate)
    alone = f"{'you' if skill > 0 else name} would have won by {by}" if skill else "it was a tie"
    return f"{lucky if luck else 'Luck favoured neither.'} On skill alone, {alone}."


def costs(review: Review) -> str:
    hall, name = review.game.deal.hall, review.game.rival.name
    yours, its = (in_all(hall, each.cost) for each in (review.you, review.rival))
    yours = about(yours, review.approximate)
    return f"On what was known, your pulls cost {yours} coins, and those of {name} {its}."


def true_means(game: Game) -> str:
    you = game.you
    labels = readout(game.deal.hall).true_means(you.first_means.tolist())
    each = [f"{n + 1}:\xa0{label}{'' if you.gaps[n] else '★'}" for n, label in enumerate(labels)]
    return f"True means  {'  '.join(each)}"


def lesson(review: Review) -> list[str]:
    """Explain the costliest pull of the costliest mistake."""
    game, mistake = review.game, review.you.mistakes[0]
    lines = [explain_pull(game, review.you, mistake.at)]
    if mistake.pulls > 1:
        lines.append(f"In all, {name_mistake(game.deal.hall, mistake)}.")
    if game.took_advice(mistake.at) and game.deal.hall.advised_by == "ucb":
        lines.append(HOW_TO_BEAT_UCB)
    return lines


def _strip(grades: Grades) -> str:
    """Mark each tenth of a game with the grade of its costliest pull."""
    tenths = np.array_split(grades.grades, min(_STRIP_PARTS, len(grades.grades)))
    return "".join(GRADE_MARKS[tenth.max()] if tenth.any() else "■" for tenth in tenths)


def share(review: Review, repeat: bool = False) -> list[str]:
    """Write a few lines that give away nothing about the machines."""
    game = review.game
    hall, end, advised = game.deal.hall, game.deal.pulls, sum(game.advised)
    title = f"slotgame daily {game.daily}" if game.daily else "slotgame"
    lines = [f"{title}{' (a repeat)' if repeat else ''}: {game.deal}"]
    for name, grades in ("me", review.you), (game.rival.name, review.rival):
        won = coins_paid(hall, grades.player.coins(end))
        strip, word = (f"{_strip(grades)}  ", "cost") if hall.has_prices else ("", "regret")
        lines.append(f"{strip}{name}: {won}, {word} {in_all(hall, grades.cost)}")
    lines.append(f"advisor seen on {advised:,} of {end:,}" if advised else "advisor never seen")
    code = Challenge(game.deal, game.advisor_allowed).code
    return [*lines, f"slotgame play {code}"] if code else lines

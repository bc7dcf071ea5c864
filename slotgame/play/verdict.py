"""A game that is over, in words."""

import numpy as np

from slotgame.bandit.halls import Hall
from slotgame.game.codes import Challenge
from slotgame.game.game import Game
from slotgame.game.grades import Grades
from slotgame.game.position import Grade, grades_of
from slotgame.game.review import Review
from slotgame.text.formatting import coins_paid, in_all, score
from slotgame.text.prices import GRADE_MARKS, about, explain_pull
from slotgame.text.readouts import readout

_STRIP_PARTS = 10


def headline(margin: float) -> str:
    return "YOU WIN" if margin > 0 else "YOU LOSE" if margin < 0 else "A TIE"


def _as_shown(hall: Hall, coins: float) -> float:
    """Round a total as it is shown, so that the figures on the screen add up."""
    return round(coins, hall.display.total_decimals)


def _skill(review: Review) -> float:
    hall = review.game.deal.hall
    return _as_shown(hall, review.rival.given_up) - _as_shown(hall, review.you.given_up)


def _total(hall: Hall, coins: float, sign: str = "") -> str:
    return f"{coins:{sign}z,.{hall.display.total_decimals}f}"


def result(game: Game) -> str:
    """Say who won, by coins. The sentence is left open, for `verdict` to go on."""
    name, by = game.rival.name, coins_paid(game.deal.hall, abs(game.margin))
    if game.margin > 0:
        return f"You beat {name} by {by}"
    return f"You lost to {name} by {by}" if game.margin < 0 else f"You tied with {name}"


def verdict(review: Review) -> str:
    game, skill = review.game, _skill(review)
    if review.same_pulls:
        return f"{result(game)}, pull for pull."
    if not skill:
        return f"{result(game)}. You played equally well."
    better = "you played better" if skill > 0 else "it played better"
    if game.margin * skill > 0:
        return f"{result(game)}, and {better}."
    if not game.margin:
        return f"{result(game)}, though {better}."
    return f"{result(game)}, but by {'luck' if game.margin > 0 else 'bad luck'}: {better}."


def given_up(review: Review) -> str:
    hall, name = review.game.deal.hall, review.game.rival.name
    yours, its = (_total(hall, each.given_up) for each in (review.you, review.rival))
    return (
        f"Against best play you gave up {about(yours, review.approximate)} coins, and {name} {its}."
    )


def skill_and_luck(review: Review) -> str:
    hall, margin, skill = review.game.deal.hall, review.game.margin, _skill(review)
    decimals = max(hall.display.total_decimals, hall.display.coin_decimals)
    skill_figure = about(_total(hall, skill, "+"), review.approximate)
    return (
        f"Your margin, {score(hall, margin, '+')}, is {skill_figure} skill "
        f"and {margin - skill:+z,.{decimals}f} luck."
    )


def true_settings(game: Game) -> str:
    you = game.you
    labels = readout(game.deal.hall).true_means(you.settings.tolist())
    each = [f"{n + 1}:\xa0{label}{'' if you.gaps[n] else '★'}" for n, label in enumerate(labels)]
    return f"True means  {'  '.join(each)}"


def regrets(game: Game) -> str:
    hall, end = game.deal.hall, game.deal.pulls
    yours, its = (in_all(hall, player.regret(end)) for player in (game.you, game.rival))
    return f"Regret, in hindsight (against always playing ★): you {yours}, {game.rival.name} {its}."


def explain_your_pull(game: Game, grades: Grades, at: int) -> str:
    on_advice = game.advised[at] and game.advice(at).pick == game.you.machines[at]
    advised_by = game.deal.hall.advised_by if on_advice else None
    return explain_pull(grades.position(at), int(game.you.machines[at]), at, advised_by)


def share(review: Review, repeat: bool = False) -> list[str]:
    """Write a few lines that give away nothing about the machines."""
    game = review.game
    hall, end, advised, name = game.deal.hall, game.deal.pulls, sum(game.advised), game.rival.name
    tenths = np.array_split(review.you.costs, min(_STRIP_PARTS, end))
    grades = grades_of(hall, np.array([tenth.sum() for tenth in tenths])).tolist()
    strip = "".join(GRADE_MARKS[grade] if grade > Grade.GOOD else "■" for grade in grades)
    yours, its = (_total(hall, each.given_up) for each in (review.you, review.rival))
    title = f"slotgame daily {game.daily}" if game.daily else "slotgame"
    lines = [
        f"{title}{' (a repeat)' if repeat else ''}: {game.deal}",
        f"me {score(hall, game.you.coins(end))}, {name} {score(hall, game.rival.coins(end))}",
        f"{strip}  coins given up: me {about(yours, review.approximate)}, {name} {its}",
        f"advisor seen on {advised:,} of {end:,}" if advised else "advisor never seen",
    ]
    code = Challenge(game.deal, game.advisor_allowed).code
    return [*lines, f"slotgame play {code}"] if code else lines

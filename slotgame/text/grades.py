"""Graded pulls, in words."""

from slotgame.bandit.advisor import Advice
from slotgame.game.grades import Grade, Grades
from slotgame.text.formatting import chance, count, per_pull


def summary(grades: Grades) -> str:
    good, advised, slips, blunders = map(grades.total, Grade)
    ucb = f", {advised:,} UCB's choice" if advised else ""
    return f"{good:,} good{ucb}, {count(slips, 'slip')}, {count(blunders, 'blunder')}"


def explain(grades: Grades, at: int, advice: Advice) -> str:
    """What was better than the pull that follows `at`, and why. `advice` is of that moment."""
    machine, better, hall = int(grades.machines[at]), int(grades.better[at]), advice.hall
    pull, grade = f"You pull {machine + 1}", Grade(grades.grades[at])
    if grade is Grade.GOOD:
        how = "the best" if machine == better or not grades.given_up[at] else "a good"
        too = ", and the advisor rated none higher" * bool(grades.advised[at])
        return f"{pull}: {how} choice on what you knew{too}."
    if grade is Grade.ADVISED:
        return f"{pull}: UCB's choice. Planning for the pulls left would pick {better + 1}."
    pull, left = f"{pull}, a {grade.name.lower()}.", count(advice.left, hall.display.pull_word)
    if not advice.pulls[better]:
        return f"{pull} {better + 1} was still untried, with {left} left to gain from it."
    if advice.expected[better] < advice.expected[machine]:
        return (
            f"{pull} You gave up on {better + 1} too early: it was still "
            f"{chance(advice.p_best[better])} likely to be best, with {left} left."
        )
    mine, theirs = (per_pull(hall, advice.expected[m]) for m in (machine, better))
    instead = f"{better + 1} promised {theirs} against {mine}"
    if advice.left * 3 <= len(grades.grades):
        return f"{pull} With {left} left, it was too late to explore: {instead}."
    if not advice.pulls[machine]:
        return f"{pull} You had already found a good machine: {instead}."
    hope = chance(advice.p_best[machine])
    return f"{pull} Its chance of being best was only {hope}: {instead}."

"""Puzzles in words: the verdict, the reason, where the answer flips, and how a solver is doing."""

from collections.abc import Sequence
from datetime import date

from slotgame.features.puzzles.rules.progress import STEPS_A_DIFFICULTY, Progress
from slotgame.features.puzzles.rules.puzzle import Puzzle, WhatIfs
from slotgame.features.puzzles.rules.themes import HALL, Theme
from slotgame.game.position import Position
from slotgame.text.formatting import count
from slotgame.text.prices import about, cost_in_coins, why_better
from slotgame.text.readouts import readout
from slotgame.text.table import Table

THEME_NAMES = {
    Theme.EXPLORE: "explore now",
    Theme.TOO_LATE: "too late to explore",
    Theme.UNTRIED: "the untried machine",
    Theme.THIN_RECORD: "a thin record",
    Theme.UCB_WRONG: "UCB is wrong",
    Theme.PLAIN: "the plain answer",
}
_DECIMALS = HALL.display.mean_decimals
MARKS = {True: "✓", False: "X", None: "·"}

GUIDE = (
    "Each machine shows the coins that it has paid, and in how many pulls. The right pull is the "
    "one that leads to the most coins over all the pulls that are left.\n"
    "A pull pays now, and teaches you for later. Where a pull wins one coin or nothing, add a win "
    "and a loss to a record to see what it should pay: 3/4 for 2/2. The shorter the record and the "
    "more pulls are left, the more it teaches. A machine that is as good as a sure 0.70 is one "
    "that you would swap for 0.70 coins at every pull, and for no less.\n"
    "Two simple players answer too. Both try every machine once; then greedy takes the highest "
    "mean, and ucb the highest mean plus a bonus for a short record."
)


def records(puzzle: Puzzle) -> list[str]:
    """Write each machine's coins and pulls, as in 6/10. A counter's record is left empty."""
    write = readout(puzzle.position.hall).write_record
    return [write(pulls, coins) for pulls, coins in puzzle.table[:2].T.tolist()]


def pulls_left(position: Position) -> str:
    return f"{count(position.left, position.hall.display.pull_word)} left"


def verdict(puzzle: Puzzle, pulled: int) -> str:
    position, best = puzzle.position, puzzle.position.best
    right = f"Machine {best + 1} is the right pull"
    other = puzzle.runner_up if pulled == best else pulled
    if puzzle.accepts(other):
        return f"{right}, and {other + 1} is about as good."
    if pulled == best:
        return f"{right}, by {cost_in_coins(position, other)}."
    return f"{right}; {pulled + 1} costs {cost_in_coins(position, pulled)}."


def what_if(position: Position, best: int) -> str:
    return f"With {pulls_left(position)}, machine {best + 1} is the right pull."


def agent_pick(puzzle: Puzzle, agent: str) -> tuple[str, bool]:
    """Say what an agent would pull, and whether that is surely right."""
    picks = puzzle.picks(agent)
    which = " or ".join(str(n + 1) for n in picks) if len(picks) <= 2 else f"any of {len(picks)}"
    return f"{agent} pulls {which}", all(map(puzzle.accepts, picks))


def reason(puzzle: Puzzle, pulled: int) -> str:
    """Say why the right pull beats the wrong one chosen, or else the one that tempts most."""
    position, best = puzzle.position, puzzle.position.best
    other = puzzle.decoy if puzzle.accepts(pulled) else pulled
    rule = _rule_of_thumb(puzzle, best, other) if position.hall is HALL else None
    return rule or why_better(position, best, other)


def _rule_of_thumb(puzzle: Puzzle, best: int, other: int) -> str | None:
    """Give the reason in figures that hold in any other puzzle with one of these records.

    They are compared as they are shown, so that no sentence rests on a digit that is hidden.
    """
    position, (pulls, coins) = puzzle.position, puzzle.table.astype(int).tolist()
    left, it, rival = pulls_left(position), f"Machine {best + 1}", f"machine {other + 1}"
    pays = [round(each, _DECIMALS) for each in position.pays.tolist()]
    its_sum = f"({coins[best]}+1)/({pulls[best]}+2) = {pays[best]:.2f}"
    sums = f"It should pay {its_sum}, against {pays[other]:.2f}."
    more = f"{it} pays more than {rival}"
    if position.left == 1:
        return f"{more}, and the last pull is too late to learn from. {sums}"
    if pays[best] > pays[other] and pulls[best] == pulls[other]:
        return f"{more}, and you know the two equally well. {sums}"
    if pays[best] > pays[other] and pulls[best] < pulls[other]:
        return f"{more}, and you know less about it. Both favour it. {sums}"
    if pays[best] == pays[other] and pulls[best] < pulls[other]:
        return (
            f"{it} pays as much as {rival}, and you know less about it, so it teaches more. {sums}"
        )

    if not puzzle.has_break_evens:
        return None
    its_even, rivals_even = (round(puzzle.break_even(n), _DECIMALS) for n in (best, other))
    if its_even <= rivals_even:
        return None
    if pays[best] > rivals_even:
        return (
            f"{it} should pay {its_sum}, and {rival} only {pays[other]:.2f}. With {left}, "
            f"{rival} is worth a test only if no other pays over {rivals_even:.2f}."
        )
    evens = (
        f"With {left}, it is as good as a sure {its_even:.2f} a pull, "
        f"against {rivals_even:.2f} for {rival}."
    )
    if pays[best] > pays[other]:
        return f"{it} pays more, and what {rival} teaches does not make up for that. {evens}"
    return f"{it} doesn't pay more, but you can keep it if it wins and drop it if not. {evens}"


def where_it_flips(what_ifs: WhatIfs) -> str:
    best = what_ifs.right_pulls[what_ifs.start] + 1
    if what_ifs.flip is None:
        return f"Machine {best} is the right pull with 1 to {pulls_left(what_ifs.positions[-1])}."
    there, other = what_ifs.positions[what_ifs.flip], what_ifs.right_pulls[what_ifs.flip] + 1
    return f"The answer flips to machine {other} at {about(pulls_left(there), there.approximate)}."


def in_the_game(puzzle: Puzzle) -> str:
    """Recall the pull that a puzzle from one's own game was made of."""
    assert puzzle.played
    at, machine = puzzle.played
    word = puzzle.position.hall.display.pull_word
    return f"at {word} {at + 1:,} you chose {machine + 1}"


def standing(progress: Progress) -> str:
    steps = "●" * progress.steps + "·" * (STEPS_A_DIFFICULTY - progress.steps)
    weakest = f"; weakest: {THEME_NAMES[progress.weakest]}" if progress.weakest else ""
    return f"difficulty {progress.difficulty} {steps}{weakest}"


def marks(results: Sequence[bool | None]) -> str:
    return " ".join(MARKS[result] for result in results)


def share(day: date, results: Sequence[bool | None]) -> list[str]:
    """Write a line that gives away no machine and no theme, and the way to take part."""
    tally = f"{results.count(True)}/{len(results)}"
    return [f"slotgame puzzles {day}: {marks(results)}  {tally}", "slotgame puzzles --daily"]


def mended(results: Sequence[bool | None]) -> str:
    """Sum up the puzzles from one's own game."""
    positions = count(len(results), "position")
    return f"This time you chose well in {results.count(True)} of {positions}."


def question_sheet(puzzles: Sequence[Puzzle]) -> Table:
    machines = max(len(puzzle.position.pays) for puzzle in puzzles)
    titles = ["puzzle", "pulls left", *(f"machine {n + 1}" for n in range(machines))]
    rows = [[str(n), str(each.position.left), *records(each)] for n, each in enumerate(puzzles, 1)]
    return Table(titles, [row + [""] * (len(titles) - len(row)) for row in rows])


def answer_sheet(puzzles: Sequence[Puzzle]) -> list[str]:
    lines = ["Answers"]
    for number, puzzle in enumerate(puzzles, 1):
        assert puzzle.theme
        best, theme = puzzle.position.best, THEME_NAMES[puzzle.theme]
        lines.append(f"{number}. ({theme}) {verdict(puzzle, best)} {reason(puzzle, best)}")
    return lines

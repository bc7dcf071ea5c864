"""`slotgame puzzles`."""

from functools import partial
from itertools import islice

import click

from slotgame.cli import formats, options
from slotgame.errors import InputError
lazy from slotgame.bandit.deal import random_seed
lazy from slotgame.bandit.hashing import MAX_SEED
lazy from slotgame.cli import output
lazy from slotgame.features.puzzles.rules.puzzle import Puzzle
lazy from slotgame.features.puzzles.rules.search import LONGEST_QUIZ, quiz
lazy from slotgame.features.puzzles.screen import daily_five, practise
lazy from slotgame.features.puzzles.words import answer_sheet, question_sheet, reason, records
lazy from slotgame.text.parsing import read_whole

_COST_DECIMALS = 4  # further ones are below the prices' error, and differ between platforms


@click.command()
@click.option("--daily", is_flag=True, help="Today's five, the same for everyone.")
@click.option("--list", "how_many", metavar="N", help="Print up to 2,000, with their answers.")
@click.option("--seed", metavar="S", help="The same seed gives the same puzzles.")
@formats.options()
@options.display
def puzzles(daily: bool, how_many: str | None, seed: str | None, form: str) -> None:
    """Solve puzzles: one position, one pull, and the reason.

    \b
    Examples:
      slotgame puzzles
      slotgame puzzles --daily
      slotgame puzzles --list 10 --seed 1
      slotgame puzzles --list 30 --output quiz.csv
    """
    if daily and (how_many is not None or seed is not None):
        raise InputError("--daily is today's five to solve, so leave out --list and --seed")
    chosen = random_seed() if seed is None else read_whole(seed, "the seed", 0, MAX_SEED)
    if how_many is not None:
        number = read_whole(how_many, "the number of puzzles", 1, LONGEST_QUIZ)
        _print(list(islice(quiz(chosen), number)), form, chosen, seed is None)
        return
    typed = click.get_current_context().params
    if typed["form"] is not None or typed["file"] is not None:
        raise InputError("--format and --output are for printed puzzles, so add --list N")
    options.show(lambda: daily_five if daily else partial(practise, seed=chosen))


def _row(puzzle: Puzzle) -> dict[str, object]:
    position = puzzle.position
    return {
        "records": records(puzzle),
        "left": position.left,
        "answer": position.best + 1,
        "cost": position.cost.round(_COST_DECIMALS).tolist(),
        "theme": str(puzzle.theme),
        "level": puzzle.difficulty,
        "why": reason(puzzle, position.best),
    }


def _print(found: list[Puzzle], form: str, seed: int, seed_is_new: bool) -> None:
    if form == "table":
        output.say(f"Each record is COINS/PULLS. Which machine do you pull? (--seed {seed})")
        output.print_table(question_sheet(found))
        for line in answer_sheet(found):
            output.say(line)
        return
    rows = [_row(puzzle) for puzzle in found]
    if form == "json":
        output.print_json({"seed": seed, "puzzles": rows})
        return
    for row in rows:  # spaces keep a spreadsheet from reading a record as a date
        for name, cells in row.items():
            row[name] = " ".join(map(str, cells)) if isinstance(cells, list) else cells
    output.print_csv(list(rows[0]), rows)
    if seed_is_new:
        output.warn(f"--seed {seed} gives these puzzles again")

"""Finished games as rows for analysis, one a pull."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

from slotgame.errors import InputError
from slotgame.features.classroom.store import drop_duplicates, gather, some_reasons, unfinished
from slotgame.game.grades import Grades, grade
from slotgame.storage.saved import Saved

type Row = dict[str, object]

# These are attributes of an Advice, under the names that `slotgame advise` gives them.
_ADVISOR_FIGURES = ("mean", "v", "ucb", "low", "high", "kl_bound", "p_best", "expected")


def finished_games(paths: Iterable[Path]) -> tuple[dict[str, Saved], dict[str, str]]:
    """Return the finished games by file, oldest first, and why each other file was skipped.

    An unfinished game is never exported, since its true means would give it away.
    """
    found, skipped = gather(paths)
    skipped |= {file: unfinished(saved) for file, saved in found.items() if not saved.finished}
    games = drop_duplicates({f: saved for f, saved in found.items() if saved.finished}, skipped)
    if not games:
        raise InputError(f"found no finished game to export{some_reasons(skipped)}")
    return games, dict(sorted(skipped.items()))


def pull_rows(games: dict[str, Saved]) -> Iterator[Row]:
    """Yield a row for each pull, with the figures that its machine had just before it."""
    logs = [saved.pull_log(saved.player or Path(file).stem) for file, saved in games.items()]
    for file, grades in zip(games, grade(logs), strict=True):
        yield from _rows_of_game(file, games[file], grades)


def _rows_of_game(file: str, saved: Saved, grades: Grades) -> Iterator[Row]:
    log, deal = grades.player, grades.player.deal
    game = {
        "file": file,
        "player": log.name,
        "started": saved.started.isoformat(timespec="microseconds"),  # pandas wants one form
        "hall": deal.hall.name,
        "machines": deal.machines,
        "pulls": deal.pulls,
        "seed": deal.seed,
    }
    for made, machine in enumerate(log.machines.tolist()):
        advice = log.advice(made, saved.variance)
        yield {
            **game,
            "pull": made + 1,
            "machine": machine + 1,
            "payout": deal.hall.as_paid(saved.pulls.outcome["coins"][made]),
            "true_mean": float(log.settings[machine]),
            "regret": float(log.gaps[machine]),
            "advisor_seen": saved.pulls.advisor[made],
            "advisor_pick": advice.pick + 1,
            "machine_pulls": int(advice.pulls[machine]),
            **{name: _figure(getattr(advice, name)[machine]) for name in _ADVISOR_FIGURES},
            "teaches": float(grades.prices.teaches[machine, made]),
            "cost": float(grades.costs[made]),
        }


def _figure(value: float) -> float | None:
    """Return None for a figure that an unplayed machine lacks."""
    return float(value) if math.isfinite(value) else None

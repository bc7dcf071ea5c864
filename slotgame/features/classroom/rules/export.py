"""Finished games as rows for analysis, one a pull."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from slotgame.bandit.advisor import figures
from slotgame.bandit.agents import Situation
from slotgame.bandit.arrays import Floats
from slotgame.bandit.prices.games import tally_before
from slotgame.bandit.tally import Tally
from slotgame.errors import InputError
from slotgame.features.classroom.store import drop_duplicates, gather, some_reasons, unfinished
from slotgame.game.grades import Grades, grade
from slotgame.game.pull_log import PullLog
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
    graded = grade([log for log in logs if log.deal.hall.has_prices])
    for (file, saved), log in zip(games.items(), logs, strict=True):
        game = {
            "file": file,
            "player": log.name,
            "started": saved.started.isoformat(timespec="microseconds"),  # pandas wants one form
            "hall": log.deal.hall.name,
            "machines": log.deal.machines,
            "pulls": log.deal.pulls,
            "seed": log.deal.seed,
        }
        columns = _columns(saved, log, next(graded) if log.deal.hall.has_prices else None)
        for cells in zip(*columns.values(), strict=True):
            yield game | dict(zip(columns, cells, strict=True))


def _moments(log: PullLog) -> Tally:
    """Return the tally before each pull, as if each were a game of a batch."""
    if not log.deal.hall.filter_rows:
        return tally_before([log.as_seen()], slice(0, log.made))
    tally, pulls, sums = log.tape.opening_tally(), [], []
    outcomes = log.outcomes(log.made).T[:, :, None]
    for cell, outcome in zip(log.machines[:, None].astype(np.intp), outcomes, strict=True):
        pulls.append(tally.pulls.copy())
        sums.append(tally.sums.copy())
        tally.add(cell, outcome)
        log.deal.hall.update_filter(tally.sums, cell, outcome[0])
    return Tally(np.concatenate(pulls, axis=-1), np.concatenate(sums, axis=-1))


def _columns(saved: Saved, log: PullLog, grades: Grades | None) -> dict[str, Iterable[object]]:
    hall, made, tally = log.deal.hall, np.arange(log.made), _moments(log)
    now = Situation(hall, tally, log.made - made, log.made)
    advice = figures(now, log.tape.ranks.repeat(log.made, axis=1), saved.variance)
    true_means, no_prices = log.true_path().T, [None] * log.made

    def pulled(figure: Floats) -> list[float | None]:
        """Take the pulled machine's, with None for a figure that an unplayed one lacks."""
        values = figure[log.machines, made].tolist()
        return [value if math.isfinite(value) else None for value in values]

    return {
        "pull": (made + 1).tolist(),
        "machine": (log.machines + 1).tolist(),
        "payout": map(hall.as_paid, saved.pulls.outcome["coins"]),
        "true_mean": pulled(true_means),
        "regret": pulled(true_means.max(axis=0) - true_means),
        "advisor_seen": saved.pulls.advisor,
        "advisor_pick": (advice["pick"] + 1).tolist(),
        "machine_pulls": tally.pulls[log.machines, made].astype(int).tolist(),
        **{name: pulled(advice[name]) for name in _ADVISOR_FIGURES},
        "teaches": pulled(grades.prices.teaches) if grades else no_prices,
        "cost": grades.costs.tolist() if grades else no_prices,
    }

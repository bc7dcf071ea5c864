"""A class's games on one deal, ranked beside the agents."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.arrays import Floats, Ints
from slotgame.errors import InputError
from slotgame.features.classroom.store import drop_duplicates, gather, some_reasons, unfinished
from slotgame.game.codes import Challenge
from slotgame.game.grades import grade
from slotgame.game.pull_log import AgentLog, PullLog
from slotgame.lab.results import checkpoints
from slotgame.storage.saved import Saved

_BATCH_CELLS = 250_000  # 400 default games and the agents are priced in one pass
_TIE_DECIMALS = 9  # sums that agree this far differ only by the order of their terms


class Standing(NamedTuple):
    name: str
    cost: float | None  # a hall with no prices has none
    regret: float
    coins: float
    luck: float  # the coins, less the true means of the machines pulled
    pulls: list[int]  # of each machine
    curve: Floats  # what it is ranked by, at the comparison's checkpoints
    rank: int | None = None  # agents are yardsticks, and have none
    file: str | None = None
    advised: int | None = None  # pulls made with the advisor in view
    note: str = ""


class Comparison(NamedTuple):
    challenge: Challenge
    checkpoints: Ints
    standings: list[Standing]  # players and agents, the least cost (or else regret) first
    approximate: bool  # whether any cost is
    skipped: dict[str, str]  # why, by file


def compare_games(paths: Iterable[Path], wanted: Challenge | None = None) -> Comparison:
    """Rank the games of one challenge: by default, the one that most finished games are of."""
    found, skipped = gather(paths)
    counts = Counter(_challenge(saved) for saved in found.values() if saved.finished)
    wanted = wanted or max(counts, key=counts.__getitem__, default=None)
    if wanted is None or wanted not in counts:
        what = "finished game of that code" if wanted else "finished game"
        raise InputError(f"found no {what} to compare{some_reasons(skipped)}")
    games = drop_duplicates(_finished_games_of(wanted, found, skipped), skipped)

    deal, marks = wanted.deal, checkpoints(wanted.deal.pulls)
    logs = [saved.pull_log(saved.player or Path(file).stem) for file, saved in games.items()]
    for agent in AGENTS.values():
        logs.append(log := AgentLog(deal, agent))
        log.advance(deal.pulls)
    graded = list(grade(logs, _BATCH_CELLS)) if deal.hall.has_prices else []
    costs = {each.player: each.costs for each in graded}
    standings = [_standing(log, costs.get(log), marks) for log in logs]
    names: set[str] = set()
    for place, (file, saved) in enumerate(games.items()):
        name = saved.player.casefold() or file
        note = "same name as an earlier game" if name in names else ""
        names.add(name)
        advised = saved.pulls.advisor.count(True)
        standings[place] = standings[place]._replace(file=file, advised=advised, note=note)
    approximate = any(each.approximate for each in graded)
    return Comparison(wanted, marks, _ranked(standings), approximate, dict(sorted(skipped.items())))


def _challenge(saved: Saved) -> Challenge:
    return Challenge(saved.deal.deal(), saved.advisor_allowed)


def _finished_games_of(
    wanted: Challenge, games: dict[str, Saved], skipped: dict[str, str]
) -> dict[str, Saved]:
    """Keep the finished games of this challenge, and put the others into `skipped`."""
    for file, saved in games.items():
        challenge = _challenge(saved)
        if challenge != wanted:
            skipped[file] = f"it is another challenge ({challenge.code or challenge.deal})"
        elif not saved.finished:
            skipped[file] = unfinished(saved)
    return {file: saved for file, saved in games.items() if file not in skipped}


def _standing(log: PullLog, costs: Floats | None, marks: Ints) -> Standing:
    coins = log.coins(log.made)
    luck = coins - float(log.true_path()[np.arange(log.made), log.machines].sum())
    pulls = np.bincount(log.machines, minlength=log.deal.machines).tolist()
    cost = None if costs is None else float(costs.sum())
    curve = log.regret_curve(marks) if costs is None else costs.cumsum()[marks - 1]
    return Standing(log.name, cost, log.regret(log.made), coins, luck, pulls, curve)


def _ranked(standings: list[Standing]) -> list[Standing]:
    """Sort by cost, or else by regret, and number the players. Equal players share a rank."""

    def total(standing: Standing) -> float:
        return round(float(standing.curve[-1]), _TIE_DECIMALS)

    in_order = sorted(standings, key=lambda s: (total(s), s.file is None, s.name))
    ranks: dict[float, int] = {}
    for place, player in enumerate((s for s in in_order if s.file), 1):
        ranks.setdefault(total(player), place)
    return [s._replace(rank=ranks[total(s)]) if s.file else s for s in in_order]

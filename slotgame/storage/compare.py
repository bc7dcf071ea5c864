"""A class's games on one deal, ranked beside the agents."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.arrays import Floats, Ints
from slotgame.errors import InputError
from slotgame.game.codes import Challenge
from slotgame.game.pull_log import AgentLog, PullLog
from slotgame.game.review import Score
from slotgame.lab.simulator import checkpoints
from slotgame.storage.gathering import gather
from slotgame.storage.saved import Saved


class Standing(NamedTuple):
    score: Score
    curve: Floats  # regret at the comparison's checkpoints
    rank: int | None = None  # agents are yardsticks, and have none
    file: str | None = None
    advised: int | None = None  # pulls made with the advisor in view
    note: str = ""


class Comparison(NamedTuple):
    challenge: Challenge
    checkpoints: Ints
    standings: list[Standing]  # players and agents, the least regret first
    skipped: dict[str, str]  # why, by file


def _challenge(saved: Saved) -> Challenge:
    return Challenge(saved.deal.deal(), saved.advisor_allowed)


def _sift(games: dict[str, Saved], wanted: Challenge, skipped: dict[str, str]) -> dict[str, str]:
    """The files to rank, each with a note for the teacher. The others go into `skipped`."""
    notes: dict[str, str] = {}
    first_of_game: dict[object, str] = {}
    first_of_player: dict[str, str] = {}
    for file in sorted(games, key=lambda file: (games[file].started, len(file), file)):
        saved = games[file]
        challenge = _challenge(saved)
        if challenge != wanted:
            skipped[file] = f"it is another challenge ({challenge.code or challenge.deal})"
        elif not saved.finished:
            skipped[file] = f"it is unfinished ({saved.made:,} of {saved.deal.pulls:,} pulls)"
        else:
            game = (saved.started, *saved.pulls.machine)
            twin = first_of_game.setdefault(game, file)
            namesake = first_of_player.setdefault(saved.player.casefold() or file, file)
            if twin != file:
                skipped[file] = f"it is a duplicate of {twin}"
            else:
                notes[file] = "same name as an earlier game" if namesake != file else ""
    return notes


def compare(paths: Iterable[Path], wanted: Challenge | None = None) -> Comparison:
    """With no challenge named, the one that most of the finished games are of."""
    games, skipped = gather(paths)
    counts = Counter(_challenge(saved) for saved in games.values() if saved.finished)
    wanted = wanted or max(counts, key=counts.__getitem__, default=None)
    if wanted is None or wanted not in counts:
        why = "".join(f"; {file}: {cause}" for file, cause in list(skipped.items())[:3])
        raise InputError(f"found no finished game{' of that code' * bool(wanted)} to compare{why}")
    deal, marks = wanted.deal, checkpoints(wanted.deal.pulls)

    standings = []
    for file, note in _sift(games, wanted, skipped).items():
        saved = games[file]
        play = PullLog(deal, saved.player or Path(file).stem)
        play.extend([machine - 1 for machine in saved.pulls.machine])
        curve = play.sums(play.gaps, marks)
        standings.append(Standing(Score.of(play), curve, 0, file, sum(saved.pulls.advisor), note))
    for agent in AGENTS.values():
        play = AgentLog(deal, agent)
        play.advance(deal.pulls)
        standings.append(Standing(Score.of(play), play.sums(play.gaps, marks)))

    def regret(standing: Standing) -> float:
        return round(standing.score.regret, 9)

    standings.sort(key=lambda s: (regret(s), s.rank is None, s.score.name))
    ranks: dict[float, int] = {}  # equal regrets share a rank
    for place, player in enumerate((s for s in standings if s.rank is not None), 1):
        ranks.setdefault(regret(player), place)
    ranked = [s if s.rank is None else s._replace(rank=ranks[regret(s)]) for s in standings]
    return Comparison(wanted, marks, ranked, dict(sorted(skipped.items())))

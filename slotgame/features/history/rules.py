"""What a player's games add up to: the record against each rival, and their level."""

import math
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls import HALLS
from slotgame.game.grades import Grades, grade
from slotgame.game.past import PastGame, machines_of
from slotgame.game.pull_log import AgentLog
from slotgame.storage.folder import Listed

LATEST_GAMES = 20
FEWEST_GAMES = 5  # with fewer, the standard error is itself mostly chance
_LONGEST_GAME = 1_000  # pulls; ucb would take seconds over longer games
PERFECT = 100  # the level of perfect play; pulling blindly has 0


@dataclass
class RivalRecord:
    """Finished games against one rival. Halls pay on different scales, so each has its own."""

    rival: str
    hall: str
    advisor: bool
    won: int = 0
    tied: int = 0
    lost: int = 0
    lead: float = 0  # over all of them

    def add(self, lead: float) -> None:
        if lead > 0:
            self.won += 1
        elif lead < 0:
            self.lost += 1
        else:
            self.tied += 1
        self.lead = HALLS[self.hall].as_paid(self.lead + lead)


class History(NamedTuple):
    entries: list[PastGame]  # newest first
    records: list[RivalRecord]  # the most played first
    refused: dict[str, str]  # why each file that cannot be opened cannot
    others: Sequence[Listed] = ()  # what is unfinished besides games, such as a match


def build_history(entries: Iterable[PastGame], refused: dict[str, str]) -> History:
    """Put the games in order, mark the repeats, and count each other finished game in a record."""
    oldest_first = sorted(entries, key=lambda e: (e.started, -e.pulls_made, e.file))
    played: set[Hashable] = set()
    records: dict[tuple[str, str, bool], RivalRecord] = {}
    for entry in oldest_first:
        machines, lead = machines_of(entry.deal), entry.lead
        entry.repeat |= machines in played
        played.add(machines)
        if lead is not None and not entry.repeat:
            key = (entry.rival, entry.deal.hall.name, entry.advisor)
            if key not in records:
                records[key] = RivalRecord(*key)
            records[key].add(lead)
            entry.running_lead = records[key].lead
    most_played_first = sorted(records.values(), key=lambda r: -(r.won + r.tied + r.lost))
    return History(oldest_first[::-1], most_played_first, refused)


class Average(NamedTuple):
    mean: float
    standard_error: float


class Skill(NamedTuple):
    """How one player did in the games that a level counts."""

    name: str
    level: Average
    cost: Average  # in coins a game

    @classmethod
    def of(cls, name: str, costs: Floats, blind_costs: Floats, spreads: Floats) -> Skill:
        """The level is the share of blind pulls' cost that was saved. Spreads make halls alike."""
        paid, blind = costs / spreads, blind_costs / spreads
        scale = blind.mean() or 1
        share = paid.mean() / scale
        error = _standard_error(paid - share * blind) / scale  # that of a ratio of means
        level = Average(PERFECT * max(1 - float(share), 0), PERFECT * float(error))
        return cls(name, level, Average(float(costs.mean()), _standard_error(costs)))


class Level(NamedTuple):
    games: list[PastGame]
    you: Skill
    ucb: Skill  # on the same deals


def _standard_error(values: Floats) -> float:
    return float(values.std(ddof=1)) / math.sqrt(len(values))


def measure_level(newest_first: Iterable[PastGame]) -> Level | None:
    """Measure the level over the latest games, if there are enough.

    Machines that the player may have known do not count: repeats, and fixed means.
    """
    games = [
        game
        for game in newest_first
        if game.cost is not None
        and not game.repeat
        and not game.deal.means
        and game.deal.pulls <= _LONGEST_GAME
    ][:LATEST_GAMES]
    if len(games) < FEWEST_GAMES:
        return None
    logs = [AgentLog(game.deal, AGENTS["ucb"]) for game in games]
    for log in logs:
        log.advance(log.deal.pulls)
    spreads = np.array([game.deal.hall.spread for game in games])

    def skill(name: str, played: Iterable[PastGame | Grades]) -> Skill:
        costs, blind_costs = np.transpose([(each.cost, each.blind_cost) for each in played])
        return Skill.of(name, costs, blind_costs, spreads)

    return Level(games, skill("you", games), skill("ucb", grade(logs)))

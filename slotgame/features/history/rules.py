"""What a player's games add up to: the record against each rival, and their level."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from slotgame.bandit.agents import AGENTS, Agent
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import Deal
from slotgame.bandit.halls import HALLS
from slotgame.bandit.prices import GameLog, price_games
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape
from slotgame.game.past import PastGame, machines_of
from slotgame.storage.folder import Listed

LATEST_GAMES = 20
FEWEST_GAMES = 5  # with fewer, the standard error is itself mostly chance
_LONGEST_GAME = 1_000  # pulls; the agents would take seconds over longer games
# These span the ladder. Its top, gittins, gives up next to nothing and is slow to start.
_YARDSTICKS = ("ucb", "thompson", "greedy", "ucb1", "random")


@dataclass
class RivalRecord:
    """Finished games against one rival. Halls pay on different scales, so each has its own."""

    rival: str
    hall: str
    advisor: bool
    won: int = 0
    tied: int = 0
    lost: int = 0
    running: list[float] = field(default_factory=lambda: [0])  # the lead, game by game

    @property
    def margin(self) -> float:
        return self.running[-1]

    def add(self, margin: float) -> None:
        if margin > 0:
            self.won += 1
        elif margin < 0:
            self.lost += 1
        else:
            self.tied += 1
        self.running.append(HALLS[self.hall].as_paid(self.margin + margin))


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
        machines, margin = machines_of(entry.deal), entry.margin
        entry.repeat |= machines in played
        played.add(machines)
        if margin is not None and not entry.repeat:
            key = (entry.rival, entry.deal.hall.name, entry.advisor)
            if key not in records:
                records[key] = RivalRecord(*key)
            records[key].add(margin)
            entry.running_margin = records[key].margin
    most_played_first = sorted(records.values(), key=lambda record: -len(record.running))
    return History(oldest_first[::-1], most_played_first, refused)


class Average(NamedTuple):
    """The mean of one player's coins given up a game."""

    name: str
    given_up: float
    standard_error: float

    @classmethod
    def of(cls, name: str, games: Sequence[float]) -> Average:
        error = np.std(games, ddof=1) / math.sqrt(len(games))
        return cls(name, float(np.mean(games)), float(error))


class Level(NamedTuple):
    kind: Deal  # the hall and size of every game counted; its seed means nothing
    games: int
    advised_games: int  # those in which the advisor was seen
    you: Average
    agents: list[Average]  # on the same deals, the best first


def measure_level(newest_first: Iterable[PastGame]) -> Level | None:
    """Measure the level in the hall and size most played lately, if there are games enough.

    Machines that the player may have known do not count: repeats, and fixed means.
    """
    fair = [
        (replace(entry.deal, seed=0), entry, entry.given_up)
        for entry in newest_first
        if entry.given_up is not None
        and not entry.repeat
        and not entry.deal.means
        and entry.deal.pulls <= _LONGEST_GAME
    ]
    played = Counter(kind for kind, _, _ in fair)
    lately = Counter(kind for kind, _, _ in fair[:LATEST_GAMES])
    kinds = [kind for kind, _ in lately.most_common() if played[kind] >= FEWEST_GAMES]
    if not kinds:
        return None
    games = [(entry, given_up) for kind, entry, given_up in fair if kind == kinds[0]]
    entries, given_up = zip(*games[:LATEST_GAMES], strict=True)
    return Level(
        kind=kinds[0],
        games=len(entries),
        advised_games=len([entry for entry in entries if entry.advisor]),
        you=Average.of("you", given_up),
        agents=_agents_on(kinds[0], [entry.deal.seed for entry in entries]),
    )


def _agents_on(kind: Deal, seeds: list[int]) -> list[Average]:
    tape = Tape(kind.hall, kind.machines, seeds)
    logs = [*_play(AGENTS[name], tape, kind.pulls) for name in _YARDSTICKS]
    given_up = [
        prices.cost_of(log.machines).sum()
        for log, prices in zip(logs, price_games(kind.hall, logs), strict=True)
    ]
    by_agent = np.reshape(given_up, (len(_YARDSTICKS), len(seeds))).tolist()
    return sorted(
        map(Average.of, _YARDSTICKS, by_agent, strict=True), key=lambda average: average.given_up
    )


def _play(agent: Agent, tape: Tape, pulls: int) -> list[GameLog]:
    """Let an agent play all of a tape's games at once, and return what it saw of each."""
    batch, opening, games = Batch(agent, tape, pulls), tape.opening_tally(), len(tape.seeds)
    cells = np.transpose([batch.step() for _ in range(pulls)])  # (games, pulls)
    outcomes = tape.play(cells.ravel()).reshape(-1, games, pulls)
    return [
        GameLog(
            Tally(opening.pulls[:, [game]], opening.sums[:, :, [game]]),
            pulls,
            cells[game] // games,
            outcomes[:, game],
        )
        for game in range(games)
    ]

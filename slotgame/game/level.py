"""A player's level: the coins given up a game over their latest games, beside the agents'."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from slotgame.bandit.agents import AGENTS, Agent
from slotgame.bandit.arrays import Floats
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import Deal
from slotgame.bandit.halls import Hall
from slotgame.bandit.prices import GameLog, Prices, price_games
from slotgame.bandit.prices.slices import BATCH_CELLS
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape
from slotgame.game.history import Entry
from slotgame.game.pull_log import PullLog

LATEST_GAMES = 20
FEWEST_GAMES = 5  # with fewer, the standard error is itself mostly chance
_LONGEST_GAME = 1_000  # pulls; the agents would take seconds over longer games
# These span the ladder. Its top, gittins, gives up next to nothing and is slow to start.
_YARDSTICKS = ("ucb", "thompson", "greedy", "ucb1", "random")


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


def price_logs(logs: Sequence[PullLog], batch_cells: int = BATCH_CELLS) -> list[Prices]:
    """Price every pull of each log. Logs of one hall and width share their work."""
    alike: dict[tuple[Hall, int], list[PullLog]] = defaultdict(list)
    for log in logs:
        alike[log.deal.hall, log.deal.machines].append(log)
    prices: dict[PullLog, Prices] = {}
    for (hall, _), group in alike.items():
        seen = (log.as_seen() for log in group)
        prices.update(zip(group, price_games(hall, seen, batch_cells), strict=True))
    return [prices[log] for log in logs]


def costs_of(logs: Sequence[PullLog]) -> list[Floats]:
    """Return the cost of each pull of each log. Their sum is its coins given up."""
    return [each.cost_of(log.machines) for log, each in zip(logs, price_logs(logs), strict=True)]


def measure_level(newest_first: Iterable[Entry]) -> Level | None:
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

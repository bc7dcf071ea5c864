"""The tour's small games and records. Each seed is chosen for the story that its tape tells."""

from functools import cache

import numpy as np

from slotgame.bandit.advisor import Advice, advise_on_records
from slotgame.bandit.agents import AGENTS
from slotgame.bandit.deal import Deal
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.jackpot import JACKPOT
from slotgame.game.position import Position
from slotgame.game.pull_log import AgentLog, PullLog

type CoinsAndPulls = tuple[int, int]

# No mean of ten pulls or fewer can equal either of these true means.
TWO_MACHINES = Deal(CLASSIC, 2, 10, seed=3, means=(0.35, 0.65))

# The worse machine wins its first pull, and the better one loses its own.
GREEDY_PULLS, RESCUE_PULLS = 30, 8
TRAP = Deal(CLASSIC, 2, GREEDY_PULLS + RESCUE_PULLS, seed=35, means=(0.4, 0.75))

# Machine 2 trails, and the widest gap that the 1/n rule allows it is a round 0.30.
DOUBT_RECORDS = ((30, 65), (10, 25))

# A game so young that a neglected machine's bonus visibly grows.
YOUNG = Deal(CLASSIC, 2, 10, seed=7, means=(0.45, 0.6))

# Machine 2 trails, but is little tried.
CLOCK_RECORDS = ((22, 40), (1, 3))

WILD = Deal(JACKPOT, 3, 12, seed=13, means=(0.6, 2.5, 1.2))

# Part of the way through this game, UCB explores a machine that is not the leader.
EXAMPLE, EXAMPLE_PULLS = Deal(CLASSIC, 3, 100, seed=4), 20


def advice_on(*records: CoinsAndPulls, variance: float | None = None) -> Advice:
    coins, pulls = zip(*records, strict=True)
    return advise_on_records(CLASSIC, np.array([pulls, coins], np.float64), variance)


def played_by(agent: str, deal: Deal, pulls: int) -> PullLog:
    """Return a game that an agent has begun, and that anyone may go on with."""
    agents_game, game = AgentLog(deal, AGENTS[agent]), PullLog(deal, agent)
    agents_game.advance(pulls)
    game.extend(agents_game.machines)
    return game


@cache
def against_the_clock(left: int) -> Position:
    """Price the `CLOCK_RECORDS` with so many pulls left."""
    return Position.of(CLASSIC, advice_on(*CLOCK_RECORDS).tally, left)

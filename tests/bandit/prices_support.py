"""Measurements of the prices, made small by the tests and large by the benchmarks."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.stats import spearmanr

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.batch import Batch
from slotgame.bandit.prices import GameLog, price
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape
from tests.bandit.support import CLASSIC, dealt, one_game, play


def records(*typed):
    """A one-game tally, from records such as "3/10"."""
    coins, pulls = np.array([record.split("/") for record in typed], np.float64).T
    return Tally(pulls[:, None], coins[None, :, None])


def game_logs(agent, tape, pulls):
    """What the agent saw in each game of the tape."""
    opening, games = tape.opening_tally(), len(tape.seeds)
    machines = play(AGENTS[agent], tape, pulls)[1].T
    cells = machines * games + np.arange(games)[:, None]
    outcomes = tape.play(cells.ravel()).reshape(-1, games, pulls)
    return [
        GameLog(one_game(opening, game), pulls, machines[game], outcomes[:, game])
        for game in range(games)
    ]


class Audit(NamedTuple):
    cost: float
    behind: float  # regret, less that of gittins on the same tapes
    se: float  # of the difference between the two


@cache
def _gittins_regrets(hall, machines, pulls, games):
    return play(AGENTS["gittins"], dealt(hall, games, machines), pulls)[0].regrets


def audit(agent, hall, machines, pulls, games, samples):
    """An agent's means. Each game has `samples` of its pulls priced, evenly spaced."""
    batch, spacing = Batch(AGENTS[agent], dealt(hall, games, machines), pulls), pulls // samples
    moments = []
    for made in range(pulls):
        due = np.arange(made % spacing, games, spacing)
        known = batch.tally.pulls[:, due], batch.tally.sums[:, :, due]
        moments.append((*known, np.full(len(due), pulls - made), due, batch.step()[due] // games))
    counts, sums, left, game, pulled = (
        np.concatenate(column, axis=-1) for column in zip(*moments, strict=True)
    )
    costs = price(hall, Tally(counts, sums), left).cost_of(pulled)
    cost = np.bincount(game, costs) * spacing
    behind = batch.regrets - _gittins_regrets(hall, machines, pulls, games)
    return Audit(cost.mean(), behind.mean(), (cost - behind).std(ddof=1) / games**0.5)


def rank_correlations(tapes, players=30, pulls=100):
    """How well summed cost and regret order graded players: each the mean over the tapes.

    A player adds normal noise to every worth, with an SD from 0 to 0.25, and pulls the highest.
    """
    noise_sd = np.linspace(0, 0.25, players)
    tape = Tape(CLASSIC, 5, np.arange(tapes).repeat(players))
    tally, games, rng = tape.opening_tally(), tapes * players, np.random.default_rng(0)
    cost = np.zeros(games)
    for left in range(pulls, 0, -1):
        prices = price(CLASSIC, tally, left)
        machines = rng.normal(prices.worth, np.tile(noise_sd, tapes)).argmax(axis=0)
        cost += prices.cost_of(machines)
        cells = machines * games + np.arange(games)
        tally.add(cells, tape.outcomes(cells, tally.pulls.ravel()[cells]))
    regret = (tape.gaps * tally.pulls).sum(axis=0)
    return [
        np.mean([spearmanr(noise_sd, row).statistic for row in score.reshape(tapes, players)])
        for score in (cost, regret)
    ]

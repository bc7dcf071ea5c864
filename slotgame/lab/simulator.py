"""Many games of several agents, all on the same tapes."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import islice
lazy import logging

import numpy as np

from slotgame.bandit.agents import Agent, Reason
from slotgame.bandit.arrays import Floats, keep_freed_memory
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import Deal
from slotgame.bandit.hashing import run_seeds
from slotgame.errors import InputError
from slotgame.lab.process import Report, Work
from slotgame.lab.results import CURVES, Block, Simulation, checkpoints, pool
from slotgame.lab.workers import REPORT_SECONDS, Plan, finish_in_order
lazy from slotgame.lab.global_random import generators_restored
lazy from slotgame.lab.own_agent import OwnAgent
lazy from slotgame.lab.reference import OwnGames

MAX_RUNS = 1_000_000
MAX_AGENTS = 16
MAX_CORES = 1_024
DEFAULT_AGENTS: tuple[str, ...] = ("greedy", "ucb1", "ucb", "kl-ucb", "thompson", "gittins")
WILL_NOT_REPEAT = "it draws on randomness of its own, so its figures will not repeat: use view.rng"
_BLOCK_CELLS = 20_000  # machines × games: a few arrays of this size stay in the cache
_DEFAULT_WORK = 2e7  # in scores of one machine, for each agent
_MOST_DEFAULT_RUNS = 10_000


def default_runs(deal: Deal) -> int:
    """Choose a round number of runs that the default agents play in a few seconds."""
    hall = deal.hall
    scored = deal.pulls * (deal.machines + 2) * len(hall.parts) ** 0.5
    paid = (deal.pulls + hall.head_start * deal.machines) * hall.pull_draws**2
    runs = int(min(max(_DEFAULT_WORK / (scored + paid), 1), _MOST_DEFAULT_RUNS))
    unit = int(10 ** (len(str(runs)) - 1))
    return runs // unit * unit


def _distinct(agents: Sequence[Agent]) -> list[Agent]:
    """An agent that is named twice plays once."""
    named = list({agent.name: agent for agent in agents}.values())
    if not 1 <= len(named) <= MAX_AGENTS:
        raise InputError(f"give from 1 to {MAX_AGENTS} agents, not {len(named):,}")
    return named


def _play_block(deal: Deal, agent: Agent, runs: range, report: Report) -> tuple[Block, bool]:
    """Play these runs, and say whether they would go the same way again."""
    keep_freed_memory()
    seeds, measure = run_seeds(deal.seed, runs), partial(_measure, deal)
    if agent.reason is not Reason.USERS_CODE:
        return measure(Batch(agent, deal.tape(seeds), deal.pulls), report), True
    assert isinstance(agent, OwnAgent)  # asked only now, since its module is slow to load
    games = OwnGames(deal, agent, seeds, report)
    with generators_restored():
        return games.play(measure, is_first=runs.start == 0), games.repeats


def _measure(deal: Deal, batch: Batch, report: Report) -> Block:
    games = len(batch.tape.seeds)

    def coins_and_best_pulls() -> Floats:
        return np.array([batch.tally.coins.sum(axis=0), batch.best_pulls])

    marks = checkpoints(deal.pulls).tolist()
    means, squares = np.zeros((2, CURVES, len(marks)))
    before, reported, report_at = coins_and_best_pulls(), 0, time.perf_counter() + REPORT_SECONDS
    for place, mark in enumerate(marks):
        pulls = mark - batch.made
        while batch.made < mark:
            batch.advance(mark - batch.made)
            if time.perf_counter() > report_at:
                report((batch.made - reported) * games)
                reported, report_at = batch.made, time.perf_counter() + REPORT_SECONDS
        after = coins_and_best_pulls()
        values, before = np.array([batch.regrets, *(after - before) / pulls]), after
        means[:, place] = values.sum(axis=1) / games
        values -= means[:, place, None]
        squares[:, place] = np.einsum("cg,cg->c", values, values)
    report((batch.made - reported) * games)
    return Block(batch.regrets, means, squares)


def _say_it_will_not_repeat(agent: str) -> None:
    """Unless a program has set up logging, this is one line on standard error."""
    logging.getLogger("slotgame").warning("agent %s: %s", agent, WILL_NOT_REPEAT)


def simulate(
    deal: Deal,
    agents: Sequence[Agent],
    runs: int,
    cores: int | None = None,
    progress: Callable[[float], None] = lambda share: None,
    will_not_repeat: Callable[[str], None] = _say_it_will_not_repeat,
) -> Simulation:
    """Run r is the game of a seed hashed from the deal's seed and r. `cores` changes no figure."""
    agents = _distinct(agents)
    size = _BLOCK_CELLS // deal.machines
    blocks = [range(start, min(start + size, runs)) for start in range(0, runs, size)]

    def job(number: int) -> Work[tuple[Block, bool]]:
        agent, block = divmod(number, len(blocks))
        return partial(_play_block, deal, agents[agent], blocks[block])

    plan = Plan(job, jobs=len(agents) * len(blocks), units=len(agents) * runs * deal.pulls)

    def blocks_of(agent: Agent) -> Iterator[Block]:
        repeats = True
        for block, block_repeats in islice(played, len(blocks)):
            repeats &= block_repeats
            yield block
        if not repeats:
            will_not_repeat(agent.name)

    with closing(finish_in_order(plan, cores, progress)) as played:
        results = tuple(pool(deal, agent, blocks_of(agent)) for agent in agents)
    return Simulation(deal, runs, checkpoints(deal.pulls), results)

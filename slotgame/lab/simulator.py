"""Many games of several agents, all on the same tapes."""

import math
import os
import time
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import accumulate, batched, count, islice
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
_MOST_JOINED = 5  # blocks in a batch
_MEASURED_AT_ONCE = (
    4_000  # games × checkpoints, since a few games take their time in calls to NumPy
)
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


def _play(
    deal: Deal, agent: Agent, blocks: list[range], report: Report
) -> tuple[list[Block], bool]:
    """Play these blocks of runs as one batch, and say whether they would go the same way again."""
    keep_freed_memory()
    seeds = run_seeds(deal.seed, range(blocks[0].start, blocks[-1].stop))
    measure = partial(_measure, deal, len(blocks))
    if agent.reason is not Reason.USERS_CODE:
        return measure(Batch(agent, deal.tape(seeds), deal.pulls), report), True
    assert isinstance(agent, OwnAgent)  # asked only now, since its module is slow to load
    games = OwnGames(deal, agent, seeds, report)
    with generators_restored():
        return games.play(measure, is_first=blocks[0].start == 0), games.repeats


def _totals(batch: Batch, marks: list[int], report: Report) -> Iterator[list[Floats]]:
    """Play on, and yield each game's regret, coins and pulls on a best machine at each mark."""
    games, clock = len(batch.tape.seeds), time.perf_counter
    reported, report_at = 0, clock() + REPORT_SECONDS
    for mark in marks:
        while batch.made < mark:
            batch.advance(mark - batch.made)
            if clock() > report_at:
                report((batch.made - reported) * games)
                reported, report_at = batch.made, clock() + REPORT_SECONDS
        yield [batch.regrets, np.add.reduce(batch.tally.coins), batch.best_pulls]
    report((batch.made - reported) * games)


def _measure(deal: Deal, blocks: int, batch: Batch, report: Report) -> list[Block]:
    """The batch holds so many blocks of one size. Each gets the figures that it would get alone."""
    marks, games = checkpoints(deal.pulls), len(batch.tape.seeds)
    totals = _totals(batch, [0, *marks.tolist()], report)
    before, pulls = next(totals), np.diff(marks, prepend=0)[:, None, None]
    means, squares = np.zeros((2, len(marks), CURVES, blocks))
    step = max(_MEASURED_AT_ONCE // games, 1)
    for start, some in zip(count(0, step), batched(totals, step, strict=False)):
        these, known = slice(start, start + step), np.array([before, *some])
        values, before = known[1:], some[-1]
        values[:, 1:] = (known[1:, 1:] - known[:-1, 1:]) / pulls[these]
        values = values.reshape(len(some), CURVES, blocks, -1)
        means[these] = values.sum(axis=-1) / values.shape[-1]
        values -= means[these, ..., None]
        squares[these] = np.square(values, out=values).sum(axis=-1)
    return list(map(Block, np.split(batch.regrets, blocks), means.T, squares.T, strict=True))


def _batches(runs: int, size: int, shares: int) -> list[list[range]]:
    """Cut the runs into blocks of that size, and join whole ones, into no fewer than `shares`."""
    whole = [range(start, start + size) for start in range(0, runs - size + 1, size)]
    joined = min(max(len(whole) // shares, 1), _MOST_JOINED)
    rest = [[range(len(whole) * size, runs)]] if runs % size else []
    return [*map(list, batched(whole, joined, strict=False)), *rest]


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
    size, shares = _BLOCK_CELLS // deal.machines, (cores or os.process_cpu_count() or 1)
    apart, joined = (_batches(runs, size, n) for n in (runs, math.ceil(shares / len(agents))))
    # A wider batch is quicker, but would change an agent's draws and enlarge its memory.
    batches = {
        agent.name: apart if agent.samples or agent.new_memory else joined for agent in agents
    }
    starts = [0, *accumulate(map(len, batches.values()))]

    def job(number: int) -> Work[tuple[list[Block], bool]]:
        place = bisect(starts, number) - 1
        agent = agents[place]
        return partial(_play, deal, agent, batches[agent.name][number - starts[place]])

    plan = Plan(job, jobs=starts[-1], units=len(agents) * runs * deal.pulls)

    def blocks_of(agent: Agent) -> Iterator[Block]:
        repeats = True
        for blocks, batch_repeats in islice(played, len(batches[agent.name])):
            repeats &= batch_repeats
            yield from blocks
        if not repeats:
            will_not_repeat(agent.name)

    with closing(finish_in_order(plan, cores, progress)) as played:
        results = tuple(pool(deal, agent, blocks_of(agent)) for agent in agents)
    return Simulation(deal, runs, checkpoints(deal.pulls), results)

"""Many games of several agents, all on the same tapes."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
lazy from scipy.special import stdtrit

from slotgame.bandit.agents import Agent
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import Deal
from slotgame.bandit.hashing import run_seeds
from slotgame.bandit.tape import Tape
from slotgame.errors import InputError
from slotgame.lab.process import Report, Work
from slotgame.lab.workers import REPORT_SECONDS, Plan, finish_in_order

MAX_RUNS = 1_000_000
MAX_AGENTS = 16
MAX_CORES = 1_024
DEFAULT_AGENTS: tuple[str, ...] = ("greedy", "ucb1", "ucb", "kl-ucb", "thompson", "gittins")
_BLOCK_CELLS = 20_000  # machines × games: a few arrays of this size stay in the cache
_CURVES = 3
_DEFAULT_WORK = 2e7  # in scores of one machine, for each agent
_MOST_DEFAULT_RUNS = 10_000


class Difference(NamedTuple):
    """This is a mean difference in regret, run by run, with its 95% interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Result:
    """These are one agent's figures. A standard error or an interval from one run is NaN."""

    agent: str
    regrets: Floats  # of each run
    curve: Floats  # mean regret at each of the simulation's checkpoints
    curve_se: Floats
    payout_curve: Floats  # the mean payout of the pulls since the checkpoint before
    payout_curve_se: Floats
    best_curve: Floats  # the share of those pulls that were on a best machine
    best_curve_se: Floats
    coins: float
    best_share: float  # of pulls, on a best machine
    worst_seed: int
    samples: bool  # if so, a run that is opened by its seed has the same tape but other pulls

    @property
    def regret(self) -> float:
        return float(self.curve[-1])

    @property
    def regret_se(self) -> float:
        return float(self.curve_se[-1])

    def minus(self, other: Result) -> Difference:
        """Compare this agent's regret with another's on the same runs."""
        paired = self.regrets - other.regrets
        runs, mean = len(paired), float(paired.mean())
        reach = math.nan
        if runs > 1:
            reach = float(stdtrit(runs - 1.0, 0.975) * paired.std(ddof=1) / math.sqrt(runs))
        return Difference(mean, mean - reach, mean + reach)


@dataclass(frozen=True)
class Simulation:
    deal: Deal
    runs: int
    checkpoints: Ints  # the numbers of pulls at which the curves are measured
    results: tuple[Result, ...]  # in the order that the agents were given

    @property
    def best(self) -> Result:
        return min(self.results, key=lambda result: result.regret)


def checkpoints(pulls: int) -> Ints:
    """Choose pull counts up to `pulls`, enough for a smooth curve on a linear or a log axis.

    They begin with every pull, then spread out by a tenth at a time, up to a fiftieth of the game.
    """
    marks = [1]
    while marks[-1] < pulls:
        gap = max(min(marks[-1] // 10, pulls // 50), 1)
        marks.append(marks[-1] + gap if marks[-1] + 2 * gap <= pulls else pulls)
    return np.array(marks)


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


def _keep_freed_memory() -> None:
    """Stop glibc from returning each pull's scratch arrays to the system, only to ask again.

    That can triple a simulation's time. It keeps twice the largest block that it has seen freed.
    """
    np.empty(8 << 20, np.uint8)


class _Block(NamedTuple):
    """This is one agent's play of some of the runs. The curves are regret, payout and best."""

    regrets: Floats  # of each run
    means: Floats  # (curves, checkpoints)
    squares: Floats  # the summed squares of the runs' deviations from those means


def _play_block(deal: Deal, agent: Agent, runs: range, report: Report) -> _Block:
    _keep_freed_memory()
    tape = Tape(deal.hall, deal.machines, run_seeds(deal.seed, runs), deal.means)
    batch, is_best = Batch(agent, tape, deal.pulls), (tape.gaps == 0).astype(np.float64)

    def coins_and_best_pulls() -> Floats:
        tally = batch.tally
        return np.array([tally.coins.sum(axis=0), np.einsum("mg,mg->g", is_best, tally.pulls)])

    marks = checkpoints(deal.pulls).tolist()
    means, squares = np.zeros((2, _CURVES, len(marks)))
    before, reported, report_at = coins_and_best_pulls(), 0, time.perf_counter() + REPORT_SECONDS
    for place, mark in enumerate(marks):
        pulls = mark - batch.made
        for _ in range(pulls):
            batch.step()
            if time.perf_counter() > report_at:
                report((batch.made - reported) * len(runs))
                reported, report_at = batch.made, time.perf_counter() + REPORT_SECONDS
        after = coins_and_best_pulls()
        values, before = np.vstack([batch.regrets, (after - before) / pulls]), after
        means[:, place] = values.mean(axis=1)
        values -= means[:, place, None]
        squares[:, place] = np.einsum("cg,cg->c", values, values)
    report((batch.made - reported) * len(runs))
    return _Block(batch.regrets, means, squares)


def _pool(deal: Deal, agent: Agent, blocks: Iterable[_Block]) -> Result:
    """Pool by differences of means, which loses no digits (Chan, Golub and LeVeque 1979)."""
    marks = checkpoints(deal.pulls)
    means, squares = np.zeros((2, _CURVES, len(marks)))
    parts, runs = [], 0
    for block in blocks:
        added = len(block.regrets)
        squares += block.squares + (block.means - means) ** 2 * added * runs / (runs + added)
        runs += added
        means += (block.means - means) * (added / runs)
        parts.append(block.regrets)
    errors = np.sqrt(squares / ((runs - 1) * runs)) if runs > 1 else np.full_like(squares, np.nan)
    regrets, pulls_between = np.concatenate(parts), np.diff(marks, prepend=0)
    worst = int(regrets.argmax())
    regret, payout, best = means
    return Result(
        agent=agent.name,
        regrets=regrets,
        curve=regret,
        curve_se=errors[0],
        payout_curve=payout,
        payout_curve_se=errors[1],
        best_curve=best,
        best_curve_se=errors[2],
        coins=float(payout @ pulls_between),
        best_share=float(best @ pulls_between / deal.pulls),
        worst_seed=int(run_seeds(deal.seed, range(worst, worst + 1))[0]),
        samples=agent.samples,
    )


def simulate(
    deal: Deal,
    agents: Sequence[Agent],
    runs: int,
    cores: int | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Simulation:
    """Run r is the game of a seed hashed from the deal's seed and r. `cores` changes no figure."""
    agents = _distinct(agents)
    size = _BLOCK_CELLS // deal.machines
    blocks = [range(start, min(start + size, runs)) for start in range(0, runs, size)]

    def job(number: int) -> Work[_Block]:
        agent, block = divmod(number, len(blocks))
        return partial(_play_block, deal, agents[agent], blocks[block])

    plan = Plan(job, jobs=len(agents) * len(blocks), units=len(agents) * runs * deal.pulls)
    with closing(finish_in_order(plan, cores, progress)) as played:
        results = tuple(_pool(deal, agent, islice(played, len(blocks))) for agent in agents)
    return Simulation(deal, runs, checkpoints(deal.pulls), results)

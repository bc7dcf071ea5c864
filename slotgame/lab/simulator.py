"""Many games of several agents, all on the same tapes."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from slotgame.bandit.agents import Agent
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import Deal
from slotgame.bandit.hashing import run_seeds
from slotgame.bandit.tape import Tape
from slotgame.errors import InputError
from slotgame.lab.workers import finish_in_order

MAX_RUNS = 1_000_000
MAX_AGENTS = 16
DEFAULT_AGENTS: tuple[str, ...] = ("greedy", "ucb1", "ucb", "kl-ucb", "thompson", "gittins")
_BLOCK_CELLS = 20_000  # machines × games: a few arrays of this size stay in the cache


class Difference(NamedTuple):
    """A mean difference in regret, run by run, with its 95% interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Result:
    """One agent's figures. A standard error or an interval from a single run is NaN."""

    agent: str
    regrets: Floats  # of each run
    curve: Floats  # mean regret at each of the simulation's checkpoints
    curve_se: Floats
    coins: float
    best_share: float  # of pulls, on a best machine
    worst_seed: int

    @property
    def regret(self) -> float:
        return float(self.curve[-1])

    @property
    def regret_se(self) -> float:
        return float(self.curve_se[-1])

    def minus(self, other: Result) -> Difference:
        from scipy.special import stdtrit  # slow to import, and only this needs it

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


def checkpoints(pulls: int, each: int = 50) -> Ints:
    """Pull counts from 1 to `pulls`, enough for a smooth curve on a linear or a log axis."""
    spaced = np.concatenate([np.geomspace(1, pulls, each), np.linspace(1, pulls, each)])
    return np.unique(spaced.round().astype(np.intp))


def default_runs(deal: Deal) -> int:
    """A round number of runs, up to 10,000, that the default agents play in a few seconds."""
    hall = deal.hall
    scored = deal.pulls * (deal.machines + 2) * len(hall.parts) ** 0.5
    paid = (deal.pulls + hall.head_start * deal.machines) * hall.pull_draws**2
    runs = int(min(max(2e7 / (scored + paid), 1), 10_000))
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


class _Block:
    """One agent's play of a fixed block of runs."""

    def __init__(self, deal: Deal, agent: Agent, runs: range, marks: Ints) -> None:
        self._deal, self._agent, self._marks = deal, agent, marks.tolist()
        self.runs, self.finished, self.worked = runs, False, 0
        self.moments: list[tuple[float, float]] = []  # mean regret, and squared deviations

    @cached_property
    def _batch(self) -> Batch:
        """Dealt on first use, so that the dealing is shared among the cores too."""
        deal = self._deal
        tape = Tape(deal.hall, deal.machines, run_seeds(deal.seed, self.runs), deal.means)
        batch = Batch(self._agent, tape, deal.pulls)
        self._opening_coins = batch.tally.coins.sum()
        return batch

    def work(self, seconds: float) -> Self:
        _keep_freed_memory()
        batch, deadline = self._batch, time.perf_counter() + seconds
        before = batch.made
        while not self.finished and (batch.made == before or time.perf_counter() < deadline):
            batch.step()
            if batch.made == self._marks[len(self.moments)]:
                self.regrets = batch.regrets
                mean = float(self.regrets.mean())
                self.moments.append((mean, float(((self.regrets - mean) ** 2).sum())))
                if len(self.moments) == len(self._marks):
                    self.finished = True
                    self.best_pulls = float(batch.own_pulls[batch.tape.gaps == 0].sum())
                    self.coins = float(batch.tally.coins.sum() - self._opening_coins)
        self.worked = (batch.made - before) * len(self.runs)
        return self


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
    marks = checkpoints(deal.pulls)
    jobs = (_Block(deal, agent, block, marks) for agent in agents for block in blocks)
    work = len(agents) * runs * deal.pulls
    finished = finish_in_order(jobs, len(agents) * len(blocks), work, cores, progress)

    results: list[Result] = []
    for block in finished:
        done, added = block.runs.stop, len(block.runs)
        if added == done:
            regrets, coins, best_pulls = np.empty(runs), 0.0, 0.0
            curve, squares = np.zeros((2, len(marks)))
        regrets[block.runs.start : done] = block.regrets
        coins += block.coins
        best_pulls += block.best_pulls
        # Pooled by differences of means, which loses no digits (Chan, Golub and LeVeque 1979).
        means, block_squares = np.array(block.moments).T
        squares += block_squares + (means - curve) ** 2 * added * (done - added) / done
        curve += (means - curve) * (added / done)
        if done == runs:
            worst = int(regrets.argmax())
            results.append(
                Result(
                    agents[len(results)].name,
                    regrets,
                    curve,
                    np.sqrt(squares / ((runs - 1) * runs or math.nan)),
                    coins / runs,
                    best_pulls / (runs * deal.pulls),
                    int(run_seeds(deal.seed, range(worst, worst + 1))[0]),
                )
            )
    return Simulation(deal, runs, marks, tuple(results))

"""What a simulation found: each agent's figures, pooled from blocks of its games."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
lazy from scipy.special import stdtrit

from slotgame.bandit.agents import Agent
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.deal import Deal
from slotgame.bandit.hashing import run_seeds

CURVES = 3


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


class Block(NamedTuple):
    """This is one agent's play of some of the runs. The curves are regret, payout and best."""

    regrets: Floats  # of each run
    means: Floats  # (curves, checkpoints)
    squares: Floats  # the summed squares of the runs' deviations from those means


def pool(deal: Deal, agent: Agent, blocks: Iterable[Block]) -> Result:
    """Pool by differences of means, which loses no digits (Chan, Golub and LeVeque 1979)."""
    marks = checkpoints(deal.pulls)
    means, squares = np.zeros((2, CURVES, len(marks)))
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

"""What a simulation found: each agent's figures, pooled from blocks of its games."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
lazy from scipy.special import stdtrit

from slotgame.bandit.agents import Agent
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.deal import Deal
from slotgame.bandit.hashing import run_seeds
from slotgame.errors import InputError

CURVES = 3


class Difference(NamedTuple):
    """A mean difference in regret, run by run, with its 95% interval."""

    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Result:
    """One agent's figures. A standard error or an interval from one run is NaN."""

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
    deal: Deal  # whose seed gives the runs' seeds

    @property
    def regret(self) -> float:
        return float(self.curve[-1])

    @property
    def regret_se(self) -> float:
        return float(self.curve_se[-1])

    def minus(self, other: Result) -> Difference:
        """Compare this agent's regret with another's on the same runs."""
        if self.deal != other.deal or len(self.regrets) != len(other.regrets):
            raise InputError(
                f"{self.agent} and {other.agent} did not play the same games: simulate them "
                "together, or with the same options, seed and runs"
            )
        paired = self.regrets - other.regrets
        runs, mean = len(paired), float(paired.mean())
        reach = math.nan
        if runs > 1:
            reach = float(stdtrit(runs - 1.0, 0.975) * paired.std(ddof=1) / math.sqrt(runs))
        return Difference(mean, mean - reach, mean + reach)

    def __repr__(self) -> str:
        return (
            f"<Result of {self.agent}: regret {self.regret:.6g} ± {self.regret_se:.2g}, "
            f"runs {len(self.regrets):,}>"
        )


@dataclass(frozen=True)
class Simulation(Mapping[str, Result]):
    """Each agent's `Result`, by the agent's name."""

    deal: Deal
    runs: int
    checkpoints: Ints  # the numbers of pulls at which the curves are measured
    results: tuple[Result, ...]  # in the order that the agents were given
    as_text: Callable[[Simulation], str] = field(default=object.__repr__, compare=False)

    def __repr__(self) -> str:
        return self.as_text(self)

    def __getitem__(self, agent: str) -> Result:
        for result in self.results:
            if result.agent == agent:
                return result
        raise KeyError(f"{agent!r} did not play: choose from {', '.join(self)}")

    def __iter__(self) -> Iterator[str]:
        return (result.agent for result in self.results)

    def __len__(self) -> int:
        return len(self.results)

    @property
    def best(self) -> Result:
        return min(self.results, key=lambda result: result.regret)

    def by_agent(self) -> list[dict[str, Any]]:
        """List a record for each agent, as `pandas.DataFrame` takes them."""
        best = self.best
        return [_figures(result, best) for result in self.results]

    def by_game(self) -> list[dict[str, Any]]:
        """List a record for each agent's play of each game. Its seed deals that game again."""
        seeds = run_seeds(self.deal.seed, range(self.runs)).tolist()
        return [
            {"agent": result.agent, "game": game, "seed": seeds[game], "regret": regret}
            for result in self.results
            for game, regret in enumerate(result.regrets.tolist())
        ]


def _figures(result: Result, best: Result) -> dict[str, Any]:
    median, p95 = np.percentile(result.regrets, [50, 95]).tolist()
    behind = result.minus(best)
    return {
        "agent": result.agent,
        "regret": result.regret,
        "regret_se": result.regret_se,
        "regret_median": median,
        "regret_p95": p95,
        "coins": result.coins,
        "best_share": result.best_share,
        "behind_best": behind.mean,
        "behind_low": behind.low,
        "behind_high": behind.high,
        "worst_seed": result.worst_seed,
    }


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
    """One agent's play of some of the runs. The curves are regret, payout and best."""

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
        deal=deal,
    )

"""The advisor's figures for one game."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from slotgame.bandit.agents import Situation, advisor_agent, payout_variance, ucb
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls import Hall
from slotgame.bandit.prices import price
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Ties

HALF_CHI2_95 = 1.920729410347062
_NEVER_DEALT = math.log(1_000)  # records are so much likelier with the prior moved to them
_WELL_PLAYED = 100  # pulls, beyond which a small difference between two means is worth showing
_NARROW = 1.5  # an interval under so many units of the last decimal would look like a point
_MOST_EXTRA_DECIMALS = 2


def decimals_for_two_digits(number: float) -> int:
    """Return the decimals that show two significant digits of a positive number."""
    return 1 - math.floor(math.log10(number))


def decimals_to_differ(numbers: list[float], least: int) -> int:
    """Return `least`, or a few more decimals if unequal numbers would otherwise look alike."""
    unequal = {round(number, least + _MOST_EXTRA_DECIMALS) for number in numbers}
    for decimals in range(least, least + _MOST_EXTRA_DECIMALS):
        if len({round(number, decimals) for number in unequal}) == len(unequal):
            return decimals
    return least + _MOST_EXTRA_DECIMALS


@dataclass(frozen=True)
class Advice:
    """Each array has an entry a machine. What an unplayed machine lacks is NaN."""

    hall: Hall
    tally: Tally
    variance: float | None  # the constant V, if one is set
    left: int  # pulls to go, this one included; 0 if there are none, or nobody has said
    total: int
    pulls: Floats
    weight: Floats  # n_i: the pulls, or what they are still worth where machines change
    mean: Floats
    v: Floats
    ucb: Floats
    low: Floats
    high: Floats
    kl_bound: Floats
    p_best: Floats
    expected: Floats  # the posterior mean
    chances: Floats | None  # (machines, settings), where the hall has a data counter
    leader: int | None
    pick: int
    teaches: Floats | None = None  # this and the cost come with advice on records and `left`
    cost: Floats | None = None
    approximate: bool = False  # whether those prices are
    error: float = 0  # how far a difference of two costs may be from the truth
    idle: Ints | None = None  # pulls since each was last tried, where machines change

    @property
    def setting_chances(self) -> Floats:
        """Return `chances`, in a hall that is known to have a data counter."""
        assert self.chances is not None
        return self.chances

    @cached_property
    def decimals(self) -> int:
        """Return the decimals that it takes to tell these machines' means apart."""
        decimals, played = self.hall.display.mean_decimals, self.pulls > 0
        if not played.any():
            return decimals
        low, high = self.low[played], self.high[played]
        decimals = max(decimals, decimals_for_two_digits(float(max(high.max(), -low.min()))))
        narrowest = float((high - low).min())
        if narrowest < _NARROW * 10**-decimals:
            decimals = decimals_for_two_digits(narrowest)
        return decimals_to_differ(self.mean[self.pulls > _WELL_PLAYED].tolist(), decimals)

    def in_doubt(self, machine: int) -> bool:
        """Apply the 1/n rule: keep trying a trailing machine while its KL bound exceeds 1/n."""
        trailing = machine != self.leader and self.pulls[machine] > 0
        return bool(trailing and self.kl_bound[machine] * self.total > 1)


def _kl_bound(hall: Hall, mean: Floats, pulls: Floats, leader: tuple[Ints, Ints]) -> Floats:
    """Return how easily bad luck alone could explain that each machine trails the leader."""
    pooled = (pulls * mean + pulls[leader] * mean[leader]) / (pulls + pulls[leader])
    surprise = pulls * hall.kl(mean, pooled) + pulls[leader] * hall.kl(mean[leader], pooled)
    bounds: Floats = np.where(mean < mean[leader], np.exp(-np.maximum(surprise, 0)), 1.0)
    return bounds


def _interval(hall: Hall, mean: Floats, pulls: Floats) -> tuple[Floats, Floats]:
    """Return the 95% KL interval, with each end found from a count half a coin further out."""
    budget, half_coin = HALF_CHI2_95 / pulls, hall.half_coin / pulls
    fewer, more = np.clip([mean - half_coin, mean + half_coin], *hall.display.payout_limits)
    return hall.lowest_mean(fewer, budget), hall.highest_mean(more, budget)


def figures(now: Situation, ranks: Ints, variance: float | None) -> dict[str, Any]:
    """Work out fields of an `Advice` for a batch of situations, which lie along the last axis."""
    hall, played = now.hall, now.tally.pulls > 0
    evidence, games = hall.evidence(now.tally), np.arange(played.shape[1])
    mean, weight = np.where(played, evidence.mean, np.nan), evidence.pulls
    leader = np.lexsort((ranks, weight, evidence.mean, played), axis=0)[-1]
    with np.errstate(divide="ignore", invalid="ignore"):  # the unplayed, whose figures are dropped
        low, high = _interval(hall, mean, weight)
        return {
            "pulls": now.tally.pulls,
            "weight": weight,
            "mean": mean,
            "v": np.where(played, payout_variance(hall, evidence, variance), np.nan),
            "ucb": np.where(played, ucb(now, variance), np.nan),
            "low": low,
            "high": high,
            "kl_bound": _kl_bound(hall, mean, weight, (leader, games)),
            "p_best": hall.p_best(now.tally),
            "expected": hall.belief(now.tally).mean,
            "leader": leader,
            "pick": Ties(ranks).pick(advisor_agent(hall, variance).scores(now)) // len(games),
        }


def advise(now: Situation, ranks: Ints, variance: float | None = None) -> Advice:
    """Advise on a one-game situation. Ties go to the machine with the highest of `ranks`."""
    hall, tally = now.hall, now.tally
    found = {name: each.T[0] for name, each in figures(now, ranks, variance).items()}
    found["pick"] = int(found["pick"])
    found["leader"] = int(found["leader"]) if tally.pulls.any() else None
    chances = hall.setting_chances(tally)
    return Advice(
        hall=hall,
        tally=tally,
        variance=variance,
        left=int(now.left),
        total=int(tally.total),
        chances=None if chances is None else chances[:, :, 0].T,
        **found,
    )


def _surprise(hall: Hall, tally: Tally) -> float:
    """Return how strongly the records and the prior tell against each other, as a log ratio."""
    pooled, _, weight = hall.belief(tally)
    of_records = tally.pulls * hall.kl(tally.mean, pooled)
    of_prior = (weight - tally.pulls) * hall.kl(np.array(hall.centre), pooled)
    return float((of_records + of_prior).sum())


def _hall_for(hall: Hall, tally: Tally) -> Hall:
    """Keep the hall's own prior, unless it would all but never deal such records."""
    means = tally.mean[tally.pulls > 0]
    moved = hall.centred(means.tolist()) if len(means) else hall
    if moved is not hall and _surprise(hall, tally) - _surprise(moved, tally) > _NEVER_DEALT:
        return moved
    return hall


def advise_on_records(
    hall: Hall, table: Floats, variance: float | None = None, left: int | None = None
) -> Advice:
    """Advise outside a game, with ties to the lowest number. `left` adds prices to the advice."""
    ranks, tally = np.arange(table.shape[1])[::-1, None], Tally.of_one_game(table)
    hall = _hall_for(hall, tally)
    advice = advise(Situation(hall, tally, 1, 1), ranks, variance)
    if left is None:
        return replace(advice, left=0)
    prices = price(hall, tally, left)
    return replace(
        advice,
        left=left,
        teaches=prices.teaches[:, 0],
        cost=prices.cost[:, 0],
        approximate=prices.approximate,
        error=float(prices.error[0]),
    )

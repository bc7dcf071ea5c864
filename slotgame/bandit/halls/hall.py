"""The statistics that every hall provides. Only the prices ask which hall they have."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.halls.display import Display
from slotgame.bandit.tally import Tally
from slotgame.bandit.true_means import Walk


class Belief(NamedTuple):
    """The posterior of each machine's true mean."""

    mean: Floats
    sd: Floats
    weight: Floats  # how many pulls' worth of evidence it holds, the prior included


class Hall(ABC):
    """The public rules of one kind of machine."""

    name: str
    display: Display
    machines = 5
    pulls = 100

    parts: tuple[str, ...] = ("coins",)  # what an outcome counts; coins come first
    setting_draws = 1  # uniforms that dealing a machine takes
    pull_draws = 1  # uniforms that a pull takes
    head_start = 0  # pulls of each machine by earlier customers
    mean_limits: tuple[int, int] | None  # what `--means` may fix; None if it may not
    spread: float  # the SD of the true means that the hall deals
    centre: float | None = None  # the prior's mean, in a hall whose prior can be moved
    moved_from: Hall | None = None  # the hall itself, if this is a copy with its prior moved
    half_coin = 0.0  # half the step between payouts, if they are few. It widens the 95% interval

    advised_by = "ucb"  # the agent whose pick the advisor gives, and the default rival
    variance_unit = 1.0  # what a constant V is a multiple of
    exact_pulls = 0  # the longest game that `predictive` serves
    index_grid: Floats  # the sure payouts that exact Gittins indices are found among: under 256

    walk: Walk | None = None  # how its true means move, by a rule that is public
    filter_rows = 0  # of a tally's sums, in which such a hall keeps its posteriors

    @property
    def has_prices(self) -> bool:
        """Whittle's integral does not hold when idle machines move."""
        return self.walk is None

    @abstractmethod
    def deal(self, uniforms: Floats) -> Floats:
        """Return true means, from (setting_draws, machines, games) uniforms."""

    @abstractmethod
    def pay(self, means: Floats, uniforms: Floats) -> Floats:
        """Return (parts, pulls) outcomes, from true means and (pull_draws, pulls) uniforms."""

    @abstractmethod
    def kl(self, seen: Floats, true: Floats) -> Floats:
        """Return how strongly each pull that averages `seen` tells against a mean of `true`."""

    @abstractmethod
    def highest_mean(self, seen: Floats, budget: Floats, rough: bool = False) -> Floats:
        """Return the highest x with kl(seen, x) <= budget. A rough one is quick, for ranking."""

    @abstractmethod
    def lowest_mean(self, seen: Floats, budget: Floats) -> Floats:
        """Return the lowest x with kl(seen, x) <= budget."""

    @abstractmethod
    def variance(self, tally: Tally) -> Floats:
        """Return V_i, an overestimate of the variance of a payout."""

    @abstractmethod
    def belief(self, tally: Tally) -> Belief:
        """Return the posterior of each true mean."""

    @abstractmethod
    def draw(self, tally: Tally, rng: np.random.Generator) -> Floats:
        """Draw from each posterior in one call of `rng`, on any scale that keeps their order."""

    @abstractmethod
    def p_best(self, tally: Tally) -> Floats:
        """Return the chance that each machine has the highest true mean of its game."""

    def update_filter(self, sums: Floats, cells: Ints | int, coins: Floats) -> None:  # noqa: B027
        """Bring the `filter_rows` of a tally's sums up to date, after a pull in every game."""

    def evidence(self, tally: Tally) -> Tally:
        """Return the m_i and n_i that the advisor goes by: the tally's, unless they fade."""
        return tally

    def setting_chances(self, tally: Tally) -> Floats | None:
        """Return (settings, machines, games) chances, in a hall with a data counter."""
        return None

    def curves(self, tally: Tally, means: Floats) -> Floats:
        """In any other hall, return one game's posteriors: (machines, means), with peaks of 1."""
        raise NotImplementedError(f"{self.name} needs either curves or setting_chances")

    def predictive(self, pulls: int) -> Floats:
        """Return, at [c, d], the chance that c coins from `pulls` pulls become d with one more.

        A row may sum to less than 1, where d runs off the table.
        """
        raise NotImplementedError(f"{self.name} has no exact index, so exact_pulls must be 0")

    def as_paid(self, coins: float) -> float:
        """Round a sum to the hall's least coin, so that equal sums are equal."""
        decimals = self.display.coin_decimals
        return round(float(coins), decimals) + 0.0 if decimals else round(coins)  # never -0.0

    def centred(self, means: Sequence[float]) -> Hall:
        """Return this hall with its prior moved to these means, which it did not deal."""
        hall = self.moved_from or self
        centre = hall.centre_of(means)
        return hall if hall.centre in (None, centre) else _moved(hall, centre)

    def centre_of(self, means: Sequence[float]) -> float:
        return math.fsum(means) / len(means)

    def move_prior(self, centre: float) -> None:
        """Set all that depends on the prior, in the copy that `centred` makes."""
        self.centre = centre

    def __reduce__(self) -> str | tuple[Any, ...]:
        """There is one instance for each hall and prior, so that caches can key on it."""
        return (_moved, (self.moved_from, self.centre)) if self.moved_from else self.name.upper()


@cache
def _moved(hall: Hall, centre: float) -> Hall:
    moved = type(hall)()
    moved.moved_from = hall
    moved.move_prior(centre)
    return moved

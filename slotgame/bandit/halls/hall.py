"""What every hall provides. Nothing outside a hall's own module asks which hall it has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls.display import Display
from slotgame.bandit.tally import Tally

MAX_RECORD_PULLS = 10**9


class Belief(NamedTuple):
    """The posterior of each machine's true mean."""

    mean: Floats
    sd: Floats
    weight: Floats  # how many pulls' worth of evidence it holds, the prior included


class Record(NamedTuple):
    """One machine's history, as typed after `slotgame advise`."""

    column: tuple[float, ...]  # the pulls, then the sums, as a tally holds them
    fields: dict[str, int | None]  # what was typed, by name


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
    mostly_luck = False  # if so, games are judged on choices and not on coins

    advised_by = "ucb"  # the agent whose pick the advisor gives, and the default rival
    variance_unit = 1.0  # what a constant V is a multiple of
    exact_pulls = 0  # the longest game that `predictive` serves
    index_grid: Floats  # the sure payouts that exact Gittins indices are found among: under 256

    @abstractmethod
    def deal(self, uniforms: Floats) -> Floats:
        """True means, from (setting_draws, machines, games) uniforms."""

    @abstractmethod
    def pay(self, settings: Floats, uniforms: Floats) -> Floats:
        """(parts, pulls) outcomes, from each pull's true mean and (pull_draws, pulls) uniforms."""

    @abstractmethod
    def kl(self, seen: Floats, true: Floats) -> Floats:
        """The divergence, a pull, of a machine with mean `true` from the mean `seen`."""

    @abstractmethod
    def highest_mean(self, seen: Floats, budget: Floats, rough: bool = False) -> Floats:
        """The highest x with kl(seen, x) <= budget. A rough one is quicker, and fit for ranking."""

    @abstractmethod
    def lowest_mean(self, seen: Floats, budget: Floats) -> Floats:
        """The lowest x with kl(seen, x) <= budget."""

    @abstractmethod
    def variance(self, tally: Tally) -> Floats:
        """V_i, an overestimate of the variance of a payout."""

    @abstractmethod
    def belief(self, tally: Tally) -> Belief: ...

    @abstractmethod
    def draw(self, tally: Tally, rng: np.random.Generator) -> Floats:
        """A draw from each posterior, on any scale that orders machines as their means do."""

    @abstractmethod
    def p_best(self, tally: Tally) -> Floats:
        """The chance that each machine of a one-game tally has the highest true mean."""

    @abstractmethod
    def read_record(self, text: str) -> Record: ...

    def setting_chances(self, tally: Tally) -> Floats | None:
        """(settings, machines, games), in a hall that has a short list of known settings."""
        return None

    def curves(self, tally: Tally, means: Floats) -> Floats:
        """In any other hall, a one-game tally's posteriors: (machines, means), each with peak 1."""
        raise NotImplementedError(f"{self.name} needs either curves or setting_chances")

    def setting_label(self, mean: float) -> str:
        return f"{mean:.2f}"

    def counter(self, sums: Floats) -> list[tuple[str, int]]:
        """What a machine's data counter shows, from its summed outcomes."""
        return []

    def predictive(self, pulls: int) -> Floats:
        """[c, d]: the chance that a machine with c coins from `pulls` pulls has d after one more.

        A row may sum to less than 1, where d runs off the table.
        """
        raise NotImplementedError(f"{self.name} has no exact index, so exact_pulls must be 0")

    def __reduce__(self) -> str:
        return self.name.upper()  # the one instance in its module, so that caches can key on it

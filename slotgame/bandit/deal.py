"""A deal: all that must be fixed for two people to play the same game."""

from __future__ import annotations

import random
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from slotgame.bandit.halls import DEFAULT_HALL, Hall, find_hall
from slotgame.bandit.hashing import MAX_SEED
from slotgame.bandit.tape import Tape
from slotgame.bandit.typed import read_name, read_number, read_whole, tidy
from slotgame.errors import InputError

RANDOM_SEEDS = 8_000_000  # few enough for a challenge code of twelve characters

PRESETS: dict[str, tuple[float, ...]] = {
    "garivier-1": (0.9, 0.8),
    "garivier-2": (0.1, *[0.05] * 3, *[0.02] * 3, *[0.01] * 3),
    "auer-1": (0.9, 0.6),
    "auer-2": (0.9, 0.8),
    "auer-3": (0.55, 0.45),
    "auer-11": (0.9, *[0.6] * 9),
    "auer-12": (0.9, *[0.8] * 3, *[0.7] * 3, *[0.6] * 3),
    "auer-13": (0.9, *[0.8] * 9),
    "auer-14": (0.55, *[0.45] * 9),
}


class Limits(NamedTuple):
    machines: int
    pulls: int


PLAY = Limits(20, 10_000)
WATCH = Limits(20, 1_000_000)
SIMULATE = Limits(1_000, 10_000_000)


def random_seed() -> int:
    return random.SystemRandom().randrange(RANDOM_SEEDS)


@dataclass(frozen=True)
class Deal:
    hall: Hall
    machines: int
    pulls: int
    seed: int
    means: tuple[float, ...] | None = None  # fixed settings, in place of dealt ones

    def tape(self) -> Tape:
        return Tape(self.hall, self.machines, self.seed, self.means)

    def again(self) -> Deal:
        """A new game of the same kind. Fixed means change places, or the best would be known."""
        means = self.means and tuple(random.SystemRandom().sample(self.means, self.machines))
        return replace(self, seed=random_seed(), means=means)

    def __str__(self) -> str:
        word = self.hall.pull_word + "s" * (self.pulls != 1)
        return f"{self.hall.name}, {self.machines:,} machines, {self.pulls:,} {word}"


def _read_means(means: str | Iterable[float], hall: Hall, limits: Limits) -> tuple[float, ...]:
    if hall.mean_limits is None:
        raise InputError(f"means cannot be fixed in {hall.name}, which has its own settings")
    hint = ""
    if isinstance(means, str):
        text = tidy(means).strip("[](), ")
        if re.fullmatch(r"\d+,\d+([;\s]+\d+,\d+)+|0,\d+(,0,\d+)+", text) and re.search(
            "[2-9]", text
        ):
            hint = " (write decimals with a point, as in 0.9,0.8)"
        typed: list[str] | list[float] = re.split(r"\s*[,;]\s*|\s+", text)
    else:
        typed = list(means) if isinstance(means, Iterable) else [means]
    if not 2 <= len(typed) <= limits.machines:
        raise InputError(f"give from 2 to {limits.machines:,} means, not {len(typed):,}")
    try:
        return tuple(
            read_number(mean, f"a mean in {hall.name}", *hall.mean_limits) for mean in typed
        )
    except InputError as error:
        raise InputError(f"{error}{hint}") from None


def read_deal(
    limits: Limits,
    hall: str | None = None,
    machines: str | int | None = None,
    pulls: str | int | None = None,
    seed: str | int | None = None,
    means: str | Iterable[float] | None = None,
    preset: str | None = None,
) -> Deal:
    """Check what a user asked for, and fill in the rest."""
    rules = DEFAULT_HALL if hall is None else find_hall(hall)
    if preset is not None:
        if means is not None:
            raise InputError(f"the preset {preset!r} has its own means: give one or the other")
        if rules is not DEFAULT_HALL:
            raise InputError(f"the preset {preset!r} is for {DEFAULT_HALL.name}, not {rules.name}")
        means = PRESETS[read_name(preset, PRESETS, "preset")]
    fixed = None if means is None else _read_means(means, rules, limits)
    count = len(fixed) if fixed else rules.machines
    if machines is not None:
        count = read_whole(machines, "machines", 2, limits.machines)
    if fixed and count != len(fixed):
        raise InputError(f"{count} machines need {count} means, not {len(fixed)}")
    return Deal(
        rules,
        count,
        rules.pulls if pulls is None else read_whole(pulls, "pulls", 1, limits.pulls),
        random_seed() if seed is None else read_whole(seed, "the seed", 0, MAX_SEED),
        fixed,
    )

"""Reads a hall and a deal as people type them."""

import re
from collections.abc import Iterable

from slotgame.bandit.deal import PRESETS, Deal, Limits, random_seed
from slotgame.bandit.halls import DEFAULT_HALL, HALLS, Hall
from slotgame.bandit.hashing import MAX_SEED
from slotgame.errors import InputError
from slotgame.text.parsing import read_name, read_number, read_whole, tidy


def find_hall(name: str) -> Hall:
    return HALLS[read_name(name, HALLS, "hall")]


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

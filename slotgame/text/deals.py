"""Reads a hall and a deal as people type them."""

import re
from collections.abc import Iterable
from statistics import fmean

from slotgame.bandit.deal import PRESETS, Deal, Limits, random_seed
from slotgame.bandit.halls import DEFAULT_HALL, HALLS, Hall
from slotgame.bandit.hashing import MAX_SEED
from slotgame.errors import InputError
from slotgame.text.parsing import read_name, read_number, read_whole, tidy


def find_hall(name: str) -> Hall:
    return HALLS[read_name(name, HALLS, "hall")]


def _split_means(typed: str) -> list[str]:
    """Split a list of means, in which a comma may part two means or mark the decimals of one."""
    text = tidy(typed).strip("[](),;、 ")
    pieces = re.split(r"\s*[;、]\s*|\s*,\s+|\s+,?", text)
    if "." in text or len(pieces) == 1:
        means = [*piece.split(",") for piece in pieces]
        # These look like decimal commas: 1,05 (padded), 0,9,0,8 (paired) and 1,5 0.8 (mixed).
        padded = any(re.match(r"0\d", mean) for mean in means)
        paired = re.fullmatch(r"-?0,\d+(,-?0,\d+)+", text) and not set(means) <= {"0", "1"}
        mixed = len(pieces) > 1 and any(re.fullmatch(r"-?\d+,\d+", piece) for piece in pieces)
        is_clear = len(means) == len(pieces) or not (padded or paired or mixed)
    else:
        means = pieces
        with_comma = [mean for mean in means if "," in mean]
        is_clear = not re.search(r",\s", text) or len(with_comma) in (0, len(means))
    if not is_clear:
        raise InputError(
            f"the commas in {typed!r} could part the means or mark their decimals: "
            "write decimals with a point, as in 0.9,0.8"
        )
    return means


def _read_means(means: str | Iterable[float], hall: Hall, limits: Limits) -> tuple[float, ...]:
    if hall.mean_limits is None:
        raise InputError(f"means cannot be fixed in {hall.name}, which has its own settings")
    typed: list[str] | list[float]
    if isinstance(means, str):
        typed = _split_means(means)
    else:
        typed = list(means) if isinstance(means, Iterable) else [means]
    if not 2 <= len(typed) <= limits.machines:
        raise InputError(f"give from 2 to {limits.machines:,} means, not {len(typed):,}")
    return tuple(read_number(mean, f"a mean in {hall.name}", *hall.mean_limits) for mean in typed)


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
        rules.centred(fmean(fixed)) if fixed else rules,
        count,
        rules.pulls if pulls is None else read_whole(pulls, "pulls", 1, limits.pulls),
        random_seed() if seed is None else read_whole(seed, "the seed", 0, MAX_SEED),
        fixed,
    )

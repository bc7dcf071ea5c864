"""Reads a hall and a deal as people type them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np

from slotgame.bandit.arrays import Floats
from slotgame.bandit.deal import PRESETS, Deal, Limits, random_seed
from slotgame.bandit.halls import DEFAULT_HALL, HALLS, Hall
from slotgame.bandit.halls.normal import NORMAL
from slotgame.bandit.hashing import MAX_SEED
from slotgame.bandit.true_means import Changes
from slotgame.errors import InputError
from slotgame.text.parsing import read_name, read_number, read_whole, tidy

type Means = str | Iterable[float]
type TypedChanges = str | Iterable[str] | Mapping[int, Means]

_MOST_DRIFT = 100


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


def _mean_limits(hall: Hall) -> tuple[int, int]:
    if hall.mean_limits is None:
        raise InputError(f"means cannot be fixed in {hall.name}, which deals its own")
    return hall.mean_limits


def _read_means(means: Means, hall: Hall, limits: Limits) -> tuple[float, ...]:
    least, most = _mean_limits(hall)
    typed: list[str] | list[float]
    if isinstance(means, str):
        typed = _split_means(means)
    else:
        typed = list(means) if isinstance(means, Iterable) else [means]
    if not 2 <= len(typed) <= limits.machines:
        raise InputError(f"give from 2 to {limits.machines:,} means, not {len(typed):,}")
    return tuple(read_number(mean, f"a mean in {hall.name}", least, most) for mean in typed)


def _read_table(rows: Any, hall: Hall, limits: Limits) -> Floats:
    """Read means that are given as an array of pulls by machines."""
    least, most = _mean_limits(hall)
    try:
        table = np.array(rows, np.float64)
    except TypeError, ValueError:
        raise InputError("an array of means needs numbers only, as many in every row") from None
    if table.ndim != 2 or not 1 <= len(table) <= limits.pulls:
        raise InputError(
            f"an array of means has a row for each of 1 to {limits.pulls:,} pulls and a column "
            f"for each machine, not the shape {table.shape}"
        )
    for pull, machine in np.argwhere(~((least <= table) & (table <= most)))[:1].tolist():
        what = f"at pull {pull + 1:,}, a mean in {hall.name}"
        read_number(table[pull, machine].item(), what, least, most)  # which refuses it
    return table


def _first_and_table(
    means: Any, hall: Hall, limits: Limits
) -> tuple[tuple[float, ...] | None, Floats | None]:
    """Return the first pull's means, and every pull's if they are given in rows."""
    if means is None:
        return None, None
    if isinstance(means, Iterator):
        means = list(means)
    rows = np.asarray(means, None if hasattr(means, "shape") else object)
    if rows.ndim < 2 and not any(isinstance(row, list | tuple | np.ndarray) for row in rows.flat):
        return _read_means(means, hall, limits), None
    table = _read_table(rows, hall, limits)
    return _read_means(table[0].tolist(), hall, limits), table


def _changes_in(table: Floats) -> Changes | None:
    at = np.flatnonzero(np.diff(table, axis=0).any(axis=1)) + 1
    return Changes(at, table[at]) if len(at) else None


def _read_changes(typed: TypedChanges, deal: Deal, limits: Limits) -> Changes | None:
    """Read texts such as 3000:.5,.3,.9, or a dict of means by pull."""
    if not isinstance(typed, Mapping):
        texts = typed if isinstance(typed, Iterable) and not isinstance(typed, str) else [typed]
        pairs: list[Any] = [tidy(str(text)).split(":") for text in texts]
    else:
        pairs = list(typed.items())
    changes: dict[int, tuple[float, ...]] = {}
    for pair in pairs:
        if len(pair) != 2:
            raise InputError(f"a change is PULL:MEANS, such as 50:0.2,0.7, not {':'.join(pair)!r}")
        pull = read_whole(pair[0], f"in a game of {deal.pulls:,}, a change's pull", 2, deal.pulls)
        means = _read_means(pair[1], deal.hall, limits)
        if len(means) != deal.machines:
            raise InputError(
                f"the change at pull {pull:,} has {len(means)} means, for {deal.machines} machines"
            )
        if changes.setdefault(pull, means) != means:
            raise InputError(f"there are two different changes at pull {pull:,}")
    pulls = sorted(changes)
    return Changes(np.array(pulls) - 1, np.array([changes[n] for n in pulls])) if pulls else None


def _read_drift(typed: str | float, hall: Hall) -> float:
    drift = read_number(typed, "the drift", 0, _MOST_DRIFT)
    if drift and hall is not NORMAL:
        why = "moves by its own rule" if hall.walk else "could not pay every mean of a walk"
        raise InputError(f"a drift is for the hall {NORMAL.name}: {hall.name} {why}")
    return drift


def read_deal(
    limits: Limits,
    hall: str | None = None,
    machines: str | int | None = None,
    pulls: str | int | None = None,
    seed: str | int | None = None,
    means: Means | Iterable[Iterable[float]] | None = None,
    preset: str | None = None,
    drift: str | float | None = None,
    change: TypedChanges | None = None,
) -> Deal:
    """Check what a user asked for, and fill in the rest."""
    rules = DEFAULT_HALL if hall is None else find_hall(hall)
    if preset is not None:
        if means is not None:
            raise InputError(f"the preset {preset!r} has its own means: give one or the other")
        if rules is not DEFAULT_HALL:
            raise InputError(f"the preset {preset!r} is for {DEFAULT_HALL.name}, not {rules.name}")
        means = PRESETS[read_name(preset, PRESETS, "preset")]
    first, table = _first_and_table(means, rules, limits)
    count = len(first) if first else rules.machines
    if machines is not None:
        count = read_whole(machines, "machines", 2, limits.machines)
    if first and count != len(first):
        raise InputError(f"{count} machines need {count} means, not {len(first)}")
    length = rules.pulls if table is None else len(table)
    deal = Deal(
        rules.centred(fmean(first)) if first else rules,
        count,
        length if pulls is None else read_whole(pulls, "pulls", 1, limits.pulls),
        random_seed() if seed is None else read_whole(seed, "the seed", 0, MAX_SEED),
        first,
        0.0 if drift is None else _read_drift(drift, rules),
    )
    if table is None:
        return replace(deal, changes=_read_changes(change, deal, limits)) if change else deal
    if deal.pulls != length:
        raise InputError(f"{deal.pulls:,} pulls need {deal.pulls:,} rows of means, not {length:,}")
    if change or deal.drift:
        raise InputError("an array of means sets every pull, so leave out the drift and changes")
    return replace(deal, changes=_changes_in(table))

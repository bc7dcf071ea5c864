"""The three curves that `--curve` chooses among, and what they are called."""

from collections.abc import Callable
from typing import NamedTuple

from slotgame.bandit.arrays import Floats
from slotgame.lab.simulator import Result
from slotgame.text.parsing import read_name


class CurveKind(NamedTuple):
    title: str
    axis_label: str
    values: Callable[[Result], tuple[Floats, Floats]]  # the means, and their standard errors


REGRET = CurveKind(
    "Mean regret", "mean regret (coins missed)", lambda result: (result.curve, result.curve_se)
)
PAYOUT = CurveKind(
    "Mean payout",
    "mean payout (coins)",
    lambda result: (result.payout_curve, result.payout_curve_se),
)
BEST = CurveKind(
    "% on the best machine",
    "% on the best machine",
    lambda result: (100 * result.best_curve, 100 * result.best_curve_se),
)


def read_curve(typed: str) -> CurveKind:
    kinds = {"regret": REGRET, "payout": PAYOUT, "best": BEST}
    return kinds[read_name(typed, kinds, "curve")]

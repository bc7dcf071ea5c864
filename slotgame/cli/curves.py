"""The three curves that `--curve` chooses among, and the colour of each agent's."""

import zlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from slotgame.bandit.arrays import Floats
from slotgame.lab.results import Result
from slotgame.text.parsing import read_name


class CurveKind(NamedTuple):
    title: str
    axis_label: str
    values: Callable[[Result], tuple[Floats, Floats]]  # the means, and their standard errors


REGRET = CurveKind(
    "Mean regret", "mean regret (coins)", lambda result: (result.curve, result.curve_se)
)
PAYOUT = CurveKind(
    "Mean payout",
    "mean payout (coins)",
    lambda result: (result.payout_curve, result.payout_curve_se),
)
BEST = CurveKind(
    "% on a best machine",
    "% on a best machine",
    lambda result: (100 * result.best_curve, 100 * result.best_curve_se),
)


def read_curve(typed: str) -> CurveKind:
    kinds = {"regret": REGRET, "payout": PAYOUT, "best": BEST}
    return kinds[read_name(typed, kinds, "curve")]


# These stay apart under protanopia, deuteranopia and tritanopia, and can be read on black and on
# white. All are among a terminal's 256 colours.
_OF_BUILT_IN = {
    "random": "#87875f",
    "ucb1": "#ff87ff",
    "epsilon-greedy": "#87afaf",
    "imed": "#af00af",
    "thompson": "#00d75f",
    "kl-ucb": "#005f5f",
    "ucb": "#8700ff",
    "greedy": "#af0000",
    "gittins": "#ff5f00",
}
COLOURS = tuple(_OF_BUILT_IN.values())


def colours_of(names: Sequence[str]) -> dict[str, str]:
    """Give each agent a colour that depends on its name, and not on its rank or its place.

    The built-in rivals always have their own. Another agent moves on from its usual colour only if
    that is taken, and agents share colours only when there are more agents than colours.
    """
    chosen = {name: _OF_BUILT_IN[name] for name in names if name in _OF_BUILT_IN}
    for name in sorted(set(names) - chosen.keys()):
        usual = zlib.adler32(name.encode(errors="replace")) % len(COLOURS)
        in_turn = COLOURS[usual:] + COLOURS[:usual]
        chosen[name] = min(in_turn, key=list(chosen.values()).count)
    return chosen

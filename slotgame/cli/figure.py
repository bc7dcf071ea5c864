"""Regret curves as a picture, fit for a lecture slide."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from slotgame.bandit.asymptote import lai_robbins
from slotgame.errors import InputError
from slotgame.text.formatting import count, plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from slotgame.lab.simulator import Simulation
    from slotgame.storage.compare import Comparison

# Okabe and Ito's colours, which stay apart under colour blindness.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES = ("-", "--", "-.", ":")
_YARDSTICKS = ("random", "greedy", "thompson", "ucb", "gittins")
_CJK_FONTS = (
    "Noto Sans CJK JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Meiryo",
    "IPAexGothic",
    "IPAGothic",
)


def check(path: Path) -> None:
    """Before the work, so that none is wasted."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"a plot is a .png, .svg or .pdf file, not {str(path)!r}")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent} for the plot")
    if not find_spec("matplotlib"):
        raise InputError("--plot needs matplotlib: pip install matplotlib, or the extra 'plot'")


@contextmanager
def _slide(path: Path, title: str, x_label: str, y_label: str) -> Iterator[Axes]:
    from matplotlib import font_manager, rc_context
    from matplotlib.figure import Figure

    installed = {font.name for font in font_manager.fontManager.ttflist}
    fonts = ["DejaVu Sans", *(name for name in _CJK_FONTS if name in installed)]
    with rc_context(
        {"font.size": 16, "font.family": fonts, "svg.fonttype": "none", "text.parse_math": False}
    ):
        figure = Figure(figsize=(12.8, 7.2), dpi=150, layout="constrained")
        axes = figure.add_subplot(title=title, xlabel=x_label, ylabel=y_label)
        yield axes
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.margins(x=0)
        axes.set_ylim(bottom=0)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.xaxis.set_minor_formatter("")
        # Given outright, since a label that starts with _ would otherwise be left out.
        named = [line for line in axes.lines if line.get_gid()]
        labels = [plain(str(line.get_label())) for line in named]
        axes.legend(named, labels, frameon=False, loc="upper left", ncols=1 + len(named) // 10)
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Glyph .* missing")
                figure.savefig(path)
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from None


def _style(n: int) -> dict[str, Any]:
    colour, dashes = _COLOURS[n % len(_COLOURS)], _DASHES[n % len(_DASHES)]
    return {"color": colour, "linestyle": dashes, "linewidth": 2.5, "gid": f"line{n}"}


def draw_simulation(simulation: Simulation, path: Path) -> None:
    deal, x = simulation.deal, simulation.checkpoints
    title = f"{deal}; {count(simulation.runs, 'run')}, seed {deal.seed}"
    x_label = f"{deal.hall.display.pull_word}s, n (log scale)"
    with _slide(path, title, x_label, "mean regret (coins missed), ± 2 SE") as axes:
        axes.set_xscale("log")
        for n, result in enumerate(sorted(simulation.results, key=lambda result: -result.regret)):
            (line,) = axes.plot(x, result.curve, label=result.agent, **_style(n))
            low, high = result.curve - 2 * result.curve_se, result.curve + 2 * result.curve_se
            axes.fill_between(x, low, high, color=line.get_color(), alpha=0.2, linewidth=0)
        if deal.means:
            top = axes.get_ylim()[1]
            limit = lai_robbins(deal.hall, np.array(deal.means)).regret * np.log(x)
            label = "Lai–Robbins asymptote (not a floor)"
            axes.plot(x, limit, color="grey", linewidth=1.5, label=label, gid="asymptote")
            axes.set_ylim(top=min(axes.get_ylim()[1], 2 * top))


def draw_class(comparison: Comparison, path: Path) -> None:
    deal, x = comparison.challenge.deal, comparison.checkpoints
    players = [standing for standing in comparison.standings if standing.file]
    agents = {s.score.name: s.curve for s in comparison.standings if not s.file}
    title = f"{count(len(players), 'player')}; {deal}"
    with _slide(path, title, f"{deal.hall.display.pull_word}s", "regret (coins missed)") as axes:
        for player in players:
            axes.plot(x, player.curve, color="grey", linewidth=1, alpha=0.45)
        axes.lines[0].set(label="each player", gid="players")
        for n, name in enumerate(_YARDSTICKS):
            axes.plot(x, agents[name], label=name, **_style(n))
        mean = np.mean([player.curve for player in players], axis=0)
        axes.plot(x, mean, color="black", linewidth=3.5, label="the players' mean", gid="mean")
        best = f"1st: {players[0].score.name}"
        axes.plot(
            x,
            players[0].curve,
            "o-",
            color="black",
            linewidth=1,
            markevery=0.1,
            label=best,
            gid="first",
        )

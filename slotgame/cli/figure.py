"""Curves as a picture, fit for a lecture slide."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

import numpy as np
lazy from matplotlib import font_manager, rc_context
lazy from matplotlib.axes import Axes
lazy from matplotlib.figure import Figure

from slotgame.bandit.asymptote import lai_robbins
from slotgame.cli.curves import BEST, REGRET, CurveKind, colours_of
from slotgame.errors import InputError
from slotgame.storage.files import write_output
from slotgame.text.formatting import plain
from slotgame.text.results import heading
lazy from slotgame.lab.results import Simulation

type _Corner = Literal["upper left", "lower right"]
_DASHES = ("-", "--", "-.", ":")
_CJK_FONTS = (
    "Noto Sans CJK JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Meiryo",
    "IPAexGothic",
    "IPAGothic",
)


def check(path: Path) -> None:
    """Refuse a figure that cannot be drawn before the work, so that none is wasted."""
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise InputError(f"a plot is a .png, .svg or .pdf file, not {str(path)!r}")
    if not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent} for the plot")
    if not find_spec("matplotlib"):
        raise InputError("--plot needs matplotlib: pip install matplotlib, or the extra 'plot'")


@contextmanager
def slide(
    path: Path, title: str, x_label: str, y_label: str, legend: _Corner = "upper left"
) -> Iterator[Axes]:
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
        if all(np.asarray(line.get_ydata()).min() >= 0 for line in axes.lines):
            axes.set_ylim(bottom=0)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.xaxis.set_minor_formatter("")
        # Given outright, since a label that starts with _ would otherwise be left out.
        named = [line for line in axes.lines if line.get_gid()]
        labels = [plain(str(line.get_label())) for line in named]
        axes.legend(named, labels, frameon=False, loc=legend, ncols=1 + len(named) // 10)
        picture = io.BytesIO()
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            figure.savefig(picture, format=path.suffix[1:].lower())
        write_output(path, picture.getvalue())


def line_styles(names: Sequence[str]) -> dict[str, dict[str, Any]]:
    """Lines differ by their dashes too, so that a figure can be printed in grey."""
    colours = colours_of(names)
    return {
        name: {
            "label": name,
            "gid": f"line{n}",
            "color": colours[name],
            "linestyle": _DASHES[sorted(names).index(name) % len(_DASHES)],
            "linewidth": 2.5,
        }
        for n, name in enumerate(names)
    }


def draw_simulation(simulation: Simulation, path: Path, kind: CurveKind, log: bool) -> None:
    deal, x = simulation.deal, simulation.checkpoints
    x_label = f"{deal.hall.display.pull_word}s, n{' (log scale)' if log else ''}"
    # The legend lists the lines in the order in which they end, from the top.
    results = sorted(simulation.results, key=lambda result: -kind.values(result)[0][-1])
    styles = line_styles([result.agent for result in results])
    y_label = f"{kind.axis_label}, ± 2 SE"
    legend: _Corner = "upper left" if kind is REGRET else "lower right"
    with slide(path, heading(simulation), x_label, y_label, legend) as axes:
        if log:
            axes.set_xscale("log")
        else:
            axes.set_xlim(0, deal.pulls)
        for result in results:
            (mean, se), style = kind.values(result), styles[result.agent]
            axes.plot(x, mean, **style)
            axes.fill_between(
                x, mean - 2 * se, mean + 2 * se, color=style["color"], alpha=0.2, lw=0
            )
        if kind is BEST:
            axes.set_ylim(0, 100)
        if kind is REGRET and deal.means:
            top = axes.get_ylim()[1]
            limit = lai_robbins(deal.hall, np.array(deal.means)).regret * np.log(x)
            label = "Lai–Robbins asymptote (not a floor)"
            axes.plot(x, limit, color="grey", linewidth=1.5, label=label, gid="asymptote")
            axes.set_ylim(top=min(axes.get_ylim()[1], 2 * top))

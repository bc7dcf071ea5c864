"""A class as a picture: each member in grey, among the built-in agents."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
lazy from matplotlib.axes import Axes

from slotgame.bandit.arrays import Floats, Ints
from slotgame.cli.curves import REGRET
from slotgame.cli.figure import line_styles, slide
from slotgame.features.classroom.rules.compare import Comparison
from slotgame.features.classroom.rules.tournament import Tournament
from slotgame.text.formatting import count
from slotgame.text.results import heading

_YARDSTICKS = ("random", "greedy", "thompson", "ucb", "gittins")
_CROWD_INK = 20  # shared among its lines, so that a large class does not hide the yardsticks


def _draw_crowd(
    axes: Axes, x: Ints, word: str, crowd: list[tuple[str, Floats]], agents: Mapping[str, Floats]
) -> None:
    """Draw a class in grey, with its mean and its first member picked out, among the yardsticks."""
    for _, curve in crowd:
        axes.plot(x, curve, color="grey", linewidth=1, alpha=min(0.45, _CROWD_INK / len(crowd)))
    for name, style in line_styles(_YARDSTICKS).items():
        axes.plot(x, agents[name], **style)
    if crowd:
        axes.lines[0].set(label=f"each {word}", gid="players")
        name, first = crowd[0]
        mean = np.mean([curve for _, curve in crowd], axis=0)
        axes.plot(x, mean, color="black", linewidth=3.5, label=f"the {word}s' mean", gid="mean")
        axes.plot(
            x, first, "o-", color="black", lw=1, markevery=0.1, label=f"1st: {name}", gid="first"
        )


def draw_class(comparison: Comparison, path: Path) -> None:
    deal, standings = comparison.challenge.deal, comparison.standings
    players = [(each.name, each.curve) for each in standings if each.file]
    agents = {each.name: each.curve for each in standings if not each.file}
    title = f"{count(len(players), 'player')}; {deal}"
    y_label = "regret" if standings[0].cost is None else "cost, in coins"
    with slide(path, title, f"{deal.hall.display.pull_word}s", y_label) as axes:
        _draw_crowd(axes, comparison.checkpoints, "player", players, agents)


def draw_tournament(tournament: Tournament, path: Path) -> None:
    simulation = tournament.simulation
    curves = {result.agent: result.curve for result in simulation.results}
    students = [(name, curve) for name, curve in curves.items() if name in tournament.marked]
    x_label = f"{simulation.deal.hall.display.pull_word}s"
    with slide(path, heading(simulation), x_label, REGRET.axis_label) as axes:
        _draw_crowd(axes, simulation.checkpoints, "student", students, curves)

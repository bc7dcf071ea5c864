"""`slotgame simulate`."""

from pathlib import Path
from typing import Any

import click

from slotgame.cli import formats, options
lazy from slotgame import api
lazy from slotgame.cli import figure, results
lazy from slotgame.cli.agents import load_agents
lazy from slotgame.cli.curves import read_curve


@click.command()
@options.lab_deal
@options.agents
@options.runs
@options.cores
@click.option("--curve", default="regret", metavar="C", help="Chart regret, payout or best.")
@click.option("--log", is_flag=True, help="Chart the pulls on a log axis.")
@formats.options()
@options.plot
def simulate(
    agents: tuple[str, ...],
    curve: str,
    log: bool,
    form: str,
    plot: Path | None,
    **given: Any,
) -> None:
    """Compare agents' regret over the same games.

    The agents are random, ucb1, epsilon-greedy[:E], imed, thompson, kl-ucb, ucb[:V], greedy,
    gittins, gradient[:A] and explore-then-commit[:M]. Both greedy ones take :start=Q and :step=A.
    ucb takes :window=W or :discount=G, to forget.

    \b
    Examples:
      slotgame simulate
      slotgame simulate --agent ucb --agent greedy --pulls 2000 --runs 1000
      slotgame simulate --hall normal --agent greedy:start=5:step=0.1 --curve best
      slotgame simulate --preset garivier-2 --pulls 10_000 --runs 200 --log --plot regret.png
      slotgame simulate --means .6,.4 --change 50:.6,.9 --agent ucb --agent ucb:window=30
    """
    kind, players = read_curve(curve), load_agents(agents) or None
    if plot:
        figure.check(plot)
    with results.progress_bar() as progress:
        simulation = api.simulate(players, progress=progress, **given)
    try:
        results.report(simulation, form, kind, log)
    finally:  # a reader such as `head` may leave early
        if plot:
            figure.draw_simulation(simulation, plot, kind, log)

"""`slotgame simulate`."""

from pathlib import Path

import click

from slotgame.cli import formats, options
lazy from slotgame.bandit.deal import SIMULATE
lazy from slotgame.cli import figure, results
lazy from slotgame.cli.agents import load_agents
lazy from slotgame.cli.curves import read_curve
lazy from slotgame.lab import simulator
lazy from slotgame.text.deals import read_deal
lazy from slotgame.text.parsing import read_whole


@click.command()
@options.deal
@options.agents
@options.runs
@options.cores
@click.option("--curve", default="regret", metavar="C", help="Chart regret, payout or best.")
@click.option("--log", is_flag=True, help="Chart the pulls on a log axis.")
@formats.options()
@options.plot
def simulate(
    agents: tuple[str, ...],
    runs: str | None,
    cores: str | None,
    curve: str,
    log: bool,
    form: str,
    plot: Path | None,
    **given: str | None,
) -> None:
    """Compare agents' regret over many games, on the same tapes.

    The agents are random, ucb1, epsilon-greedy[:E], imed, thompson, kl-ucb, ucb[:V], greedy,
    gittins, gradient[:A] and explore-then-commit[:M]. Both greedy ones take :start=Q and :step=A.

    \b
    Examples:
      slotgame simulate
      slotgame simulate --agent ucb --agent greedy --pulls 2000 --runs 1000
      slotgame simulate --hall normal --agent greedy:start=5:step=0.1 --curve best
      slotgame simulate --preset garivier-2 --pulls 10_000 --runs 200 --log --plot regret.png
    """
    deal, kind = read_deal(SIMULATE, **given), read_curve(curve)
    games = simulator.default_runs(deal)
    games = games if runs is None else read_whole(runs, "runs", 1, simulator.MAX_RUNS)
    processes = None if cores is None else read_whole(cores, "cores", 1, simulator.MAX_CORES)
    players = load_agents(agents or simulator.DEFAULT_AGENTS)
    if plot:
        figure.check(plot)
    with results.progress_bar() as progress:
        simulation = simulator.simulate(deal, players, games, processes, progress)
    try:
        results.report(simulation, form, kind, log)
    finally:  # a reader such as `head` may leave early
        if plot:
            figure.draw_simulation(simulation, plot, kind, log)

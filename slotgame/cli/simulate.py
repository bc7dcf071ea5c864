"""`slotgame simulate`."""

from pathlib import Path

import click

from slotgame.cli import options


@click.command()
@options.deal
@options.agents
@click.option("--runs", metavar="N", help="Games for each agent.")
@click.option("--cores", metavar="N", help="By default, all.")
@options.form
@options.plot
def simulate(
    agents: tuple[str, ...],
    runs: str | None,
    cores: str | None,
    form: str,
    plot: Path | None,
    **given: str | None,
) -> None:
    """Compare agents' regret over many games, on the same tapes.

    The agents are random, ucb1, epsilon-greedy[:E], imed, thompson, kl-ucb, ucb[:V], greedy and
    gittins.

    \b
    Examples:
      slotgame simulate
      slotgame simulate --agent ucb --agent greedy --pulls 2000 --runs 1000
      slotgame simulate --preset garivier-2 --pulls 10_000 --runs 200 --plot regret.png
    """
    from slotgame.bandit.deal import SIMULATE
    from slotgame.cli import figure, output, results
    from slotgame.cli.agents import load_agents
    from slotgame.lab import simulator
    from slotgame.text.deals import read_deal
    from slotgame.text.parsing import read_whole

    form = output.read_format(form)
    deal = read_deal(SIMULATE, **given)
    games = simulator.default_runs(deal)
    games = games if runs is None else read_whole(runs, "runs", 1, simulator.MAX_RUNS)
    processes = None if cores is None else read_whole(cores, "cores", 1, 1_024)
    players = load_agents(agents or simulator.DEFAULT_AGENTS)
    if plot:
        figure.check(plot)
    with results.progress_bar() as progress:
        simulation = simulator.simulate(deal, players, games, processes, progress)
    results.report(simulation, form)
    if plot:
        figure.draw_simulation(simulation, plot)

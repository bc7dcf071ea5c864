"""`slotgame simulate`."""

from typing import Annotated

import typer

from slotgame.cli import options


def simulate(
    hall: options.Hall = None,
    machines: options.Machines = None,
    pulls: options.Pulls = None,
    seed: options.Seed = None,
    means: options.Means = None,
    preset: options.Preset = None,
    agents: options.Agents = None,
    runs: Annotated[str | None, typer.Option(metavar="N", help="Games for each agent.")] = None,
    cores: Annotated[str | None, typer.Option(metavar="N", help="By default, all.")] = None,
    form: options.Format = "table",
    plot: options.Plot = None,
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
    from slotgame.bandit import simulator
    from slotgame.bandit.deal import SIMULATE, read_deal
    from slotgame.bandit.typed import read_whole
    from slotgame.cli import figure, output, results
    from slotgame.cli.agents import load_agents

    form = output.read_format(form)
    deal = read_deal(SIMULATE, hall, machines, pulls, seed, means, preset)
    games = simulator.default_runs(deal)
    games = games if runs is None else read_whole(runs, "runs", 1, simulator.MAX_RUNS)
    processes = None if cores is None else read_whole(cores, "cores", 1, 1_024)
    players = load_agents(agents or list(simulator.DEFAULT_AGENTS))
    if plot:
        figure.check(plot)
    with results.progress_bar() as progress:
        simulation = simulator.simulate(deal, players, games, processes, progress)
    results.report(simulation, form)
    if plot:
        figure.draw_simulation(simulation, plot)

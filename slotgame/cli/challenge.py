"""`slotgame challenge`."""

from typing import Annotated

import typer

from slotgame.cli import options
from slotgame.errors import InputError


def challenge(
    hall: options.Hall = None,
    machines: options.Machines = None,
    pulls: options.Pulls = None,
    seed: options.Seed = None,
    means: Annotated[str | None, typer.Option(hidden=True)] = None,
    preset: Annotated[str | None, typer.Option(hidden=True)] = None,
    advisor: Annotated[bool, typer.Option(help="Allow the advisor, or bar it.")] = True,
) -> None:
    """Print a code that deals everyone the same machines.

    \b
    Examples:
      slotgame challenge
      slotgame challenge --hall jackpot --pulls 50 --no-advisor
    """
    from slotgame.bandit.deal import PLAY, read_deal
    from slotgame.game.codes import Challenge

    deal = read_deal(PLAY, hall, machines, pulls, seed, means, preset)
    code = Challenge(deal, advisor).code
    if code is None:
        raise InputError("a code cannot hold fixed means: leave out --means and --preset")
    typer.echo(code)
    typer.echo(f"{deal}{'' if advisor else ', no advisor'}: slotgame play {code}", err=True)

"""`slotgame challenge`."""

import click

from slotgame.cli import options
from slotgame.errors import InputError
lazy from slotgame.bandit.deal import PLAY
lazy from slotgame.cli import output
lazy from slotgame.game.codes import Challenge
lazy from slotgame.text.deals import read_deal


@click.command()
@options.deal
@click.option("--advisor/--no-advisor", default=True, help="Allow the advisor, or bar it.")
def challenge(advisor: bool, **given: str | None) -> None:
    """Print a code that deals everyone the same machines.

    A code holds a seed, and cannot hold --means or --preset.

    \b
    Examples:
      slotgame challenge
      slotgame challenge --hall jackpot --pulls 50 --no-advisor
    """
    deal = read_deal(PLAY, **given)
    code = Challenge(deal, advisor).code
    if code is None:
        raise InputError("a code cannot hold fixed means: leave out --means and --preset")
    output.print_line(code)
    output.warn(f"{deal}{'' if advisor else ', no advisor'}: slotgame play {code}")

"""`slotgame match`."""

from functools import partial

import click

from slotgame.cli import options
lazy from slotgame.bandit.hashing import MAX_SEED
lazy from slotgame.cli.agents import load_agent
lazy from slotgame.features.match.screen import open_match
lazy from slotgame.text.parsing import read_whole


@click.command()
@options.rival
@click.option("--seed", metavar="N", help="The same seed deals the same ten rounds.")
@options.display
def match(rival: str | None, seed: str | None) -> None:
    """Play ten rounds against one rival, or go on with your match.

    The most coins over all ten wins. Without --rival, you choose one.

    \b
    Examples:
      slotgame match
      slotgame match --rival ucb --seed 7
    """
    number = None if seed is None else read_whole(seed, "the seed", 0, MAX_SEED)
    agent = None if rival is None else load_agent(rival)
    options.show(lambda: partial(open_match, rival=agent, seed=number))

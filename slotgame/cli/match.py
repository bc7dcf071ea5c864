"""`slotgame match`."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import click

from slotgame.cli import options
from slotgame.cli.screen import show

if TYPE_CHECKING:
    from slotgame.tui.app import Start


@click.command()
@options.rival
@click.option("--seed", metavar="N", help="The same seed deals the same ten halls.")
@options.still
def match(rival: str | None, seed: str | None, still: bool) -> None:
    """Play ten halls against one rival, or go on with your match.

    The most coins over all ten wins. Without --rival, you choose from a ladder.

    \b
    Examples:
      slotgame match
      slotgame match --rival ucb --seed 7
    """
    from slotgame.bandit.hashing import MAX_SEED
    from slotgame.cli.agents import load_agent
    from slotgame.text.parsing import read_whole

    number = None if seed is None else read_whole(seed, "the seed", 0, MAX_SEED)
    agent = None if rival is None else load_agent(rival)

    def first() -> Start:
        from slotgame.tui.match import open_match

        return partial(open_match, rival=agent, seed=number)

    show(first, still)

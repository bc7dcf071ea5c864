"""`slotgame replay`."""

from pathlib import Path

import click

from slotgame.cli import options
from slotgame.cli.screen import show
from slotgame.errors import InputError


@click.command()
@click.argument("file", type=options.PATH, required=False)
@options.rival
@options.still
def replay(file: Path | None, rival: str | None, still: bool) -> None:
    """Go through a finished game beside an agent, pull by pull.

    With no FILE, your last finished game.

    \b
    Examples:
      slotgame replay
      slotgame replay --rival gittins
    """
    from slotgame.bandit.agents import with_variance
    from slotgame.cli.agents import load_agent
    from slotgame.game.audit import load
    from slotgame.game.play import AgentPlay
    from slotgame.game.store import last_finished
    from slotgame.tui.replay import ReplayScreen

    agent = None if rival is None else load_agent(rival)
    game = last_finished() if file is None else load(file)
    if not game.you.finished:
        raise InputError(
            f"{file} is unfinished ({game.you.made:,} of {game.deal.pulls:,} pulls), and a replay "
            "would give it away: run slotgame and press g to resume it"
        )
    other = AgentPlay(game.deal, with_variance(agent, game.variance)) if agent else None
    show(lambda: ReplayScreen(game, other), still)

"""`slotgame replay`."""

from pathlib import Path
from typing import Annotated

import typer

from slotgame.cli import options
from slotgame.cli.screen import show
from slotgame.errors import InputError


def replay(
    file: Annotated[
        Path | None, typer.Argument(help="By default, your last finished game.")
    ] = None,
    rival: options.Rival = None,
    still: options.Still = False,
) -> None:
    """Go through a finished game beside an agent, pull by pull.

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

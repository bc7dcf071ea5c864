"""`slotgame replay`."""

from pathlib import Path

import click

from slotgame.cli import options
from slotgame.cli.screen import show
from slotgame.errors import InputError
lazy from slotgame.bandit.agents import with_variance
lazy from slotgame.cli.agents import load_agent
lazy from slotgame.game.pull_log import AgentLog
lazy from slotgame.storage.loading import load
lazy from slotgame.storage.store import last_finished
lazy from slotgame.tui.screens.replay import ReplayScreen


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
    agent = None if rival is None else load_agent(rival)
    game = last_finished() if file is None else load(file)
    if not game.you.finished:
        raise InputError(
            f"{file} is unfinished ({game.you.made:,} of {game.deal.pulls:,} pulls), and a replay "
            "would give it away: run slotgame and press g to resume it"
        )
    other = AgentLog(game.deal, with_variance(agent, game.variance)) if agent else None
    show(lambda: ReplayScreen(game, other), still)

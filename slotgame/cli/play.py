"""`slotgame play` and `slotgame replay`."""

from pathlib import Path

import click

from slotgame.cli import options
from slotgame.errors import InputError
lazy from slotgame.bandit.agents import with_variance
lazy from slotgame.bandit.deal import PLAY
lazy from slotgame.cli.agents import load_agent
lazy from slotgame.game.game import Game
lazy from slotgame.game.pull_log import AgentLog
lazy from slotgame.play.review import replay_first
lazy from slotgame.storage.game_file import GameFile, last_finished, resume_latest
lazy from slotgame.storage.loading import load
lazy from slotgame.text.parsing import read_player, read_variance
lazy from slotgame.ui import terminal


@click.command()
@options.code
@options.deal
@click.option("--daily", is_flag=True, help="The daily game, with no advisor.")
@options.rival
@click.option("--advisor/--no-advisor", default=None, help="Show the advisor, or hide it.")
@options.variance
@click.option("--name", help="Your name.")
@options.display
def play(
    code: tuple[str, ...],
    daily: bool,
    rival: str | None,
    advisor: bool | None,
    variance: str | None,
    name: str | None,
    **given: str | None,
) -> None:
    """Play a new game against an agent on the same machines.

    \b
    Examples:
      slotgame play --machines 10 --pulls 300
      slotgame play --hall pachislot
      slotgame play --daily
    """
    challenge = deal, allowed = options.read_challenge(PLAY, code, daily, **given)
    if advisor and not allowed:
        raise InputError("this challenge is played without the advisor, so leave out --advisor")
    game = Game.new(
        deal,
        None if rival is None else load_agent(rival),
        None if variance is None else read_variance(variance),
        allowed,
        advisor is not False,
    )
    game.player = "" if name is None else read_player(terminal.as_typed(name))
    # To begin a challenge afresh would make it a repeat.
    resumes = daily or (code and rival is None and variance is None)
    options.show(lambda: (resume_latest(challenge) if resumes else None) or GameFile(game))


@click.command()
@click.argument("file", type=options.PATH, required=False)
@options.rival
@options.display
def replay(file: Path | None, rival: str | None) -> None:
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
    options.show(lambda: replay_first(game, other))

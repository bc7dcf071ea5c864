"""`slotgame` and `slotgame play`."""

from typing import Annotated

import typer

from slotgame.cli import options
from slotgame.cli.screen import show
from slotgame.errors import InputError


def resume(
    context: typer.Context,
    still: options.Still = False,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Slot machines with hidden odds: beat UCB once, then try to beat it over ten halls.

    With no command, resumes an unfinished game or deals a new one.

    \b
    Examples:
      slotgame
      slotgame play --hall jackpot --rival gittins
      slotgame watch --agent ucb --agent greedy
      slotgame advise 9/10 2/2 0/1
      slotgame simulate --machines 10 --pulls 1000
    """
    if version:
        from importlib import metadata

        print(f"slotgame {metadata.version('slotgame')}")
        raise typer.Exit
    if context.invoked_subcommand:
        if still:
            raise InputError("--no-animation stands alone, or after play, watch or replay")
        return

    from slotgame.bandit.deal import PLAY, read_deal
    from slotgame.game.session import Game
    from slotgame.game.store import GameFile, resume_latest

    show(lambda: resume_latest() or GameFile(Game.new(read_deal(PLAY))), still)


def play(
    code: options.Code = None,
    hall: options.Hall = None,
    machines: options.Machines = None,
    pulls: options.Pulls = None,
    seed: options.Seed = None,
    means: options.Means = None,
    preset: options.Preset = None,
    daily: Annotated[bool, typer.Option("--daily", help="Today's hall, with no advisor.")] = False,
    rival: options.Rival = None,
    advisor: Annotated[bool | None, typer.Option(help="Show the advisor, or hide it.")] = None,
    variance: options.Variance = None,
    name: Annotated[str | None, typer.Option(metavar="TEXT", help="Your name.")] = None,
    still: options.Still = False,
) -> None:
    """Play a new game against an agent on the same machines.

    \b
    Examples:
      slotgame play --machines 10 --pulls 300
      slotgame play --hall pachislot
      slotgame play --daily
    """
    from slotgame.bandit.deal import PLAY
    from slotgame.bandit.typed import read_variance
    from slotgame.cli.agents import load_agent
    from slotgame.game.session import Game
    from slotgame.game.store import GameFile, read_player

    given = {"hall": hall, "machines": machines, "pulls": pulls, "seed": seed}
    deal, allowed = options.read_challenge(PLAY, code, daily, **given, means=means, preset=preset)
    if advisor and not allowed:
        raise InputError("this challenge is played without the advisor, so leave out --advisor")
    game = Game.new(
        deal,
        None if rival is None else load_agent(rival),
        None if variance is None else read_variance(variance),
        allowed,
        advisor is not False,
    )
    game.player = "" if name is None else read_player(name)
    show(lambda: GameFile(game), still)

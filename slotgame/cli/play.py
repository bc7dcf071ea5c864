"""`slotgame` and `slotgame play`."""

import click

from slotgame.cli import options
from slotgame.cli.screen import chosen_drawing, show
from slotgame.errors import InputError
lazy from slotgame.bandit.deal import PLAY
lazy from slotgame.cli.agents import load_agent
lazy from slotgame.game.game import Game
lazy from slotgame.storage.hand_in import read_player
lazy from slotgame.storage.store import GameFile, resume_latest
lazy from slotgame.text.deals import read_deal
lazy from slotgame.text.parsing import read_variance
lazy from slotgame.tui import terminal


@click.group(invoke_without_command=True, subcommand_metavar="[COMMAND]")
@options.still
@click.version_option(package_name="slotgame", message="%(package)s %(version)s")
@click.pass_context
def slotgame(context: click.Context, still: bool) -> None:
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
    if context.invoked_subcommand:
        if still or chosen_drawing() is not None:
            option = "--no-animation" if still else "--ascii or --no-ascii"
            raise InputError(f"{option} stands alone, or after a full-screen command such as play")
        return
    show(_latest_or_new, still)


def _latest_or_new() -> GameFile:
    return resume_latest() or GameFile(Game.new(read_deal(PLAY)))


@click.command()
@options.code
@options.deal
@click.option("--daily", is_flag=True, help="Today's hall, with no advisor.")
@options.rival
@click.option("--advisor/--no-advisor", default=None, help="Show the advisor, or hide it.")
@options.variance
@click.option("--name", help="Your name.")
@options.still
def play(
    code: tuple[str, ...],
    daily: bool,
    rival: str | None,
    advisor: bool | None,
    variance: str | None,
    name: str | None,
    still: bool,
    **given: str | None,
) -> None:
    """Play a new game against an agent on the same machines.

    \b
    Examples:
      slotgame play --machines 10 --pulls 300
      slotgame play --hall pachislot
      slotgame play --daily
    """
    deal, allowed = options.read_challenge(PLAY, code, daily, **given)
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
    # To begin today's hall afresh would make it a repeat.
    show(lambda: (resume_latest(deal) if daily else None) or GameFile(game), still)

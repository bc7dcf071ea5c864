"""`slotgame go`."""

import sys
lazy import secrets
lazy from importlib.metadata import version

import click

from slotgame.cli import options
from slotgame.errors import InputError
lazy from slotgame.features.go.rules.gtp import Engine
lazy from slotgame.features.go.screen import play_go
lazy from slotgame.text.parsing import read_number

DEFAULT_SECONDS, LEAST_SECONDS, MOST_SECONDS = 1, 0.01, 3_600


@click.command()
@click.option("--gtp", is_flag=True, help="Speak the Go Text Protocol, for other programs.")
@click.option(
    "--seconds",
    metavar="S",
    help=f"With --gtp, the time for a move ({DEFAULT_SECONDS} by default).",
)
@options.display
def go(gtp: bool, seconds: str | None) -> None:
    """Play Go on a 7×7 board against the advisor's ucb.

    \b
    Examples:
      slotgame go
      slotgame go --gtp --seconds 0.5
    """
    if gtp:
        _speak_gtp(DEFAULT_SECONDS if seconds is None else seconds)
    elif seconds is not None:
        raise InputError("--seconds is for --gtp; on the screen, o changes the strength")
    else:
        options.show(lambda: play_go)


def _speak_gtp(seconds: str | float) -> None:
    time_for_a_move = read_number(seconds, "--seconds", LEAST_SECONDS, MOST_SECONDS)
    engine = Engine(time_for_a_move, version("slotgame"), secrets.randbits(32))
    for line in sys.stdin.buffer:
        click.echo(engine.respond(line.decode(errors="replace")), nl=False)
        if engine.has_quit:
            break

"""`slotgame go`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from slotgame.cli import options
from slotgame.cli.screen import show
from slotgame.errors import InputError

if TYPE_CHECKING:
    from slotgame.tui.app import Start

DEFAULT_SECONDS, LEAST_SECONDS, MOST_SECONDS = 1, 0.01, 3_600


@click.command()
@click.option("--gtp", is_flag=True, help="Speak the Go Text Protocol, for other programs.")
@click.option(
    "--seconds",
    metavar="S",
    help=f"With --gtp, the time for a move ({DEFAULT_SECONDS} by default).",
)
@options.still
def go(gtp: bool, seconds: str | None, still: bool) -> None:
    """Play Go on a 7×7 board against the advisor's ucb.

    \b
    Examples:
      slotgame go
      slotgame go --gtp --seconds 0.5
    """
    if gtp:
        _speak_gtp(DEFAULT_SECONDS if seconds is None else seconds)
    elif seconds is not None:
        raise InputError("--seconds is for --gtp; on the screen, s changes the strength")
    else:
        show(_screen, still)


def _screen() -> Start:
    from slotgame.tui.go import play_go

    return play_go


def _speak_gtp(seconds: str | float) -> None:
    import secrets
    from importlib.metadata import version

    from slotgame.go.gtp import Engine
    from slotgame.text.parsing import read_number

    time_for_a_move = read_number(seconds, "--seconds", LEAST_SECONDS, MOST_SECONDS)
    engine = Engine(time_for_a_move, version("slotgame"), secrets.randbits(32))
    for line in sys.stdin.buffer:
        click.echo(engine.respond(line.decode(errors="replace")), nl=False)
        if engine.has_quit:
            break

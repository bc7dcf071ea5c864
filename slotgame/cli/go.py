"""`slotgame go`."""

from __future__ import annotations

import sys

import click

from slotgame.errors import InputError

DEFAULT_SECONDS, LEAST_SECONDS, MOST_SECONDS = 1, 0.01, 3_600


@click.command()
@click.option("--gtp", is_flag=True, help="Speak the Go Text Protocol, for other programs.")
@click.option(
    "--seconds",
    metavar="S",
    help=f"With --gtp, the time for a move ({DEFAULT_SECONDS} by default).",
)
def go(gtp: bool, seconds: str | None) -> None:
    """Play Go on a 7×7 board against the advisor's ucb.

    \b
    Examples:
      slotgame go --gtp --seconds 0.5
    """
    if not gtp:
        raise InputError("give --gtp, to play through another program")
    _speak_gtp(DEFAULT_SECONDS if seconds is None else seconds)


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

"""Starts the full-screen app."""

import gc
import io
import os
import sys
from collections.abc import Callable

import click

from slotgame.errors import InputError
lazy from slotgame.tui import terminal
lazy from slotgame.tui.app import SlotApp, Start

_DRAWING = "slotgame.ascii"  # where Click's context keeps the choice


def _keep_drawing(context: click.Context, _: click.Parameter, in_ascii: bool | None) -> None:
    if in_ascii is not None:
        context.meta[_DRAWING] = in_ascii


def chosen_drawing() -> bool | None:
    """Return True after --ascii, False after --no-ascii, and otherwise None."""
    context = click.get_current_context(silent=True)
    return context.meta.get(_DRAWING) if context else None


def screen_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of every full-screen command. The command itself receives only `still`."""
    drawing = click.option(
        "--ascii/--no-ascii",
        default=None,
        expose_value=False,
        callback=_keep_drawing,
        help="Draw in plain characters, or not. It is remembered.",
    )
    still = click.option("--no-animation", "still", is_flag=True, help="Show each result at once.")
    return still(drawing(command))


def show(first: Callable[[], Start], still: bool) -> None:
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("this needs a terminal; for scripts and pipes there is slotgame simulate")
    gc.disable()  # nothing that start-up makes is garbage, so looking for any is time lost
    terminal.limit_colours()
    app = SlotApp(first(), animated=not still)
    if (in_ascii := chosen_drawing()) is not None:
        terminal.remember_drawing(in_ascii)
        app.in_ascii = terminal.wants_ascii(in_ascii)
    gc.freeze()
    gc.enable()
    sys.stdin = io.StringIO()  # a user's agent that asks for input must fail, not take the keys
    os.dup2(1, 2)  # Textual draws on standard error, which may be going to a file
    if isinstance(sys.__stderr__, io.TextIOWrapper):
        terminal.suit_encoding(sys.__stderr__)
    app.run()
    if app.losses:
        raise InputError("; ".join(app.losses))
    has_crashed = app.return_code != 0  # Textual leaves it None after some crashes
    raise click.exceptions.Exit(1 if has_crashed else 0)

"""Starts the full-screen app."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from slotgame.errors import InputError

if TYPE_CHECKING:
    from slotgame.tui.app import Start


def show(first: Callable[[], Start], still: bool) -> None:
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("this needs a terminal; for scripts and pipes there is slotgame simulate")
    gc.disable()  # nothing that start-up makes is garbage, so looking for any is time lost
    from slotgame.tui.app import SlotApp

    app = SlotApp(first(), animated=not still)
    gc.freeze()
    gc.enable()
    sys.stdin = io.StringIO()  # a user's agent that asks for input must fail, not take the keys
    os.dup2(1, 2)  # Textual draws on standard error, which may be going to a file
    app.run()
    if app.losses:
        raise InputError("; ".join(app.losses))
    raise click.exceptions.Exit(app.return_code or 0)

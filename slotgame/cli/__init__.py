"""The command line: a module a command, each importing what it needs only when it runs."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

import typer

from slotgame.cli import advise, challenge, compare, history, play, replay, simulate, watch
from slotgame.errors import InputError
from slotgame.game.words import plain

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
app.callback(invoke_without_command=True)(play.resume)
app.command()(play.play)
app.command()(watch.watch)
app.command()(replay.replay)
app.command()(history.history)
app.command(context_settings={"ignore_unknown_options": True})(advise.advise)  # -1/5 is a record
app.command()(simulate.simulate)
app.command()(challenge.challenge)
app.command()(compare.compare)


def run(arguments: Sequence[str]) -> int:
    """Returns the exit status."""
    try:
        status = typer.main.get_command(app).main(arguments, "slotgame", standalone_mode=False)
    except InputError as error:
        problem = str(error)
    except typer.TyperException as error:
        problem = f"{error.format_message()} (--help lists what is allowed)"
    else:
        return status if isinstance(status, int) else 0
    print(f"slotgame: {plain(problem)}", file=sys.stderr)
    return 2


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow these small sums
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = 130
    with suppress(KeyboardInterrupt):
        status = run(sys.argv[1:])
    sys.exit(status)

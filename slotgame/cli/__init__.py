"""The command line: a module a command. Their imports are lazy, so that `--help` is quick."""

import os
import sys
from collections.abc import Sequence

import click

from slotgame.cli import (
    advise,
    challenge,
    compare,
    export,
    go,
    history,
    match,
    play,
    puzzles,
    replay,
    simulate,
    tour,
    tournament,
    watch,
)
from slotgame.cli.streams import OutputError, ReaderGoneError, guard_streams
from slotgame.errors import InputError
from slotgame.text.formatting import plain

for command in (
    play.play,
    match.match,
    puzzles.puzzles,
    tour.tour,
    watch.watch,
    replay.replay,
    history.history,
    advise.advise,
    simulate.simulate,
    tournament.tournament,
    challenge.challenge,
    compare.compare,
    export.export,
    go.go,
):
    play.slotgame.add_command(command)


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status.

    With no `arguments`, Click reads the process's own, and on Windows expands their wildcards.
    """
    try:
        status = play.slotgame.main(
            arguments, "slotgame", standalone_mode=False, help_option_names=["-h", "--help"]
        )
    except click.Abort:  # Ctrl+C
        return 130
    except InputError as error:
        problem = str(error)
    except click.ClickException as error:
        problem = f"{error.format_message()} (--help lists what is allowed)"
    else:
        return status if isinstance(status, int) else 0
    print(f"slotgame: {plain(problem)}", file=sys.stderr)
    return 2


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow these small sums
    try:
        guard_streams()
        status = run()
        sys.stdout.flush()
    except ReaderGoneError:
        status = 1
    except OutputError as error:
        print(f"slotgame: cannot write to standard output: {error}", file=sys.stderr)
        status = 1
    sys.exit(status)

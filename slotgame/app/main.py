"""The `slotgame` command: it gathers the commands, and starts the app for those with a screen."""

import gc
import io
import os
import sys
from collections.abc import Callable, Sequence

import click

from slotgame.app.features import FEATURES, OFFERS
from slotgame.cli import advise, options, play, simulate
from slotgame.cli.streams import OutputError, ReaderGoneError, guard_streams
from slotgame.errors import InputError
from slotgame.text.formatting import plain
lazy from slotgame.app.app import SlotApp
lazy from slotgame.bandit.deal import PLAY
lazy from slotgame.game.game import Game
lazy from slotgame.storage.game_file import GameFile, resume_latest
lazy from slotgame.text.deals import read_deal
lazy from slotgame.ui import terminal
lazy from slotgame.ui.shell import Start

_OBJECTS_A_COLLECTION = 50_000  # start-up makes many that are no garbage


@click.group(invoke_without_command=True, subcommand_metavar="[COMMAND]")
@options.display
@click.version_option(package_name="slotgame", message="%(package)s %(version)s")
@click.pass_context
def slotgame(context: click.Context) -> None:
    """Slot machines with hidden means: beat UCB once, then try to beat it over ten rounds.

    With no command, resumes an unfinished game or deals a new one.

    \b
    Examples:
      slotgame
      slotgame play --hall jackpot --rival gittins
      slotgame advise 9/10 2/2 0/1
      slotgame simulate --machines 10 --pulls 1000
    """
    context.meta["offers"] = OFFERS
    if context.invoked_subcommand:
        options_taken = {each.name for each in slotgame.commands[context.invoked_subcommand].params}
        if {"ascii", "no_animation"} & context.meta.keys() - options_taken:
            raise InputError(
                "--ascii and --no-animation are for full-screen commands, such as play"
            )
        return
    options.show(lambda: resume_latest() or GameFile(Game.new(read_deal(PLAY))))


for command in play.play, play.replay, advise.advise, simulate.simulate:
    slotgame.add_command(command)
for feature in FEATURES:
    for command in feature.commands:
        slotgame.add_command(command)


def run_app(first: Callable[[], Start]) -> None:
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("this needs a terminal; for scripts and pipes there is slotgame simulate")
    gc.disable()  # nothing that start-up makes is garbage, so looking for any is time lost
    terminal.limit_colours()
    chosen = click.get_current_context().meta
    app = SlotApp(first(), animated=not chosen.get("no_animation"))
    if (in_ascii := chosen.get("ascii")) is not None:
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


def run(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status.

    With no `arguments`, Click reads the process's own, and on Windows expands their wildcards.
    """
    try:
        status = slotgame.main(
            arguments,
            "slotgame",
            standalone_mode=False,
            obj=run_app,
            help_option_names=["-h", "--help"],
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
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    try:
        guard_streams()
        status = run()
        sys.stdout.flush()
    except ReaderGoneError:
        status = 1
    except OutputError as error:
        print(f"slotgame: cannot write to standard output: {error}", file=sys.stderr)
        status = 1
    if "slotgame.lab.agent_file" not in sys.modules:  # a user's agent may have left files open
        gc.freeze()  # which spares Python a last search for garbage, a tenth of a short command
    sys.exit(status)

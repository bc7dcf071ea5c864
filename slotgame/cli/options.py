"""The options that commands share. They arrive as typed, and the layers below read them."""

from collections.abc import Callable
from pathlib import Path

import click

from slotgame.errors import InputError
lazy from slotgame.bandit.deal import Limits
lazy from slotgame.game import codes
lazy from slotgame.text.deals import read_deal
lazy from slotgame.ui.shell import Start

_AGENT = "A name, or FILE.py:NAME for your own."
PATH = click.Path(readable=False, path_type=Path)  # whoever opens it says what is wrong

code = click.argument("code", nargs=-1, metavar="[CODE]")  # it may be typed with spaces
hall = click.option(
    "--hall", metavar="H", help="classic (the default), jackpot, normal, pachislot or drift."
)
agents = click.option(
    "--agent", "agents", multiple=True, metavar="AGENT", help=f"{_AGENT} Repeat it for more."
)
rival = click.option("--rival", metavar="AGENT", help=_AGENT)
variance = click.option("--variance", metavar="V", help="A constant V for ucb; 2 gives UCB1.")
runs = click.option("--runs", metavar="N", help="Games for each agent.")
cores = click.option("--cores", metavar="N", help="By default, all.")
plot = click.option("--plot", type=PATH, metavar="FILE", help="Also draw a .png, .svg or .pdf.")


def _note(context: click.Context, option: click.Parameter, value: bool | None) -> None:
    if value is not None:
        context.meta[str(option.name)] = value  # which a command shares with its group


def display(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of every full-screen command. They work before the command, or after it."""
    for names, about in (
        ("--ascii/--no-ascii", "Draw in plain characters, or not. It is remembered."),
        ("--no-animation", "Show each result at once."),
    ):
        option = click.option(
            names, is_flag=True, default=None, expose_value=False, callback=_note, help=about
        )
        command = option(command)
    return command


def show(first: Callable[[], Start]) -> None:
    """Run the full-screen app. `first` is called only once there is a terminal to show it on."""
    click.get_current_context().obj(first)


def deal(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of a deal that a person can play."""
    for option in reversed(
        (
            hall,
            click.option("--machines", metavar="K", help="How many machines."),
            click.option("--pulls", metavar="T", help="How many pulls."),
            click.option("--seed", metavar="N", help="The same seed deals the same game."),
            click.option("--means", metavar="M,M,...", help="Fix the machines' true means."),
            click.option("--preset", metavar="NAME", help="A paper's means, such as garivier-2."),
        )
    ):
        command = option(command)
    return command


def lab_deal(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the options of a deal, and those that move its true means."""
    drift = click.option("--drift", metavar="SD", help="In normal: means step by N(0, SD²) a pull.")
    change = click.option(
        "--change",
        multiple=True,
        metavar="PULL:MEANS",
        callback=lambda context, option, given: given or None,
        help="New true means from that pull on. Repeat it for more.",
    )
    return deal(drift(change(command)))


def read_challenge(
    limits: Limits, code: tuple[str, ...], daily: bool, **deal: str | None
) -> codes.Challenge:
    """Read a challenge from just one of a code, the date and the options of a deal."""
    if not (code or daily):
        return codes.Challenge(read_deal(limits, **deal))
    challenge = codes.read_code(" ".join(code)) if code else codes.daily()
    given = [f"--{name}" for name, value in deal.items() if value is not None]
    if code and daily:
        given.append("--daily")
    if given:
        source = "a code" if code else "--daily"
        raise InputError(f"{source} fixes the whole deal, so leave out {' and '.join(given)}")
    return challenge

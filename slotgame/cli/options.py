"""The options that commands share. They arrive as typed, and the layers below read them."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from slotgame.errors import InputError

if TYPE_CHECKING:
    from slotgame.bandit.deal import Limits
    from slotgame.game.codes import Challenge

Code = Annotated[list[str] | None, Argument(metavar="CODE", help="A challenge code.")]
Hall = Annotated[
    str | None, Option("--hall", metavar="H", help="classic (the default), jackpot or pachislot.")
]
Machines = Annotated[str | None, Option(metavar="K", help="How many machines.")]
Pulls = Annotated[str | None, Option(metavar="T", help="How many pulls.")]
Seed = Annotated[str | None, Option(metavar="N", help="The same seed deals the same game.")]
Means = Annotated[str | None, Option(metavar="M,M,...", help="Fix the machines' true means.")]
Preset = Annotated[
    str | None, Option(metavar="NAME", help="Means from a paper, such as garivier-2 or auer-1.")
]
Agents = Annotated[
    list[str] | None,
    Option("--agent", metavar="AGENT", help="A name or FILE.py:FUNCTION. Repeat it for more."),
]
Rival = Annotated[str | None, Option(metavar="AGENT", help="A name or FILE.py:FUNCTION.")]
Variance = Annotated[
    str | None, Option(metavar="V", help="A constant V for ucb: 1 is the textbook rule, 2 is UCB1.")
]
Format = Annotated[str, Option("--format", metavar="F", help="table, csv or json.")]
Plot = Annotated[Path | None, Option(metavar="FILE", help="Also draw a .png, .svg or .pdf.")]
Still = Annotated[bool, Option("--no-animation", help="Show each result at once.")]


def read_challenge(
    limits: Limits, code: list[str] | None, daily: bool, **deal: str | None
) -> Challenge:
    """From a code, the date or the options of a deal, and only ever from one of them."""
    from slotgame.bandit.deal import read_deal
    from slotgame.game import codes

    if not (code or daily):
        return codes.Challenge(read_deal(limits, **deal))
    challenge = codes.read_code(" ".join(code)) if code else codes.daily()
    given = [f"--{name}" for name, value in deal.items() if value is not None]
    given += ["--daily"] * bool(code and daily)
    if given:
        source = "a code" if code else "--daily"
        raise InputError(f"{source} fixes the whole deal, so leave out {' and '.join(given)}")
    return challenge

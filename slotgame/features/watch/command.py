"""`slotgame watch`."""

import math

import click

from slotgame.cli import options
from slotgame.errors import InputError
lazy from slotgame.bandit.deal import WATCH
lazy from slotgame.cli.agents import load_agents
lazy from slotgame.features.watch.screen import MAX_RACERS, WatchScreen
lazy from slotgame.text.parsing import read_number, tidy


@click.command()
@options.code
@options.lab_deal
@options.agents
@click.option("--speed", default="2", metavar="N|max", help="Pulls a second.")
@options.display
def watch(code: tuple[str, ...], agents: tuple[str, ...], speed: str, **given: str | None) -> None:
    """Watch one agent think aloud, or up to six race.

    \b
    Examples:
      slotgame watch
      slotgame watch --agent ucb --agent thompson --agent greedy --speed 20
      slotgame watch --pulls 1_000_000 --speed max
    """
    deal = options.read_challenge(WATCH, code, False, **given).deal
    racers = load_agents(agents or ["ucb"])
    if len(racers) > MAX_RACERS:
        raise InputError(f"at most {MAX_RACERS} agents can race, not {len(racers)}")
    rate = math.inf
    if tidy(speed) != "max":
        rate = read_number(speed, "the speed, unless it is max,", 0.1, 1_000_000)
    options.show(lambda: WatchScreen(deal, racers, speed=rate))

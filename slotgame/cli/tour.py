"""`slotgame tour`."""

from functools import partial

import click

from slotgame.cli import options
from slotgame.cli.screen import show
lazy from slotgame.storage.tour import read_chapter
lazy from slotgame.tui.tour import take_tour


@click.command()
@click.argument("chapter", required=False)
@options.still
def tour(chapter: str | None, still: bool) -> None:
    """Learn how UCB works, in eight short chapters that you play.

    With no CHAPTER, goes on where you left off.

    \b
    Examples:
      slotgame tour
      slotgame tour 5
    """
    start = None if chapter is None else read_chapter(chapter)
    show(lambda: partial(take_tour, chapter=start), still)

"""`slotgame tour`."""

from functools import partial

import click

from slotgame.cli import options
lazy from slotgame.features.tour.screen import take_tour
lazy from slotgame.features.tour.store import read_chapter


@click.command()
@click.argument("chapter", required=False)
@options.display
def tour(chapter: str | None) -> None:
    """Learn how UCB works, in eight short chapters that you play.

    With no CHAPTER, goes on where you left off.

    \b
    Examples:
      slotgame tour
      slotgame tour 5
    """
    start = None if chapter is None else read_chapter(chapter)
    options.show(lambda: partial(take_tour, chapter=start))

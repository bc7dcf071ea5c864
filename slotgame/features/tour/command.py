"""`slotgame tour`."""

from functools import partial

import click

from slotgame.cli import options
lazy from slotgame.features.tour.screen import take_tour
lazy from slotgame.features.tour.words import Topic
lazy from slotgame.text.parsing import read_whole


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
    start = None if chapter is None else Topic(read_whole(chapter, "the chapter", 1, len(Topic)))
    options.show(lambda: partial(take_tour, chapter=start))

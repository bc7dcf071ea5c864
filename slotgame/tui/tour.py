"""Opens the tour, keeps the player's place in it, and runs its game against UCB."""

from typing import ClassVar

from slotgame.storage.tour import keep_place, kept_place
from slotgame.text.tour import Topic
from slotgame.tui.page import BACK
from slotgame.tui.reports import GameEnded, HelpAsked, Report
from slotgame.tui.screens.help import HelpScreen
from slotgame.tui.screens.play import PlayScreen
from slotgame.tui.screens.tour import TourScreen
from slotgame.tui.shell import Shell
from slotgame.tui.tour_reports import ChapterAsked, PracticeAsked


class PracticeScreen(PlayScreen):
    """A game that is not saved, and from which Esc leads back to the tour."""

    BINDINGS: ClassVar = [BACK, *PlayScreen.BINDINGS]


def take_tour(app: Shell, chapter: Topic | None = None) -> None:
    """Open the tour over whatever is showing, at a chapter or else where it was left."""
    tour = TourScreen(chapter or kept_place(), keep_place)

    def follow(report: Report) -> None:
        match report:
            case PracticeAsked(game):
                app.open(PracticeScreen(game), follow)
            case GameEnded():
                app.close_pages(down_to=tour)
                tour.action_next()
            case HelpAsked(guide, keys) if app.screen is tour:
                app.open(HelpScreen(guide, keys), follow)
            case ChapterAsked(topic):
                app.close_pages(down_to=tour)
                tour.action_chapter(topic)
            case _:
                app.follow(report)

    app.open(tour, follow)


def visit_chapter(app: Shell, chapter: Topic) -> None:
    """Open a chapter in place of the page that links to it, so that Esc leads back to the game."""
    app.pop_screen()
    take_tour(app, chapter)

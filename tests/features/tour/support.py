"""Takes the tour, with a screen or without one."""

from functools import partial
from types import SimpleNamespace

from slotgame.features.tour.screen import take_tour
from slotgame.features.tour.screen.chapters import CHAPTERS
from slotgame.features.tour.screen.step import Stage
from slotgame.features.tour.words import Topic
from slotgame.ui.animation import Animation


def tour_at(number):
    return partial(take_tour, chapter=Topic(number))


def chapter(number, offers=("match", "puzzles", "go")):
    still = SimpleNamespace(app=SimpleNamespace(animation_level="none"))
    return CHAPTERS[Topic(number)](Stage(Animation(still), offers))


def words(step):
    return " ".join(step.says).replace("`", "")

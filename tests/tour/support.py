"""Takes the tour, with a screen or without one."""

from functools import partial
from types import SimpleNamespace

from slotgame.text.tour import Topic
from slotgame.tui.animation import Animation
from slotgame.tui.chapters.contents import CHAPTERS
from slotgame.tui.tour import take_tour


def tour_at(number):
    return partial(take_tour, chapter=Topic(number))


def chapter(number):
    still = SimpleNamespace(app=SimpleNamespace(animation_level="none"))
    return CHAPTERS[Topic(number)](Animation(still))


def words(step):
    return " ".join(step.says).replace("`", "")

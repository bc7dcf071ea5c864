"""The chapters, in their order: a module each, with its words and its choice of pictures.

A chapter is a list of `Step`s, made afresh from its controls at every frame.
"""

from slotgame.features.tour.screen.chapters.bad_luck import BadLuck
from slotgame.features.tour.screen.chapters.bonus import Bonus
from slotgame.features.tour.screen.chapters.clock import Clock
from slotgame.features.tour.screen.chapters.dial import Dial
from slotgame.features.tour.screen.chapters.how_long import HowLong
from slotgame.features.tour.screen.chapters.rival import Rival
from slotgame.features.tour.screen.chapters.trap import Trap
from slotgame.features.tour.screen.chapters.two_machines import TwoMachines
from slotgame.features.tour.screen.step import Chapter
from slotgame.features.tour.words import Topic

CHAPTERS: dict[Topic, type[Chapter]] = {
    Topic.MEAN: TwoMachines,
    Topic.INTERVAL: Trap,
    Topic.KL_BOUND: BadLuck,
    Topic.RULE: HowLong,
    Topic.UCB: Bonus,
    Topic.VARIANCE: Dial,
    Topic.CLOCK: Clock,
    Topic.RIVAL: Rival,
}

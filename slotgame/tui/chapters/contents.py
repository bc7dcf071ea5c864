"""The chapters, in their order."""

from slotgame.text.tour import Topic
from slotgame.tui.chapters.bad_luck import BadLuck
from slotgame.tui.chapters.bonus import Bonus
from slotgame.tui.chapters.clock import Clock
from slotgame.tui.chapters.how_long import HowLong
from slotgame.tui.chapters.rival import Rival
from slotgame.tui.chapters.step import Chapter
from slotgame.tui.chapters.trap import Trap
from slotgame.tui.chapters.two_machines import TwoMachines
from slotgame.tui.chapters.wild import Wild

CHAPTERS: dict[Topic, type[Chapter]] = {
    Topic.MEAN: TwoMachines,
    Topic.INTERVAL: Trap,
    Topic.UCB: Bonus,
    Topic.KL_BOUND: BadLuck,
    Topic.RULE: HowLong,
    Topic.CLOCK: Clock,
    Topic.VARIANCE: Wild,
    Topic.RIVAL: Rival,
}

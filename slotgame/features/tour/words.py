"""The tour's contents, for whatever links to a chapter."""

from enum import IntEnum
from typing import NamedTuple


class Topic(IntEnum):
    """Each chapter's number, by what it explains."""

    MEAN = 1
    INTERVAL = 2
    KL_BOUND = 3
    RULE = 4
    UCB = 5
    VARIANCE = 6
    CLOCK = 7
    RIVAL = 8


class Heading(NamedTuple):
    title: str
    explains: str


CONTENTS = {
    Topic.MEAN: Heading("Two machines", "the mean"),
    Topic.INTERVAL: Heading("The trap", "95% interval"),
    Topic.KL_BOUND: Heading("Bad machine or bad luck?", "KL, P(best)"),
    Topic.RULE: Heading("How long to look", "the 1/n rule"),
    Topic.UCB: Heading("The benefit of the doubt", "bonus, ucb"),
    Topic.VARIANCE: Heading("How much doubt?", "V_i, regret"),
    Topic.CLOCK: Heading("The clock", "beating UCB"),
    Topic.RIVAL: Heading("The rival", "all together"),
}
# The chapter that explains each figure of the maths screen.
CHAPTER_OF = {
    "m_i": Topic.MEAN,
    "V_i": Topic.VARIANCE,
    "bonus": Topic.UCB,
    "ucb": Topic.UCB,
    "kl(a, b)": Topic.KL_BOUND,
    "95%": Topic.INTERVAL,
    "KL bound": Topic.KL_BOUND,
    "1/n rule": Topic.RULE,
    "P(best)": Topic.KL_BOUND,
}
WELCOME = "New here? Just play, or press n for the menu, which has a ten-minute tour."

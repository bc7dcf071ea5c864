"""A picture of each screen of a match."""

from functools import partial

from slotgame.features.match.screen import open_match
from slotgame.lab.own_agent import own_agent
from tests.features.match.support import finished_match, saved_match
from tests.ui.support import Scene, scenes_test


def match(*progress, **options):
    def first():
        saved_match(*progress, **options)
        return open_match

    return first


def two_rivals_beaten():
    finished_match(rival="thompson", seed=4)
    return open_match


def own_rival():
    return partial(open_match, rival=own_agent("my.py:choose", lambda view: view.mean))


SCENES = {
    "rivals": Scene(two_rivals_beaten, shows="Press Enter to play ucb"),
    "own-rival": Scene(own_rival, shows="home-made"),
    "round": Scene(match(3, 7, like="greedy"), "enter", "LWL▸"),
    "between-rounds": Scene(match(4), shows="you played better"),
    "match-won": Scene(match(10, rival="ucb1"), shows="the next rival: thompson"),
    "match-lost": Scene(match(10, like="greedy", seed=4), shows="but coins decide"),
}
test_scene = scenes_test(
    SCENES,
    "rivals-80x24 round-80x24 between-rounds-80x24 between-rounds-120x40 match-lost-80x24 "
    "match-lost-120x40",
)

"""A picture of each chapter, and of each of the pictures that it has."""

from functools import partial

from tests.features.tour.support import tour_at
from tests.ui.support import Scene, scenes_test


def scene(chapter, keys, shows):
    return Scene(partial(tour_at, chapter), keys, shows)


SCENES = {
    "1-pulls": scene(1, "1 2", "8 pulls left"),
    "2-rescue": scene(2, "1 enter enter 2 2", "95% interval"),
    "3-copies": scene(3, "1", "34 that are lit"),
    "3-piles": scene(3, "1 3 enter", "7 of 21"),
    "3-bound": scene(3, "1 3 enter enter enter", "Here it is 0.05"),
    "4-rule": scene(4, "2 enter enter", "keep trying while"),
    "4-growth": scene(4, "2 enter enter 1", "ln n / kl"),
    "5-solved": scene(5, "2 enter enter", "upper confidence bound"),
    "5-ucb": scene(5, "2 enter enter enter 1 1", "can pass 1"),
    "6-regret": scene(6, "3 enter", "least near 0.1"),
    "6-wild": scene(6, "3 enter enter 2 2 2", "WIN +8"),
    "7-worth": scene(7, "1 enter 2", "60 left"),
    "7-test": scene(7, "1 enter 2 enter enter", "stay on machine 1"),
    "8-advisor": scene(8, "1", "play UCB"),
}
test_scene = scenes_test(
    SCENES,
    "1-pulls-80x24 3-copies-80x24 3-piles-80x24 4-rule-80x24 5-solved-80x24 5-ucb-120x40 "
    "7-worth-80x24",
)

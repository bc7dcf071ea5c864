"""A picture of each chapter, and of each of the pictures that it has."""

from functools import partial

from tests.features.tour.support import tour_at
from tests.ui.support import Scene, scenes_test


def scene(chapter, keys, shows):
    return Scene(partial(tour_at, chapter), keys, shows)


LOWEST_BILL = "enter " * 7
SCENES = {
    "1-pulls": scene(1, "1 2", "8 pulls left"),
    "2-rescue": scene(2, "1 enter enter 2 2", "95% interval"),
    "3-bonus": scene(3, "enter", "benefit of the doubt"),
    "3-regret": scene(3, "enter enter 1 enter", "best V is about 0.1"),
    "3-ucb": scene(3, "enter enter 1 enter enter 1 1", "can pass 1"),
    "4-copies": scene(4, "1", "34 that are lit"),
    "4-piles": scene(4, "1 3 enter", "7 of 21"),
    "4-bound": scene(4, "1 3 enter enter enter", "at most 5 in 100"),
    "5-bill": scene(5, LOWEST_BILL, "10 tries"),
    "5-rule": scene(5, f"{LOWEST_BILL} enter 1", "ln n / D"),
    "6-worth": scene(6, "1 enter 2", "60 left"),
    "6-test": scene(6, "1 enter 2 enter enter", "stay on machine 1"),
    "7-wild": scene(7, "2 2 2", "WIN +8"),
    "8-advisor": scene(8, "1", "play UCB"),
}
test_scene = scenes_test(
    SCENES,
    "1-pulls-80x24 3-regret-80x24 3-ucb-120x40 4-copies-80x24 4-piles-80x24 5-bill-80x24 "
    "6-worth-80x24",
)

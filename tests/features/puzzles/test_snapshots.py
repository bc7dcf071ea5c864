"""A picture of each state of the puzzles."""

from datetime import date
from functools import partial

from slotgame.features.puzzles.screen import daily_five, from_review, practise
from slotgame.game.review import Review
from tests.support import played
from tests.ui.support import Scene, scenes_test


def practice():
    return partial(practise, seed=1)


def daily():
    return partial(daily_five, day=date(2027, 1, 1))


def own():
    return partial(from_review, grades=Review.of(played("random", hall="pachislot")).you)


SCENES = {
    "question": Scene(practice, shows="Which machine now"),
    "wrong": Scene(daily, "1 enter 1 enter 3 enter 4", "WRONG"),
    "flipped": Scene(daily, "1 enter 1 f", "WHAT IF"),
    "daily-result": Scene(daily, "1 enter 2 enter 3 enter 5 enter 3 enter", "4/5"),
    "own-pull": Scene(own, "1", "YOUR PULLS"),
}
test_scene = scenes_test(SCENES, "question-80x24 wrong-80x24 wrong-120x40 daily-result-80x24")

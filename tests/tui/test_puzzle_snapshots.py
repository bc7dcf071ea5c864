"""A picture of each state of the puzzles."""

from datetime import date
from functools import partial

import pytest

from slotgame.game.review import Review
from slotgame.tui.puzzles import daily_five, from_review, practise
from tests.support import played
from tests.tui.support import app_for
from tests.tui.test_snapshots import Scene, stage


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


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, name, size):
    scene = SCENES[name]
    assert snap_compare(
        app_for(scene.first()), terminal_size=size, run_before=partial(stage, scene)
    )

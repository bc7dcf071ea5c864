from functools import partial

from slotgame.lab.own_agent import own_agent
from tests.features.watch.support import watching
from tests.ui.support import Scene, scenes_test


def failing(view):
    return view.mean if view.total < 20 else None


race = partial(watching, "ucb", "thompson", "greedy", "gittins", seed=8)
long_run = partial(watching, "ucb", "greedy", preset="auer-11", pulls=20_000, seed=7)

SCENES = {
    "watch": Scene(partial(watching, "ucb", seed=8), "down down right b", "ucb pulls"),
    "watch-end": Scene(partial(watching, "ucb", seed=8), "end", "new machines"),
    "watch-failed": Scene(partial(watching, own_agent("my.py:choose", failing)), "end", "failed"),
    "agents": Scene(race, "o", "[✓] thompson"),
    "race": Scene(race, "end up", "share of pulls"),
    "race-log": Scene(race, "end tab", "log scale"),
    "long-run": Scene(long_run, "end", "Lai–Robbins"),
}
test_scene = scenes_test(SCENES, "watch-80x24 watch-120x40 race-80x24 long-run-80x24 agents-80x24")

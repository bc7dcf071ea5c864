"""A picture of Stay, the reveal, and each screen of a match."""

from functools import partial

import pytest

from slotgame.lab.own_agent import own_agent
from slotgame.tui import ending, stay
from slotgame.tui.match import open_match
from tests.match_support import finished_match, saved_match
from tests.support import played
from tests.tui.support import Clock, app_for, text, until
from tests.tui.test_snapshots import Scene, stage

every_size = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])


def match(*progress, **options):
    def first():
        saved_match(*progress, **options)
        return open_match

    return first


def two_rungs_up():
    finished_match(rival="thompson", seed=4)
    return open_match


def own_rival():
    return partial(open_match, rival=own_agent("my.py:choose", lambda view: view.mean))


SCENES = {
    "remark": Scene(partial(played, made=31, seed=8), "space", "ucb: "),
    "stay-offered": Scene(partial(played, "gittins", made=20, seed=8), "enter", "Press s"),
    "stay-stopped": Scene(
        partial(played, [1, 1, 1, 0], means="0.5,0.6", seed=27), "s", "Stopped: 2 has"
    ),
    "ladder": Scene(two_rungs_up, shows="Press p to play ucb"),
    "own-rival": Scene(own_rival, shows="home-made"),
    "hall": Scene(match(3, 7, like="greedy"), "enter", "LWL▸"),
    "between-halls": Scene(match(4), shows="you played better"),
    "match-won": Scene(match(10, rival="ucb1"), shows="Next on the ladder: thompson"),
    "match-lost": Scene(match(10, like="greedy", seed=4), shows="but coins decide"),
}


@every_size
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, name, size):
    scene = SCENES[name]
    assert snap_compare(
        app_for(scene.first()), terminal_size=size, run_before=partial(stage, scene)
    )


@every_size
def test_staying(snap_compare, monkeypatch, size):
    monkeypatch.setattr(stay, "PULLS_A_SECOND", 0.001)  # so that it makes only its first pull

    async def start(pilot):
        await pilot.press("s")
        await until(pilot, lambda: "Staying" in text(pilot) and "39/100" in text(pilot))

    app = app_for(played("gittins", made=38, seed=8), animated=True)
    assert snap_compare(app, terminal_size=size, run_before=start)


@every_size
@pytest.mark.parametrize(("age", "shows"), [(0.75, "coins a pull"), (2.0, "was best")])
def test_reveal(snap_compare, monkeypatch, age, shows, size):
    monkeypatch.setattr(ending, "time", clock := Clock())

    async def wait(pilot):
        await until(pilot, lambda: "Game over" in text(pilot))
        clock.now += age
        await until(pilot, lambda: shows in text(pilot))

    app = app_for(played("gittins", seed=8), animated=True)
    assert snap_compare(app, terminal_size=size, run_before=wait)

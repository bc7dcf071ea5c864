"""A picture of every state of the Go screen."""

from dataclasses import replace
from functools import partial

import pytest

from slotgame.go.view import Thought
from slotgame.tui.go import play_go
from tests.go.support import KO, WON, saved_lesson
from tests.tui.support import app_for, settle, text
from tests.tui.test_snapshots import Scene, stage

OPENING = "D4 C3 D3 C5 C4 B4 D5 C6 D6 D2"
LOST_FOR_WHITE = (
    "D4 A1 B2 G1 F2 A7 B6 G7 F6 A4 B4 G4 F4 D1 D2 D7 D6 pass C3 pass E5 pass C5 pass E3"
)
SIZES = {"60x18": (60, 18), "80x24": (80, 24), "120x40": (120, 40)}
every_size = pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)


@pytest.fixture(autouse=True)
def quick_advisor(monkeypatch):
    monkeypatch.setattr("slotgame.go.lesson.ADVISOR_PLAYOUTS", 3_000)
    monkeypatch.setattr("slotgame.tui.screens.go.LEAST_PULLS_TO_SHOW", 100)


def resuming(names="", **settings):
    def first():
        saved_lesson(names, **settings)
        return play_go

    return first


unaided = partial(resuming, advisor_shown=False)
SCENES = {
    "start": Scene(resuming(), shows="The rules"),
    "advice": Scene(resuming(OPENING), shows="P(best)"),
    "unaided": Scene(unaided(OPENING), "t right enter", "White's last choice"),
    "replies": Scene(resuming(OPENING), "i", "White's replies"),
    "random-game": Scene(unaided(OPENING), "right r", "it pays"),
    "ko": Scene(unaided(KO), "right enter", "(a ko)"),
    "scored": Scene(unaided(WON), "p", "You win by 12.5"),
    "resigned": Scene(unaided(OPENING), "x", "You resigned"),
    "it-resigns": Scene(unaided(LOST_FOR_WHITE), shows="White resigns"),
    "help": Scene(unaided(), "?", "You are Black"),
}


@every_size
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, name, size):
    scene = SCENES[name]
    app = app_for(scene.first())
    assert snap_compare(app, terminal_size=size, run_before=partial(stage, scene))


@every_size
def test_thinking(snap_compare, size):
    async def stop_halfway(pilot):
        await settle(pilot)
        screen = pilot.app.screen
        lesson = screen.state.lesson.play(screen.state.cursor + 1)
        search = lesson.search()
        while search.finished < 70:
            search.step()
        thought = Thought(search.snapshot(), search.playouts)
        screen.state = replace(screen.state, lesson=lesson, thought=thought)
        screen.redraw()
        await settle(pilot)
        assert "of 100" in text(pilot)

    assert snap_compare(app_for(unaided(OPENING)()), terminal_size=size, run_before=stop_halfway)


@pytest.mark.parametrize("name", ["advice", "scored"])
def test_in_ascii(snap_compare, name):
    app = app_for(SCENES[name].first())
    app.in_ascii = True
    assert snap_compare(app, run_before=partial(stage, SCENES[name]))

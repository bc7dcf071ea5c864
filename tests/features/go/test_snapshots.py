"""A picture of every state of the Go screen."""

from dataclasses import replace
from functools import partial

import pytest

from slotgame.features.go.rules.view import SearchSoFar
from slotgame.features.go.screen import play_go
from tests.features.go.support import KO, SETTLED, WON, saved_go
from tests.ui.support import Scene, app_for, scenes_test, settle, stage, text

OPENING = "D4 C3 D3 C5 C4 B4 D5 C6 D6 D2"
LOST_FOR_WHITE = (
    "D4 A1 B2 G1 F2 A7 B6 G7 F6 A4 B4 G4 F4 D1 D2 D7 D6 pass C3 pass E5 pass C5 pass E3"
)


@pytest.fixture(autouse=True)
def quick_advisor(monkeypatch):
    monkeypatch.setattr("slotgame.features.go.rules.game.ADVISOR_PLAYOUTS", 3_000)
    monkeypatch.setattr("slotgame.features.go.screen.LEAST_PULLS_TO_SHOW", 100)


def resuming(names="", **settings):
    def first():
        saved_go(names, **settings)
        return play_go

    return first


unaided = partial(resuming, advisor_shown=False)
SCENES = {
    "start": Scene(resuming(), shows="The rules"),
    "advice": Scene(resuming(OPENING), shows="P(best)"),
    "unaided": Scene(unaided(OPENING), "t right enter", "White's choice"),
    "replies": Scene(resuming(OPENING), "i", "White's replies"),
    "random-game": Scene(unaided(OPENING), "right w", "it pays"),
    "ko": Scene(unaided(KO), "right enter", "(a ko)"),
    "warned": Scene(unaided(WON), "y", "Pass now?"),
    "scored": Scene(unaided(SETTLED), "y", "You win by 12.5"),
    "resigned": Scene(unaided(OPENING), "x", "You resigned"),
    "it-resigns": Scene(unaided(LOST_FOR_WHITE), shows="White resigns"),
    "help": Scene(unaided(), "?", "You are Black"),
}
test_scene = scenes_test(SCENES, "start-80x24 advice-60x18 advice-80x24 advice-120x40 scored-80x24")


def test_thinking(snap_compare):
    async def stop_halfway(pilot):
        await settle(pilot)
        screen = pilot.app.screen
        game = screen.state.game.play(screen.state.cursor + 1)
        search = game.search()
        while search.finished < 70:
            search.step()
        thought = SearchSoFar(search.snapshot(), search.playouts)
        screen.state = replace(screen.state, game=game, thought=thought)
        screen.redraw()
        await settle(pilot)
        assert "of 100" in text(pilot)

    assert snap_compare(app_for(unaided(OPENING)()), run_before=stop_halfway, has_snapshot=False)


def test_in_ascii(snap_compare):
    app = app_for(SCENES["scored"].first())
    app.in_ascii = True
    assert snap_compare(app, run_before=partial(stage, SCENES["scored"]))

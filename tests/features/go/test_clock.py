import pytest

from slotgame.features.go.rules import gtp
from slotgame.features.go.rules.search import Search
from tests.ui.support import Clock

OVERRUN = 0.05  # seconds, of every search


@pytest.fixture
def seconds_taken(monkeypatch):
    """Sends commands to an engine that may think for a minute, and times each `genmove`."""
    clock, engine = Clock(), gtp.Engine(60, "", seed=0)
    found = Search(engine.board, 50, seed=0).run()

    def search_for(board, seconds, *_):
        clock.now += max(seconds, 0) + OVERRUN
        return found

    def timed(line):
        began = clock.now
        assert engine.respond(line).startswith("=")
        if line.startswith("genmove"):
            engine.respond("undo")
        return clock.now - began

    monkeypatch.setattr(gtp, "time", clock)
    monkeypatch.setattr(gtp, "search_for", search_for)
    return lambda *lines: [seconds for seconds in map(timed, lines) if seconds]


def test_the_main_time_lasts_a_long_game_and_most_of_it_is_used(seconds_taken):
    assert 20 < sum(seconds_taken("time_settings 30 0 0", *["genmove b"] * 60)) < 30


def test_each_period_of_byo_yomi_holds_its_moves(seconds_taken):
    times = seconds_taken("time_settings 0 10 5", *["genmove b"] * 15)
    assert all(9 < sum(times[first : first + 5]) < 10 for first in (0, 5, 10))


def test_byo_yomi_follows_the_main_time(seconds_taken):
    times = seconds_taken("time_settings 5 2 1", *["genmove b"] * 6)
    assert all(1.5 < seconds < 2 for seconds in times[3:])


def test_time_left_sets_one_colours_clock_until_the_next_game(seconds_taken):
    seconds_taken("time_settings 600 0 0", "time_left B 2 4")
    black, white, next_game = seconds_taken("genmove b", "genmove w", "clear_board", "genmove b")
    assert black < 0.5
    assert white == pytest.approx(next_game) == pytest.approx(30, abs=0.2)


@pytest.mark.parametrize("settings", ["0 1 0", "100000 0 0"])
def test_seconds_is_the_most_that_a_move_takes(seconds_taken, settings):
    assert seconds_taken(f"time_settings {settings}", "genmove w") == [pytest.approx(60 + OVERRUN)]

import random
import threading

import pytest

from slotgame.features.history import screen as history_module
from slotgame.features.history.screen import HistoryScreen
from slotgame.play import replay as replay_module
from slotgame.storage.game_file import GameFile
from slotgame.storage.loading import load
from slotgame.text.formatting import in_all
from tests.support import every_hall, new_game, played, saved
from tests.ui.support import (
    app_for,
    check_sizes,
    is_busy,
    place,
    press,
    running,
    settle,
    text,
    until,
    wheel,
)


async def test_history_replays_a_finished_game_and_resumes_an_unfinished_one():
    saved(played(minute=2))
    unfinished = saved(played(made=12, minute=1, seed=4))
    async with running(new_game()) as pilot:
        await press(pilot, "g")
        await press(pilot, "enter")
        assert "REPLAY" in text(pilot)
        await press(pilot, "v")
        assert "Who won?" in text(pilot)
        await press(pilot, "escape", "escape", "down", "enter", "1")
        assert "pull 13/100" in text(pilot)
    assert load(unfinished).you.made == 13


async def test_history_names_what_it_cannot_open(data):
    held = GameFile.resume(str(saved(played(made=5))))
    (data / "[red]a\x9b0m.json").write_text("{")
    async with running(HistoryScreen()) as pilot:
        assert r"[red]a\x9b0m.json: it is cut short" in text(pilot)
        await pilot.click(offset=place(pilot, "classic"))
        await settle(pilot)
        assert "open in another terminal" in text(pilot)
    held.close()


@pytest.mark.parametrize("width", [60, 80])
async def test_history_keeps_its_figures_beside_long_names(width):
    game = played(hall="pachislot", rival="epsilon-greedy:0.125")
    saved(game)
    lead = game.you.coins(40) - game.rival.coins(40)
    async with running(HistoryScreen(), (width, 24)) as pilot:
        row = text(pilot).split("\n")[place(pilot, "▶")[1]]
        cost = in_all(game.deal.hall, pilot.app.screen.history.entries[0].cost)
        assert row.split()[-2:] == [f"{lead:+,}", cost]


async def test_choosing_the_game_in_hand_returns_to_it():
    async with running(played(made=5)) as pilot:
        await press(pilot, "1", "g", "enter")
        await press(pilot, "1")
        assert "pull 7/100" in text(pilot)


@pytest.mark.parametrize("key", ["q", "escape"])
async def test_leaving_while_the_worst_pull_is_being_found_is_no_error(key, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(replay_module, "grade", lambda players: iter([released.wait()]))
    saved(played(hall="jackpot"))
    async with running(HistoryScreen()) as pilot:
        await pilot.press("enter", "]")
        assert is_busy(pilot.app.screen)
        await pilot.press(key)
    released.set()
    assert not pilot.app.return_code


async def test_the_wheel_moves_through_the_history():
    for minute in range(5):
        saved(played(made=minute + 1, minute=minute))
    async with running(HistoryScreen()) as pilot:
        await wheel(pilot, 1)
        assert "at 2" in text(pilot).split("\n")[place(pilot, "▶")[1]]


async def test_keys_pressed_while_the_history_is_read_are_not_lost(monkeypatch):
    for seed in range(4):
        saved(played(seed=seed, minute=seed))
    released, read = threading.Event(), history_module.read_history
    monkeypatch.setattr(history_module, "read_history", lambda _: released.wait() and read())
    async with app_for(HistoryScreen()).run_test() as pilot:
        await pilot.press("down", "down", "enter")
        released.set()
        await until(pilot, lambda: "REPLAY" in text(pilot))
        assert pilot.app.screen.game.deal.seed == 1


@every_hall
async def test_it_draws_at_any_size(hall):
    saved(played(hall=hall, machines=20, pulls=12))
    async with running(HistoryScreen()) as pilot:
        check_sizes(pilot, random.Random(1))

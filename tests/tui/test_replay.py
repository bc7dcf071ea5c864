import threading

import pytest

from slotgame.game.pull_log import AgentLog
from slotgame.lab.own_agent import own_agent
from slotgame.storage.loading import load
from slotgame.storage.store import GameFile
from slotgame.tui.screens import history as history_module
from slotgame.tui.screens import replay as replay_module
from slotgame.tui.screens.history import HistoryScreen
from slotgame.tui.screens.replay import ReplayScreen
from tests.support import every_hall, new_game, played, saved
from tests.tui.support import app_for, place, press, running, settle, text, until, wheel


@every_hall
async def test_stepping_back_and_then_forward_gives_the_same_screen(hall):
    async with running(ReplayScreen(played(hall=hall, rival="thompson")), (120, 40)) as pilot:
        await press(pilot, "down", "down", "right")
        before = pilot.app.screen.view.canvas.rows
        await press(pilot, "left")
        assert pilot.app.screen.view.canvas.rows != before
        await press(pilot, "home", "end", "home", "down", "down", "right")
        assert pilot.app.screen.view.canvas.rows == before


async def test_the_replay_is_one_key_from_the_result_and_plays_to_the_end():
    async with running(played(pulls=30)) as pilot:
        await press(pilot, "r", *"+++++", "space")
        assert "pull 30/30   the end" in text(pilot)
        await press(pilot, "escape")
        assert "play again" in text(pilot)


async def test_the_mouse_scrubs():
    async with running(ReplayScreen(played())) as pilot:
        replay, y = pilot.app.screen, place(pilot, " game ")[1]
        await pilot.mouse_down(offset=(44, y))
        assert replay.at == 50
        await pilot.mouse_up(offset=(44, y))
        await pilot.click(offset=(78, y))
        assert replay.at == 100
        await pilot.click(offset=(77, y - 1))
        assert replay.at == 98


async def test_keys_visit_the_worst_pulls_in_turn():
    async with running(ReplayScreen(played("random"))) as pilot:
        replay, visited = pilot.app.screen, []
        for key in "]]][":
            await press(pilot, key)
            visited.append(replay.at)
            assert f"At pull {replay.at + 1}, machine" in text(pilot)
        assert visited == [replay.grades.worst[n] for n in (0, 1, 2, 1)]


async def test_one_key_goes_through_every_rival_at_the_same_moment():
    async with running(ReplayScreen(played())) as pilot:
        await press(pilot, "down")
        for name in "greedy gittins random ucb1 epsilon-greedy imed thompson kl-ucb ucb".split():  # noqa: SIM905
            await press(pilot, "r")
            assert f"{name} pulls" in text(pilot)
            assert "pull 10/100" in text(pilot)


async def test_history_replays_a_finished_game_and_resumes_an_unfinished_one():
    saved(played(minute=2))
    unfinished = saved(played(made=12, minute=1, seed=4))
    async with running(new_game()) as pilot:
        await press(pilot, "g")
        await press(pilot, "enter")
        assert "REPLAY" in text(pilot)
        await press(pilot, "v")
        assert "ladder" in text(pilot)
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
    margin = game.you.coins(40) - game.rival.coins(40)
    async with running(HistoryScreen(), (width, 24)) as pilot:
        row = text(pilot).split("\n")[place(pilot, "▶")[1]]
        assert row.split()[-3:-1] == [f"{margin:+,}"] * 2


async def test_choosing_the_game_in_hand_returns_to_it():
    async with running(played(made=5)) as pilot:
        await press(pilot, "1", "g", "enter")
        await press(pilot, "1")
        assert "pull 7/100" in text(pilot)


async def test_another_rival_plays_after_one_has_hung():
    asked, released, game = threading.Event(), threading.Event(), played()
    hangs = AgentLog(game.deal, own_agent("hangs", lambda view: asked.set() or released.wait()))
    async with app_for(ReplayScreen(game, hangs)).run_test() as pilot:
        await until(pilot, asked.is_set)
        await press(pilot, "r", "end")
        assert "pull 100/100" in text(pilot)
    released.set()


@pytest.mark.parametrize("key", ["q", "escape"])
async def test_leaving_while_the_worst_pull_is_being_found_is_no_error(key, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(replay_module, "grade", lambda players: iter([released.wait()]))
    saved(played(hall="jackpot"))
    async with running(HistoryScreen()) as pilot:
        await pilot.press("enter", "]")
        assert pilot.app.screen.busy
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
    monkeypatch.setattr(history_module, "read_history", lambda: released.wait() and read())
    async with app_for(HistoryScreen()).run_test() as pilot:
        await pilot.press("down", "down", "enter")
        released.set()
        await until(pilot, lambda: "REPLAY" in text(pilot))
        assert pilot.app.screen.game.deal.seed == 1

import math
import random
import threading

import pytest

from slotgame.lab.own_agent import own_agent
from slotgame.ui import playback
from tests.features.watch.support import watching
from tests.support import every_hall, played
from tests.ui.support import Clock, check_after_each, is_busy, press, running, text, until


@pytest.mark.parametrize("name", ["ucb", "thompson"])
async def test_the_pulls_are_the_same_at_every_speed(name):
    pulls = []
    for speed, keys in (2, ["right"] * 30), (200, ["space"]), (math.inf, ["space"]):
        async with running(watching(name, speed=speed, pulls=30)) as pilot:
            await press(pilot, *keys)
            assert "Press p for new machines" in text(pilot)
            pulls.append(pilot.app.screen.players[0].machines.tolist())
    assert pulls == [played(name, pulls=30).you.machines.tolist()] * 3


async def test_a_pause_leaves_nothing_running():
    screen, ticks = watching("ucb"), []
    screen.tick = lambda: ticks.append(1)
    async with running(screen) as pilot:
        await pilot.press("space")
        await until(pilot, lambda: ticks)
        await press(pilot, "space")
        assert "paused" in text(pilot)
        await pilot.pause(0.1)
        ticks.clear()
        await pilot.pause(0.2)
        assert not ticks


async def test_the_true_settings_show_only_when_asked_for():
    async with running(watching("ucb"), (120, 40)) as pilot:
        assert "◆" not in text(pilot)
        await press(pilot, "b")
        assert text(pilot).count("◆") == 1 + 5


@pytest.mark.parametrize("others", [[], ["ucb"]])
async def test_an_agent_that_fails_gives_a_message_and_the_others_play_on(others):
    broken = own_agent("my.py:choose", lambda view: view.mean * (1 // (view.total < 20)))
    async with running(watching(broken, *others)) as pilot:
        await press(pilot, "end")
        assert "failed at pull 21 of seed 3: it raised ZeroDivisionError" in text(pilot)
        assert pilot.app.screen.at == (100 if others else 20)


async def test_agents_are_chosen_on_screen_and_race_on_the_same_tape():
    async with running(watching("ucb")) as pilot:
        await press(pilot, "o", "space", "down", "space", "enter", "end")
        plays = pilot.app.screen.players
        assert [play.name for play in plays] == ["random", "ucb1", "ucb"]
        assert {play.deal.seed for play in plays} == {3}
        await press(pilot, "tab")
        assert "log scale" in text(pilot)
        await press(pilot, "o", *["down", "space"] * 5, "down", "down", "space", "down", "space")
        await press(pilot, "enter")
        assert "from 1 to 6 agents" in str(pilot.app.screen.query_one("#problem").content)


async def test_watching_from_a_game_does_not_give_its_machines_away():
    game = played(made=5)
    async with running(game) as pilot:
        await pilot.press("w", "space")
        assert pilot.app.screen.players[0].deal.seed != game.deal.seed
        await press(pilot, "escape")
        assert "pull 5/100" in text(pilot)


async def test_the_speed_keys_go_through_the_speeds_and_stop_at_the_ends():
    async with running(watching("ucb")) as pilot:
        for keys, speed in ("+", "4/s"), ("==", "20/s"), ("-" * 6, "1/s"), ("+" * 10, "top speed"):
            await press(pilot, *keys)
            assert f"paused, {speed}" in text(pilot)


async def test_playback_makes_as_many_pulls_a_second_as_its_speed(monkeypatch):
    monkeypatch.setattr(playback, "time", clock := Clock())
    async with running(screen := watching("ucb", speed=8)) as pilot:
        await pilot.press("space")
        for seconds, at in (0.1, 0), (0.41, 4), (1, 12):
            clock.now += seconds
            screen.tick()
            await until(pilot, lambda: not is_busy(screen))
            assert screen.at == at


async def test_another_agent_plays_after_one_has_hung():
    asked, released = threading.Event(), threading.Event()
    hangs = own_agent("hangs", lambda view: asked.set() or released.wait())
    async with running(watching(hangs)) as pilot:
        await pilot.press("end")
        await until(pilot, asked.is_set)
        await pilot.press("o", "space", "end", "space", "enter")
        await press(pilot, "end")
        assert "random won" in text(pilot)
    released.set()


async def test_a_users_agent_shows_its_own_scores_and_not_ucbs():
    async with running(watching(own_agent("mine", lambda view: [7, 8, 9, 77, 6]))) as pilot:
        await press(pilot, "down")
        assert " score " in text(pilot)
        assert " 77 " in text(pilot)
        assert "ucb" not in text(pilot)


@every_hall
@pytest.mark.parametrize(("machines", "pulls"), [(2, 1), (3, 2), (7, 30), (20, 12), (13, 150)])
async def test_every_view_draws_at_any_size(hall, machines, pulls):
    luck, deal = random.Random(machines), {"hall": hall, "machines": machines, "pulls": pulls}
    for screen, keys in (
        (watching("ucb", **deal), ["b", "tab", "tab", "down", "tab", "end", "tab", "tab", "tab"]),
        (watching("ucb", "greedy", "imed", "random", "ucb1", "gittins", **deal), ["end", "tab"]),
    ):
        async with running(screen) as pilot:
            await check_after_each(pilot, keys, luck)


@pytest.mark.parametrize(
    ("hall", "means"), [("classic", "0,0"), ("classic", "0,1"), ("jackpot", "0,1000")]
)
async def test_means_at_their_limits_draw(hall, means):
    async with running(watching("ucb", hall=hall, means=means)) as pilot:
        await check_after_each(pilot, ["end", "tab", "tab"], random.Random(1))


async def test_space_at_the_end_plays_from_the_start():
    async with running(screen := watching("ucb", speed=1)) as pilot:
        await press(pilot, "end")
        await pilot.press("space")
        assert screen.playing
        assert screen.at < 10

import math

import pytest

from slotgame.lab.own_agent import own_agent
from tests.support import played
from tests.tui.support import press, running, text, watching


@pytest.mark.parametrize("name", ["ucb", "thompson"])
async def test_the_pulls_are_the_same_at_every_speed(name):
    pulls = []
    for speed, keys in (2, ["right"] * 30), (200, ["space"]), (math.inf, ["space"]):
        async with running(watching(name, speed=speed, pulls=30)) as pilot:
            await press(pilot, *keys)
            assert "Press n for a new hall" in text(pilot)
            pulls.append(pilot.app.screen.players[0].machines.tolist())
    assert pulls == [played(name, pulls=30).you.machines.tolist()] * 3


async def test_a_pause_leaves_nothing_running():
    async with running(watching("ucb")) as pilot:
        await press(pilot, "space", "space")
        assert "paused" in text(pilot)
        assert not pilot.app.workers


async def test_the_true_settings_show_only_when_asked_for():
    async with running(watching("ucb"), (120, 40)) as pilot:
        assert "◆" not in text(pilot)
        await press(pilot, "s")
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
        await press(pilot, "a", "space", "down", "space", "enter", "end")
        plays = pilot.app.screen.players
        assert [play.name for play in plays] == ["random", "ucb1", "ucb"]
        assert {play.deal.seed for play in plays} == {3}
        await press(pilot, "x")
        assert "log scale" in text(pilot)
        await press(pilot, "a", *["down", "space"] * 5, "down", "down", "space", "down", "space")
        await press(pilot, "enter")
        assert "from 1 to 6 agents" in str(pilot.app.screen.query_one("#problem").content)


async def test_watching_from_a_game_does_not_give_its_machines_away():
    game = played(made=5)
    async with running(game) as pilot:
        await pilot.press("w", "space")
        assert pilot.app.screen.players[0].deal.seed != game.deal.seed
        await press(pilot, "escape")
        assert "pull 5/100" in text(pilot)

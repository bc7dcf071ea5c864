"""A game in the hall whose machines change."""

import re

import numpy as np

from slotgame.game.stay import longest_stay, overtaken
from tests.support import played
from tests.ui.support import press, running, text


async def test_an_idle_machine_is_advised_because_it_may_have_changed():
    game = played("ucb", hall="drift", seed=1)
    at = next(at for at in range(20, 100) if game.advice(at).pick != game.advice(at).leader)
    pick, idle = game.advice(at).pick, game.you.idle(at)
    async with running(played("ucb", made=at, hall="drift", seed=1)) as pilot:
        said = f"explore {pick + 1}, not tried for {idle[pick]} pulls: it may have changed."
        assert said in text(pilot)
        assert f"last paid {game.you.recent(at, 1)[pick][0]} " in text(pilot)
        await press(pilot, "1", "2", "3", "4")
        assert "Coach" not in text(pilot)


def test_a_stay_goes_by_the_latest_payouts():
    you, differ = played("random", hall="drift").you, 0
    for at in range(20, 100):
        latest, (pulls, coins) = np.ravel(you.recent(at, 1)), you.own(at)
        assert (overtaken(you, 0, at) is None) == (latest[0] == latest.max())
        differ += latest.argmax() != (coins / pulls).argmax()
    assert differ > 10
    assert longest_stay(you, 0, 99) == 5


async def test_the_review_judges_by_regret_and_pictures_the_true_means():
    game = played("greedy", hall="drift")
    async with running(game) as pilot:
        shown = text(pilot)
        assert f"you {game.you.regret(100):,.0f}, ucb {game.rival.regret(100):,.0f}." in shown
        assert shown.count("no coach and no grades") == 1
        for player in game.you, game.rival:
            row = re.search(rf"(\d{{50,}}) {player.name}", shown)[1]
            assert row[0] + row[-1] == "".join(map(str, player.machines[[0, -1]] + 1))
        assert shown.count("●") == 1 + len(row)
        await press(pilot, "c")
        assert f"coins, regret {game.you.regret(100):,.0f}" in pilot.app.clipboard
        await press(pilot, "escape", "tab")
        assert re.search(rf"▶ you +{game.you.regret(100):,.0f}", text(pilot))


async def test_the_maths_does_not_call_a_machines_pulls_n_i_where_they_fade():
    async with running(played([0] * 4 + [1, 2, 3] * 12, hall="drift")) as pilot:
        await press(pilot, "m", "right")
        assert "machine 1: 4 pulls of n = 40" in text(pilot)

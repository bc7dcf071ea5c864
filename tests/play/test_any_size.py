"""Every screen draws, with its keys in view, whatever the game and the terminal."""

import random

import pytest

from slotgame.play.replay import ReplayScreen
from slotgame.text.width import cells, clip
from slotgame.ui.cabinets.floor import Motion
from tests.support import every_hall, played
from tests.ui.support import check_after_each, check_sizes, press, running


@every_hall
@pytest.mark.parametrize(("machines", "pulls"), [(2, 1), (3, 2), (7, 30), (20, 12), (13, 150)])
async def test_every_screen_draws_at_any_size(hall, machines, pulls):
    luck, deal = random.Random(machines), {"hall": hall, "machines": machines, "pulls": pulls}
    async with running(played("random", made=pulls - 1, **deal)) as pilot:
        for age in (0.1, 0.6) * (pulls > 1):
            pilot.app.screen.animation.motion = Motion(age, 5)
            check_sizes(pilot, luck)
        pilot.app.screen.animation.stop()
        for keys in [], ["m"], ["m", "?"], ["?", "a"], ["n"], ["escape", "1"]:
            await press(pilot, *keys)
            check_sizes(pilot, luck)
    async with running(ReplayScreen(played(**deal))) as pilot:
        await check_after_each(pilot, ["b", "down", "end"], luck)


@pytest.mark.parametrize(
    ("hall", "means"), [("classic", "0,0"), ("classic", "0,1"), ("jackpot", "0,1000")]
)
async def test_means_at_their_limits_draw(hall, means):
    async with running(played(made=29, hall=hall, means=means, pulls=30)) as pilot:
        await check_after_each(pilot, ["m", "right", "m", "1", "r", "end"], random.Random(1))


def test_wide_and_invisible_characters_keep_a_row_in_line():
    assert cells("山e\u0301\ufe0f") == ("山", "", "e\u0301")
    assert clip("山田太郎", 6) == "山田…"

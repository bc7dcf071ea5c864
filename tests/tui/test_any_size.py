"""Every screen draws, with its keys in view, whatever the game and the terminal."""

import random

import pytest

from slotgame.render.canvas import Canvas, cells, clip
from slotgame.tui.parts.floor import Motion
from slotgame.tui.screens.replay import ReplayScreen
from tests.support import every_hall, played, saved
from tests.tui.support import press, running, watching


def check_sizes(pilot, luck):
    sizes = [(luck.randint(60, 220), luck.randint(18, 70)) for _ in range(3)]
    for size in (60, 18), (80, 24), (110, 36), (60, 70), (300, 18), *sizes:
        canvas = Canvas(*size)
        pilot.app.screen.paint(canvas)
        assert {len(part) for row in canvas.rows for part in row} == {size[0]}
        assert "q quit" in "".join(canvas.rows[-1][0])
        assert "nan" not in "".join("".join(chars) for chars, _, _ in canvas.rows)


@every_hall
@pytest.mark.parametrize(("machines", "pulls"), [(2, 1), (3, 2), (7, 30), (20, 12), (13, 150)])
async def test_every_screen_draws_at_any_size(hall, machines, pulls):
    luck, deal = random.Random(machines), {"hall": hall, "machines": machines, "pulls": pulls}
    saved(played(**deal))
    async with running(played("random", made=pulls - 1, **deal)) as pilot:
        for age in (0.1, 0.6) * (pulls > 1):
            pilot.app.screen.animation.motion = Motion(age, 5)
            check_sizes(pilot, luck)
        pilot.app.screen.animation.stop()
        for keys in [], ["m"], ["m", "?"], ["?", "a"], ["g"], ["escape", "n"], ["escape", "1"]:
            await press(pilot, *keys)
            check_sizes(pilot, luck)
    for screen, keys in (
        (ReplayScreen(played(**deal)), ["s", "down", "end"]),
        (watching("ucb", **deal), ["s", "v", "v", "down", "v", "end", "v", "x", "v"]),
        (watching("ucb", "greedy", "imed", "random", "ucb1", "gittins", **deal), ["end", "v"]),
    ):
        async with running(screen) as pilot:
            for key in keys:
                await press(pilot, key)
                check_sizes(pilot, luck)


@pytest.mark.parametrize(
    ("hall", "means"), [("classic", "0,0"), ("classic", "0,1"), ("jackpot", "0,1000")]
)
async def test_means_at_their_limits_draw(hall, means):
    luck = random.Random(1)
    for first, keys in (
        (played(made=29, hall=hall, means=means, pulls=30), ["m", "right", "m", "1", "r", "end"]),
        (watching("ucb", hall=hall, means=means), ["end", "v", "v"]),
    ):
        async with running(first) as pilot:
            for key in keys:
                await press(pilot, key)
                check_sizes(pilot, luck)


def test_wide_and_invisible_characters_keep_a_row_in_line():
    assert cells("山e\u0301\ufe0f") == ("山", "", "e\u0301")
    assert clip("山田太郎", 6) == "山田…"

from datetime import date

import pytest

from slotgame.app.menu import ITEMS
from slotgame.game import codes
from tests.support import new_game, played, pulls_saved
from tests.ui.support import menu_key, place, press, running, settle, text


@pytest.fixture(autouse=True)
def today(monkeypatch):
    """The daily game is that of one day, whatever the clock says."""
    challenge = codes.daily(date(2027, 1, 1))
    monkeypatch.setattr(codes, "daily", lambda day=None: challenge)
    return challenge


@pytest.mark.parametrize("item", ITEMS, ids=lambda item: item.title)
async def test_one_key_opens_each_item(item):
    async with running(played(made=3, hall="jackpot")) as pilot:
        await press(pilot, "n")
        game, menu = pilot.app.screen_stack[1:]
        await pilot.press(menu_key(item.title))
        await pilot.pause()
        assert pilot.app.screen not in (game, menu) or pilot.app.in_ascii


async def test_the_menu_works_by_arrows_and_by_mouse():
    async with running(new_game()) as pilot:
        await press(pilot, "n")
        await pilot.click(offset=place(pilot, "Daily game"))
        await settle(pilot)
        assert "daily" in text(pilot)
        await press(pilot, "n", "up", "down", "enter")
        assert "classic" in text(pilot)


async def test_the_daily_game_goes_on_where_it_was_left(today):
    async with running(new_game()) as pilot:
        await press(pilot, "n", "2", "1", "2", "n", "2", "3", "n", "1", "n", "2")
        game = pilot.app.file.game
        assert (game.deal, game.advisor_allowed) == today
        assert "pull 3/100" in text(pilot)
    assert pulls_saved() == [3]

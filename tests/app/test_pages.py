"""What the pages share, and the way from one to another."""

from textual.geometry import Region

from slotgame.app.menu import MenuScreen
from slotgame.storage.game_file import resume_latest
from tests.support import new_game, played
from tests.ui.support import press, running, text


async def test_a_notice_lasts_until_the_next_key():
    async with running(new_game()) as pilot:
        pilot.app.screen.tell("Mind the gap.")
        await pilot.pause()
        assert "Mind the gap." in text(pilot)
        await press(pilot, "right")
        assert "Mind the gap." not in text(pilot)


async def test_a_game_that_was_left_for_another_is_not_resumed_unasked():
    async with running(played(made=7)) as pilot:
        await press(pilot, "n", "1")
    assert resume_latest() is None


async def test_arrows_go_through_the_machines_on_the_maths_screen():
    async with running(played(made=20)) as pilot:
        await press(pilot, "1", "m", "right")
        assert "machine 2: n_i" in text(pilot)
        await press(pilot, "left", "left")
        assert "machine 5: n_i" in text(pilot)


async def test_a_row_that_is_asked_for_before_the_page_has_a_size_is_blank():
    async with running(new_game()):
        (strip,) = MenuScreen().view.render_lines(Region(0, 3, 80, 1))
    assert strip.text == " " * 80

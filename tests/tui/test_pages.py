"""What the pages share, and the way from one to another."""

from textual.geometry import Region

from slotgame.storage.store import resume_latest
from slotgame.tui.screens.history import HistoryScreen
from tests.support import new_game, played
from tests.tui.support import press, running, text, watching


async def test_a_notice_lasts_until_the_next_key():
    async with running(new_game()) as pilot:
        pilot.app.screen.tell("Mind the gap.")
        await pilot.pause()
        assert "Mind the gap." in text(pilot)
        await press(pilot, "right")
        assert "Mind the gap." not in text(pilot)


async def test_a_game_that_was_left_for_another_is_not_resumed_unasked():
    async with running(played(made=7)) as pilot:
        await press(pilot, "n", "n")
    assert resume_latest() is None


async def test_space_at_the_end_plays_from_the_start():
    async with running(screen := watching("ucb", speed=1)) as pilot:
        await press(pilot, "end")
        await pilot.press("space")
        assert screen.playing
        assert screen.at < 10


async def test_arrows_go_through_the_machines_on_the_maths_screen():
    async with running(played(made=20)) as pilot:
        await press(pilot, "1", "m", "right")
        assert "machine 2: n_i" in text(pilot)
        await press(pilot, "left", "left")
        assert "machine 5: n_i" in text(pilot)


async def test_one_key_turns_a_review_into_puzzles_and_escape_comes_back():
    async with running(played("random")) as pilot:
        await press(pilot, "z")
        assert "1 of 5: choose again" in text(pilot)
        await press(pilot, "escape")
        assert "ladder" in text(pilot)


async def test_only_the_very_first_game_offers_the_tour_and_the_offer_takes_no_key():
    async with running(game := new_game()) as pilot:
        assert "ten-minute tour" in text(pilot)
        await press(pilot, "1")
        assert "tour" not in text(pilot)
        assert game.you.made == 1
    async with running(new_game(seed=4)) as pilot:
        assert "tour" not in text(pilot)


async def test_a_row_that_is_asked_for_before_the_page_has_a_size_is_blank():
    async with running(new_game()):
        (strip,) = HistoryScreen().view.render_lines(Region(0, 3, 80, 1))
    assert strip.text == " " * 80

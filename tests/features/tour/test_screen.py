"""The tour in the app: its keys and clicks, its place, and the links into it."""

import pytest

from slotgame.features.tour.screen import take_tour
from slotgame.features.tour.screen.controls import Options
from slotgame.features.tour.store import is_newcomer, keep_place, kept_place
from slotgame.features.tour.words import CONTENTS, Topic
from slotgame.play.screen import PlayScreen
from slotgame.storage.folder import game_files, remember
from tests.features.tour.support import tour_at
from tests.support import new_game, played, saved
from tests.ui.support import place, press, running, settle, text, top_page, until, wheel


async def click(pilot, words, along=0):
    x, y = place(pilot, words)
    await pilot.click(offset=(x + along, y))
    await settle(pilot)


async def test_enter_and_a_digit_walk_the_whole_tour_and_leave_no_record():
    async with running(take_tour) as pilot:
        tour, titles = pilot.app.screen, []
        while "end of the tour" not in text(pilot):
            titles.append(CONTENTS[tour.topic].title)
            if isinstance(tour.step.control, Options):
                await tour.action_press(1)
            else:
                await tour.action_enter()
            await settle(pilot)
    assert list(dict.fromkeys(titles)) == [heading.title for heading in CONTENTS.values()]
    assert game_files() == []
    assert kept_place() == 1


async def test_a_held_enter_stops_at_a_guess():
    async with running(tour_at(1)) as pilot:
        await press(pilot, *["enter"] * 14)
        assert "really the better machine?" in text(pilot)
        assert "Choose first" in text(pilot)
        await press(pilot, "right", "right", "enter")
        assert "✓ Right: machine 2" in text(pilot)


async def test_going_back_and_skipping_keep_the_place():
    async with running(tour_at(3)) as pilot:
        await press(pilot, "3", "backspace")
        assert "how many would do as badly" in text(pilot)
        await press(pilot, "backspace")
        assert "The trap" in text(pilot)
        await press(pilot, "[", "[", "[", "]", "?", "7")
        assert "The clock" in text(pilot)
    async with running(take_tour) as pilot:
        assert "The clock" in text(pilot)


@pytest.mark.parametrize("number", range(1, 9))
def test_a_place_is_kept_as_a_chapters_number(number):
    remember("tour", str(number))
    assert kept_place() == number


@pytest.mark.parametrize("kept", ["", "0", "9", "banana"])
def test_a_spoilt_place_is_the_first_chapter(kept):
    remember("tour", kept)
    assert kept_place() == 1


@pytest.mark.parametrize("begin", [lambda: keep_place(Topic.MEAN), lambda: saved(played(made=1))])
def test_a_newcomer_has_neither_played_nor_toured(begin):
    assert is_newcomer()
    begin()
    assert not is_newcomer()


async def test_the_mouse_guesses_slides_pulls_and_jumps():
    async with running(tour_at(1)) as pilot:
        await click(pilot, "not played")
        assert "9 pulls left" in text(pilot)
        await click(pilot, "3  4")
        await click(pilot, "about 35")
        await click(pilot, "about 2")
        await click(pilot, "◀ ●", along=50)
        assert "won 7 of 21" in text(pilot)
        await click(pilot, "◀")
        assert "won 6 of 18" in text(pilot)
        await wheel(pilot, 2)
        assert "won 4 of 12" in text(pilot)


async def test_a_click_on_a_bonus_pulls_its_machine():
    async with running(tour_at(5)) as pilot:
        await press(pilot, "1", "enter", "enter", "enter")
        await click(pilot, "machine 2, 1 pull")
        assert "machine 2, 2 pulls" in text(pilot)


async def test_enter_moves_a_slider_to_its_goal_by_itself():
    async with running(tour_at(5), animated=True) as pilot:
        await pilot.press("1", "enter")
        assert "still allows it" in text(pilot)
        await until(pilot, lambda: "widest gap" in text(pilot))
        assert pilot.app.screen.step.control.slider.value == 0.3


async def test_the_game_against_ucb_can_be_left_and_finished_and_is_not_saved():
    async with running(tour_at(8)) as pilot:
        tour = pilot.app.screen
        await press(pilot, "1", "1", "space", "escape")
        assert top_page(pilot) is tour
        await press(pilot, "1")
        assert "pull 1/30" in text(pilot)
        await pilot.press(*["space"] * 29)
        await until(pilot, lambda: top_page(pilot) is tour)
        assert "You drew with UCB" in text(pilot)  # as one must who follows it
        await press(pilot, "1")
        assert "pull 0/100" in text(pilot)
    assert game_files() == []


@pytest.mark.parametrize(
    ("page", "link", "title"),
    [
        ("m", "1/n rule", "How long to look"),
        ("m", "V_i", "How much doubt?"),
        ("?", "95% interval", "The trap"),
    ],
)
async def test_a_figure_leads_to_its_chapter_and_esc_back_to_the_game(page, link, title):
    game = played(made=37, seed=8)
    async with running(game) as pilot:
        await press(pilot, "right")
        before = text(pilot)
        await press(pilot, page)
        await click(pilot, link)
        assert title in text(pilot)
        await press(pilot, "1", "escape", page, "3")
        assert "Bad machine or bad luck?" in text(pilot)
        await press(pilot, "escape")
        assert isinstance(top_page(pilot), PlayScreen)
        assert (text(pilot), game.you.made) == (before, 37)


@pytest.mark.parametrize(
    ("offer", "name"), [("match", "a match"), ("puzzles", "puzzles"), ("go", "Go")]
)
async def test_the_end_of_the_tour_leads_to_a_feature_only_if_it_is_there(offer, name):
    asked = []

    def with_only_that_offer(app):
        app.offers = {offer: lambda app: asked.append(offer)}
        take_tour(app, Topic.RIVAL)

    async with running(with_only_that_offer) as pilot:
        await press(pilot, "1", "2", "2")
        assert pilot.app.screen.step.control.options == ["a quick game", name]
        assert ("Go" in text(pilot)) == (offer == "go")
    assert asked == [offer]


async def test_only_the_very_first_game_offers_the_tour_and_the_offer_takes_no_key():
    async with running(game := new_game()) as pilot:
        assert "ten-minute tour" in text(pilot)
        await press(pilot, "1")
        assert "tour" not in text(pilot)
        assert game.you.made == 1
    async with running(new_game(seed=4)) as pilot:
        assert "tour" not in text(pilot)

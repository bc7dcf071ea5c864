import re
import threading
from datetime import date

import pytest

from slotgame.game.codes import daily, read_code
from slotgame.game.game import Game
from slotgame.lab.own_agent import own_agent
from slotgame.play.review import ReviewScreen
from slotgame.play.screen import PlayScreen
from slotgame.storage.game_file import resume_latest
from slotgame.storage.loading import load
from slotgame.storage.store import Store
from slotgame.ui import animation
from slotgame.ui.cabinets.floor import SPIN_SECONDS
from slotgame.ui.drawing.canvas import Canvas
from tests.support import every_hall, new_game, played, pulls_saved
from tests.ui.support import (
    Clock,
    app_for,
    menu_key,
    place,
    press,
    running,
    settle,
    text,
    until,
    wheel,
)


@every_hall
async def test_following_the_advice_by_keyboard_ties_with_the_rival(hall):
    game = new_game(hall, pulls=20)
    async with running(game) as pilot:
        assert ("machines change" if hall == "drift" else "Which pays best?") in text(pilot)
        await press(pilot, *["space"] * 20)
        assert "pull for pull" in text(pilot)
        assert "Working out" not in text(pilot)
    assert load(pilot.app.file.path).you.machines.tolist() == game.rival.machines.tolist()


async def test_digits_arrows_and_hjkl_pull_the_machines_that_they_name():
    game = new_game(machines=10)
    async with running(game) as pilot:
        keys = "3 0 right enter l l enter h enter left enter j enter up enter"
        await press(pilot, *keys.split())
    assert (game.you.machines + 1).tolist() == [3, 10, 1, 3, 2, 1, 2, 1]


async def test_a_digit_with_no_machine_does_nothing():
    game = new_game()
    async with running(game) as pilot:
        await press(pilot, "6", "0")
    assert game.you.made == 0


async def test_a_whole_game_by_mouse():
    game = new_game(pulls=10)
    async with running(game) as pilot:
        for pull in range(10):
            await pilot.click(offset=(8 + 16 * (pull % 5), 6))
        await settle(pilot)
        assert game.you.machines.tolist() == [0, 1, 2, 3, 4] * 2
        await pilot.click(offset=place(pilot, "play on"))
        await settle(pilot)
        assert "pull 0/10" in text(pilot)


async def test_the_last_of_20_machines_scrolls_into_view():
    async with running(new_game(machines=20)) as pilot:
        assert "20" not in text(pilot).replace("20%", "")
        await press(pilot, "left")
        assert "▸20◂" in text(pilot)


async def test_keys_after_the_last_pull_do_not_dismiss_the_result():
    async with running(new_game(pulls=3)) as pilot:
        await press(pilot, *["1", "space", "enter"] * 4)
        assert isinstance(pilot.app.screen, ReviewScreen)


async def test_nothing_gives_the_result_away_until_the_reels_stop(monkeypatch):
    monkeypatch.setattr(animation, "time", clock := Clock())
    game = new_game(means="1,1")
    async with running(game, animated=True) as pilot:
        await press(pilot, "right", "left")  # a key takes away the offer of the tour
        table = text(pilot).partition("95%")[2]
        await press(pilot, "1")
        assert "you 0" in text(pilot)
        assert "WIN" not in text(pilot)
        assert text(pilot).partition("95%")[2] == table
        await press(pilot, "2")  # ends the first spin at once
        assert "you 1" in text(pilot)
        assert place(pilot, "WIN")[0] < 40 < place(pilot, "· · ·")[0]
        assert load(pilot.app.file.path).you.made == 2
        clock.now += SPIN_SECONDS + 0.001
        await until(pilot, lambda: "you 2" in text(pilot))
    assert SPIN_SECONDS < 0.5


async def test_each_pull_records_whether_the_advisor_was_seen():
    game = new_game()
    async with running(game) as pilot:
        await press(pilot, "a")
        assert "P(best)" not in text(pilot)
        assert "▼ UCB" not in text(pilot)
        await press(pilot, "1", "a", "a", "1", "1", "m", "escape", "1", "1", "space", "a", "1")
    assert game.advised == [False, True, False, True, False, True, True]


async def test_a_look_at_the_advisor_is_remembered_across_a_restart():
    async with running(new_game()) as pilot:
        await press(pilot, "a", "1", "a", "a")
    async with running(resume_latest()) as pilot:
        assert "P(best)" not in text(pilot)
        await press(pilot, "1", "1")
    assert pilot.app.file.game.advised == [False, True, False]


async def test_a_rival_that_hangs_can_be_replaced_once_the_player_has_finished():
    released = threading.Event()
    game = Game.new(new_game(pulls=7).deal, own_agent("slow", lambda view: released.wait()))
    async with app_for(game).run_test() as pilot:
        await pilot.press("o", *"1111111")
        await pilot.pause()
        assert "Waiting for slow" in text(pilot)
        await press(pilot, "o")
        assert isinstance(pilot.app.screen, ReviewScreen)
        assert game.rival.name == "ucb"
    released.set()


async def test_playing_again_says_so_when_a_saved_rival_is_not_loaded():
    game = played()
    game.rival.name, game.rival.agent = "my.py:choose", None
    async with running(game) as pilot:
        await press(pilot, "p")
        assert "my.py:choose is not loaded, so your rival is ucb" in text(pilot)


async def test_the_help_describes_the_halls_own_advisor():
    async with running(new_game("pachislot")) as pilot:
        await press(pilot, "?")
        assert "BIG" in text(pilot)
        assert "optimism" not in text(pilot)


async def test_the_result_keeps_its_figures_in_the_narrowest_terminal():
    async with running(played(), (60, 18)) as pilot:
        assert "On skill alone" in text(pilot)
        await press(pilot, "tab")
        assert "▶ you" in text(pilot)


async def test_a_challenge_without_the_advisor_offers_no_way_to_it():
    game = new_game(advisor_allowed=False)
    async with running(game) as pilot:
        await press(pilot, "a", "space", "m", "1")
        assert isinstance(pilot.app.screen, PlayScreen)
        assert "P(best)" not in text(pilot)
    assert game.advised == [False]


async def test_play_goes_on_with_a_notice_where_nothing_can_be_saved(data):
    data.write_text("a file, where the folder should be")
    async with running(new_game(pulls=2)) as pilot:
        await press(pilot, "1")
        assert re.search("not being saved: (Not a directory|.* already exists)", text(pilot))
        await press(pilot, "1")
        assert "not being saved" in text(pilot)


async def test_a_failing_rival_is_replaced_without_giving_the_seed_away():
    game = Game.new(new_game(seed=987_654).deal, own_agent("[/x]", lambda view: 1 / 0))
    async with running(game) as pilot:
        assert "[/x] failed at pull 6" in text(pilot)
        assert "987" not in text(pilot)


async def test_the_game_waits_while_the_terminal_is_too_small_and_then_goes_on():
    game = new_game()
    async with running(game) as pilot:
        await press(pilot, *"1111")
        for size in (1, 1), (200, 2), (2, 60), (40, 10):
            await pilot.resize_terminal(*size)
            await until(pilot, lambda size=size: pilot.app.screen.view.canvas.box[2:] == size)
            await press(pilot, "1")
        assert "needs 60×18" in text(pilot)
        await pilot.resize_terminal(80, 24)
        await until(pilot, lambda: "pull 4/100" in text(pilot))
        await press(pilot, "1")
        assert "pull 5/100" in text(pilot)


async def test_a_new_game_keeps_the_old_one():
    async with running(played(made=7)) as pilot:
        await press(
            pilot,
            "n",
            menu_key("Custom game"),
            "down",
            "3",
            "down",
            "5",
            "0",
            "tab",
            "9",
            "enter",
            "1",
        )
        deal = pilot.app.file.game.deal
    assert (deal.machines, deal.pulls, deal.seed) == (3, 50, 9)
    assert pulls_saved() == [1, 7]


@pytest.mark.parametrize(
    ("field", "typed", "problem"),
    [("machines", "21", "from 2 to 20"), ("pulls", "[/x]", "[/x]"), ("code", "0" * 12, "mistyped")],
)
async def test_the_new_game_dialog_names_a_problem_and_stays_open(field, typed, problem):
    async with running(new_game()) as pilot:
        await press(pilot, "n", menu_key("Custom game"))
        pilot.app.screen.query_one(f"#{field}").value = typed
        await press(pilot, "enter")
        assert problem in str(pilot.app.screen.query_one("#problem").content)


async def test_the_custom_game_takes_a_hall_or_a_code():
    async with running(new_game()) as pilot:
        await press(pilot, "n", menu_key("Custom game"), "right", "right", "enter")
        game = pilot.app.file.game
        assert (str(game.deal), game.rival.name) == (
            "pachislot, 8 machines, 40 sittings",
            "gittins",
        )
        await press(pilot, "n", menu_key("Custom game"))
        pilot.app.screen.query_one("#code").value = " 0000-8q2g-7dxe "
        await press(pilot, "enter")
        game = pilot.app.file.game
        assert (game.deal, game.rival.name) == (new_game().deal, "ucb")


async def test_the_result_shares_and_climbs_the_ladder():
    async with running(played("ucb1")) as pilot:
        above = pilot.app.screen.review.next_rival
        await press(pilot, "c")
        assert "slotgame play 0000-8Q2G-7DXE" in pilot.app.clipboard
        await press(pilot, "escape", "o")
        assert f"Your next rival: {above}." in text(pilot)
        await press(pilot, *"o" * len(pilot.app.file.game.agents()), "p")
        assert pilot.app.file.game.rival.name == above


async def test_the_theme_is_remembered():
    async with running(new_game()) as pilot:
        await press(pilot, "t")
    async with running(new_game()) as pilot:
        assert pilot.app.theme == "light"


async def test_the_wheel_chooses_a_machine():
    game = new_game()
    async with running(game) as pilot:
        await wheel(pilot, 3)
        await wheel(pilot, -1)
        await press(pilot, "enter")
    assert game.you.machines.tolist() == [2]


async def test_no_pull_is_shown_before_it_is_saved_and_drawing_never_saves(monkeypatch):
    game, frames = new_game(), []

    def save():
        canvas = Canvas(80, 24)
        screen.paint(canvas)
        frames.append((game.you.made, "".join(canvas.rows[0][0])))

    async with running(game) as pilot:
        screen = pilot.app.screen
        monkeypatch.setattr(Store, "save", lambda _: save())
        await press(pilot, "1", "right", "left")
        assert "pull 1/100" in text(pilot)
        ((made, title),) = frames
    assert made == 1
    assert "pull 0/100" in title


async def test_coins_decide_who_won_in_every_hall():
    game = Game.new(read_code("HBNP-9KGJ-XB4J").deal)
    for key in "4444554444441133".ljust(40, "4"):
        game.pull(int(key) - 1)
    async with running(game) as pilot:
        assert "YOU LOSE" in text(pilot)
        assert "by 790 coins" in text(pilot)


async def test_a_long_page_scrolls_by_key_and_wheel_and_its_marker_covers_no_line():
    async with running(new_game(), (60, 18)) as pilot:
        await press(pilot, "?")
        top = text(pilot)
        assert top.split("\n")[-2].strip() == "↓ more"
        await wheel(pilot, 30)
        assert "↓ more" not in text(pilot)
        assert "to 100 (perfect play)" in text(pilot)
        await press(pilot, "up")
        assert "↓ more" in text(pilot)
        await wheel(pilot, -30)
        assert text(pilot) == top


async def test_a_daily_game_that_is_played_again_shares_as_a_repeat():
    daily_game = {"seed": daily(date(2027, 1, 1)).deal.seed, "advisor_allowed": False}
    for minute, title in enumerate(["daily 2027-01-01: ", "daily 2027-01-01 (a repeat): "]):
        async with running(played(minute=minute, **daily_game)) as pilot:
            await press(pilot, "c")
            assert title in pilot.app.clipboard


async def test_the_reviews_first_view_answers_three_questions_and_the_rest_is_a_key_away():
    async with running(played("random")) as pilot:
        first, at = text(pilot), pilot.app.screen.review.you.mistakes[0].at
        for words in "Who won?", "How much was luck?", f"At pull {at + 1}, machine":
            assert words in first
        assert "Regret" not in first
        await press(pilot, "tab")
        assert "Regret" in text(pilot)
        await press(pilot, "tab", "]")
        assert f"REPLAY   classic   pull {at}/100" in text(pilot)

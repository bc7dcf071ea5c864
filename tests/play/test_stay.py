"""Stay, and the reveal that ends a game."""

import pytest

from slotgame.play import ending, stay
from slotgame.play.review import ReviewScreen
from slotgame.play.screen import PlayScreen
from slotgame.storage.loading import load
from slotgame.ui.cabinets.reveal import REVEAL_SECONDS, revealed_faces
from tests.support import new_game, played
from tests.ui.support import Clock, app_for, place, press, running, settle, text, until


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(ending, "time", clock := Clock())
    return clock


@pytest.fixture
def one_pull_stays(monkeypatch):
    """A stay makes its first pull, and then runs on without another."""
    monkeypatch.setattr(stay, "PULLS_A_SECOND", 0.001)


async def test_a_stay_ends_when_another_machine_has_the_higher_mean_and_saves_each_pull():
    game = played([0] * 4 + [1], means="0,1", advisor_allowed=False)
    async with running(game) as pilot:
        await press(pilot, "left", "s")
        assert "Stopped: 2 has a higher mean than 1, 1.00 to 0.00." in text(pilot)
        assert load(pilot.app.file.path).you.machines[5:].tolist() == [0]


@pytest.mark.parametrize("key", ["2", "s", "q", "n"])
async def test_any_key_stops_a_stay_and_does_nothing_else(key, one_pull_stays):
    game = played([0] * 40, means="1,1")
    async with running(game) as pilot:
        await pilot.press("s")
        await until(pilot, lambda: "Staying on 1" in text(pilot))
        assert text(pilot).split("\n")[-1].strip() == "any key stop"
        await press(pilot, key)
        assert isinstance(pilot.app.screen, PlayScreen)
        assert "Staying" not in text(pilot)
        await press(pilot, "2")
    assert game.you.machines.tolist() == [0] * 41 + [1]


async def test_stay_is_offered_once_a_key_repeats_and_works_by_mouse(one_pull_stays):
    game = played([0] * 3, means="1,0")
    async with running(game) as pilot:
        assert "to stay" not in text(pilot)
        await press(pilot, "1", "1")
        await pilot.click(offset=place(pilot, "Press s to stay on 1"))
        await until(pilot, lambda: "Staying on 1" in text(pilot))
        await pilot.click(offset=(60, 6))  # on the other cabinet
        await settle(pilot)
    assert game.you.machines.tolist() == [0] * 6


async def test_a_stay_spends_no_pull_unseen():
    game = played([0] * 40, means="1,1")
    async with running(game) as pilot:
        await pilot.press("s")
        await pilot.resize_terminal(40, 10)
        await settle(pilot)
        assert 40 < game.you.made < 80


@pytest.mark.parametrize("machines", [2, 5, 20])
def test_the_cabinets_turn_over_one_by_one_and_the_best_last(machines):
    player, order = played(machines=machines, pulls=20).you, []
    for hundredths in range(round(100 * REVEAL_SECONDS)):
        faces = revealed_faces(player, hundredths / 100)
        turned = [face.machine for face in faces if face.truth and face.machine not in order]
        assert len(turned) <= 1
        order += turned
    assert order == player.first_means.argsort().tolist()
    assert REVEAL_SECONDS < 3


async def test_the_reveal_ends_by_itself_in_the_review(clock):
    async with app_for(played(pulls=20), animated=True).run_test() as pilot:
        await until(pilot, lambda: "Now for the true means" in text(pilot))
        assert "coins a pull" not in text(pilot)
        clock.now += 2
        await until(pilot, lambda: "THE BEST" in text(pilot))
        clock.now += 1
        await until(pilot, lambda: isinstance(pilot.app.screen, ReviewScreen))


@pytest.mark.parametrize("key", ["p", "q"])
async def test_a_key_skips_the_reveal_and_does_nothing_else(key, clock):
    async with app_for(game := played(pulls=20), animated=True).run_test() as pilot:
        await until(pilot, lambda: "Game over" in text(pilot))
        await press(pilot, key)
        assert isinstance(pilot.app.screen, ReviewScreen)
        assert pilot.app.screen.game is game


async def test_the_key_that_made_the_last_pull_does_not_skip_the_reveal_while_it_repeats(clock):
    async with running(new_game(means="0,0", pulls=1), animated=True) as pilot:
        await pilot.press("1", "1")
        await until(pilot, lambda: "Game over" in text(pilot))
        await pilot.press("1")
        assert isinstance(pilot.app.screen, PlayScreen)
        clock.now += 1
        await press(pilot, "1")
        assert isinstance(pilot.app.screen, ReviewScreen)


async def test_long_scores_leave_the_count_of_pulls_whole_in_the_large_marquee():
    game = played([0] * 999, hall="normal", means="900,-900", rival="epsilon-greedy")
    async with running(game, (110, 35)) as pilot:
        assert "normal   pull 999/1,000" in text(pilot)
        assert f"{game.you.coins(999):,.2f}" in text(pilot)

import re

import pytest

from slotgame.bandit.prices import price_moments
from slotgame.game.grades import grade
from slotgame.text.reasons import HOW_TO_BEAT_UCB
from tests.support import new_game, played
from tests.ui.support import press, running, text


def coach_says(pilot):
    return "".join(re.findall(r"Coach: .*\.", text(pilot)))


async def test_the_advisor_speaks_for_ucb_before_a_pull_and_the_coach_after_it():
    async with running(new_game(seed=5278927)) as pilot:
        await press(pilot, *"1234")
        assert "▼ UCB ▼" in text(pilot)
        assert "UCB would pull 5: it tries every machine once." in text(pilot)
        await press(pilot, "space")
        assert coach_says(pilot) == "Coach: that cost 0.18 coins. Machine 1 had looked better."
        assert HOW_TO_BEAT_UCB in text(pilot)
        await press(pilot, "1")
        assert not coach_says(pilot)
        await press(pilot, "3")
        assert coach_says(pilot)
        assert HOW_TO_BEAT_UCB not in text(pilot)


@pytest.mark.parametrize("hidden", [{"advised": False}, {"advisor_allowed": False}])
async def test_the_coach_is_silent_without_the_advisor(hidden):
    async with running(played([0, 1, 2, 3], seed=5278927, **hidden)) as pilot:
        await press(pilot, "3")
        assert not coach_says(pilot)
        await press(pilot, "a")
        assert not coach_says(pilot)


async def test_a_stay_ends_when_its_pulls_have_doubled_and_is_priced_as_a_whole():
    async with running(game := played([0] + [1] * 16, seed=3983105)) as pilot:
        await press(pilot, "s")
        assert "Stopped to look again: 2's pulls have doubled, to 32." in text(pilot)
        cost = next(grade([game.you])).costs[17:].sum()
        assert f"those 16 pulls cost {cost:.2f} coins" in coach_says(pilot)


@pytest.mark.parametrize("hall", ["classic", "jackpot", "normal", "pachislot"])
def test_the_review_adds_up_the_coachs_own_figures(hall):
    you = played("random", hall=hall, pulls=12).you
    coached = [price_moments(you.deal.hall, [you.as_seen()], slice(at, at + 1)) for at in range(12)]
    costs = [each.cost[machine, 0] for each, machine in zip(coached, you.machines, strict=True)]
    assert costs == pytest.approx(next(grade([you])).costs, abs=1e-5)

import re

import pytest

from slotgame.play.rivals import CHARACTERS, character_of, remark
from slotgame.ui.drawing.layout import LEAST_WIDTH
from tests.support import new_game, played


def talk(game):
    """What the rival says, by the number of pulls made."""
    return {at: said for at in range(game.you.made + 1) if (said := remark(game, at))}


@pytest.mark.parametrize("hall", ["classic", "jackpot"])
def test_every_remark_is_true(hall):
    claims = set()
    for seed, like in enumerate(["gittins", "random", [0] * 100] * 2):
        game = played(like, hall=hall, seed=seed)
        for at, said in talk(game).items():
            lead = game.you.outcomes(at)[0].sum() - game.rival.outcomes(at)[0].sum()
            untried = game.deal.machines - len(set(game.you.machines[:at].tolist()))
            truths = {
                r"You lead by (\d+)": lead,
                r"I lead by (\d+)": -lead,
                r"left (\d+) machine": untried,
                r"with (\d+) to go": 100 - at,
            }
            for claim, truth in truths.items():
                if found := re.search(claim, said):
                    assert int(found[1]) == truth > 0
                    claims.add(claim)
            assert "level" not in said or lead == 0
    assert len(claims) == 4


def test_the_rival_speaks_at_the_same_pulls_whatever_the_machines_and_seldom():
    games = [played(like, seed=seed) for like in ("random", "greedy") for seed in range(5)]
    (moments,) = {tuple(talk(game)) for game in games}
    assert 0 not in moments
    assert 10 < len(moments) < 25


def test_the_rival_says_the_same_where_only_hidden_things_differ():
    pulls = [0, 1] * 20
    one, other = (played(pulls, rival="greedy", means="1,1,1") for _ in range(2))
    # The scores stay the same. The untried machine changes, and so do the pulls of the rival.
    other.rival = played([1] * 40 + [2] * 60, means="1,1,0").you
    other.rival.name = "greedy"
    other.you = played(pulls, means="1,1,0").you
    assert one.you.gaps.tolist() != other.you.gaps.tolist()
    assert one.rival.machines.tolist() != other.rival.machines.tolist()
    assert talk(one) == talk(other) != {}


def test_a_rival_that_is_still_thinking_says_nothing():
    game = new_game()
    for _ in range(10):
        game.pull(0)
    assert talk(game) == {}


@pytest.mark.parametrize("name", CHARACTERS)
def test_every_remark_fits_the_narrowest_terminal(name):
    for like in "random", "gittins":
        game = played(like, rival="ucb1")
        game.rival.name = name
        for said in talk(game).values():
            assert len(f"{character_of(name).face} {said}") <= LEAST_WIDTH

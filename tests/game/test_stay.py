import statistics

import pytest

from slotgame.game.stay import Overtaken, is_worth_offering, longest_stay, overtaken
from tests.benchmarks.match import PERFECT_PLAY, presses, presses_in_default_games
from tests.support import every_hall, new_game, played


def stops(pulls, machine, **deal):
    return overtaken(played(pulls, **deal).you, machine, len(pulls))


def test_a_stay_goes_on_while_its_mean_is_the_best_or_ties():
    assert stops([0, 1, 2], 0, means="1,1,0") is None
    assert stops([0, 1, 2], 2, means="1,1,0") == Overtaken(0, 1, 0)
    assert stops([0, 1], 0, means="0,0") is None


@pytest.mark.parametrize(
    ("pulls", "offered"),
    [([0, 0], False), ([0, 0, 0], True), ([0, 1, 0, 0], False), ([0, 1, 1, 1], False)],
)
def test_stay_is_offered_to_one_who_repeats_a_machine_that_it_would_pull(pulls, offered):
    player = played(pulls, means="1,0").you
    assert is_worth_offering(player, pulls[-1], len(pulls)) is offered


def test_the_count_of_presses_charges_for_breaking_off_a_stay():
    deal = new_game(means="1,0", pulls=8).deal
    assert presses(deal, [0] * 8) == len("1sss")
    assert presses(deal, [0, 0, 0, 1, 1, 0, 0, 0]) == len("1ss 2s1s")


def test_perfect_play_finishes_a_default_game_in_a_median_of_at_most_20_presses():
    assert statistics.median(presses_in_default_games(PERFECT_PLAY, 150)) <= 20


@every_hall
def test_a_stay_at_most_doubles_a_machines_pulls_and_is_short_where_machines_change(hall):
    player = played([0, 1, 1, 1], hall=hall).you
    assert [longest_stay(player, machine, 4) for machine in range(3)] == (
        [5, 5, 5] if hall == "drift" else [1, 3, 1]
    )

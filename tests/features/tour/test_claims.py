"""What each chapter says, against maths that is worked out here afresh."""

import math
from itertools import product

import numpy as np
import pytest
from scipy.stats import beta, binom

from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.jackpot import JACKPOT
from slotgame.features.tour.rules import patience, reruns, scenes, trials
from slotgame.features.tour.rules.patience import Bill, best_tries, stopping_at
from slotgame.game.pull_log import PullLog
from slotgame.text.formatting import bound
from tests.features.tour.support import chapter, words


def answer(guess):
    return guess.options[guess.right]


def test_1_no_way_of_playing_shows_a_true_mean():
    assert answer(chapter(1).better) == "machine 2"
    for machine, pulls in product((0, 1), range(1, 11)):
        game = PullLog(scenes.TWO_MACHINES, "you")
        game.extend([machine] * pulls)
        assert abs(game.coins(pulls) / pulls - game.settings[machine]) > 0.01


@pytest.mark.parametrize(
    ("firsts", "evidence", "miss"),
    [
        (10, "you tried only one", "You couldn't know."),
        (8, "were tied", "You couldn't know."),  # 4 in 8, and 1 in 2
        (1, "misled you", "You couldn't know."),  # 1 in 1, and 7 in 9
        (5, "were tied", "You couldn't know."),  # 3 in 5 each
        (2, "hinted at that", "Not quite."),  # 1 in 2, and 6 in 8
    ],
)
def test_1_blames_a_wrong_guess_only_if_the_means_gave_a_hint(firsts, evidence, miss):
    two_machines = chapter(1)
    two_machines.game.extend([0] * firsts + [1] * (10 - firsts))
    assert evidence in words(two_machines.steps()[-1])
    assert two_machines.steps()[-1].on_a_miss == miss


def test_2_greedy_never_goes_back_to_the_better_machine():
    game = scenes.played_by("greedy", scenes.TRAP, scenes.TRAP.pulls)
    assert game.own(2).tolist() == [[1, 1], [1, 0]]
    assert game.own(game.made)[0, 1] == 1
    assert game.settings[1] > game.settings[0]
    assert answer(chapter(2).returns) == "never"
    assert game.advice(scenes.GREEDY_PULLS).high[1] > 0.8  # "machine 2's bar starts out huge"


@pytest.mark.parametrize(
    ("pulls", "ending"), [([0] * 8, "You left machine 2 alone"), ([0] * 7 + [1], "you went back")]
)
def test_2_ends_on_what_the_player_did(pulls, ending):
    trap = chapter(2)
    for machine in pulls:
        trap.rescue.press(machine)
    assert ending in words(trap.steps()[-1])


def test_3_the_advice_changes_where_the_formula_says():
    bonus = chapter(3)
    for v in bonus.in_trap.values:
        first, second = 10 / 29 + math.sqrt(v / 29 * math.log(30)), math.sqrt(v * math.log(30))
        assert (v in bonus.freeing) == (second > first)
    assert 0 < len(bonus.freeing) < len(bonus.in_trap.values)


def test_3_every_pull_shrinks_one_bonus_and_visibly_grows_the_other():
    def bonuses(game):
        advice = game.advice(game.made, 0.25)
        return advice.ucb - advice.mean

    for pulls in [0] * 8, [1] * 8, [0, 1] * 4:
        levers = chapter(3).levers
        for machine in pulls:
            before = bonuses(levers.game)
            levers.press(machine)
            change = bonuses(levers.game) - before
            assert change[machine] < 0
            assert change[1 - machine] > 0.005


@pytest.mark.parametrize(("hall", "best"), [(CLASSIC, 0.1), (JACKPOT, 1)], ids=["3", "7"])
def test_regret_falls_and_then_rises(hall, best):
    regrets = [trials.long_games(hall, v).regret for v in trials.VARIANCES]
    lowest = trials.VARIANCES.index(best)
    assert trials.best_variance(hall) == best
    assert (np.diff(regrets[: lowest + 1]) < 0).all()
    assert (np.diff(regrets[lowest:]) > 0).all()
    assert trials.long_games(hall, 0).misled > 2 * trials.long_games(hall, best).misled


def test_3_and_7_have_those_answers():
    assert answer(chapter(3).shape) == "it falls, then rises"
    assert answer(chapter(7).size) == "a bigger V"


@pytest.mark.parametrize("pulls", reruns.PULLS)
def test_4_the_copies_are_a_fair_sample_and_the_bound_caps_them(pulls):
    exact, lit = binom.cdf(pulls // 3, pulls, 0.6), reruns.unlucky_copies(pulls)
    assert lit == (reruns.payouts()[:, :pulls].mean(axis=1) <= 1 / 3 + 1e-9).sum()
    assert binom.ppf(0.05, 100, exact) <= lit <= binom.ppf(0.95, 100, exact)
    assert max(exact, lit / 100) < reruns.kl_bound(pulls)


@pytest.mark.parametrize("pulls", reruns.PULLS)
def test_4_the_short_formula_gives_the_advisors_bound(pulls):
    d = math.log((1 / 3) / 0.6) / 3 + math.log((2 / 3) / 0.4) * 2 / 3
    assert reruns.divergence() == pytest.approx(d)
    assert d == pytest.approx(2 * (0.60 - 0.33) ** 2, rel=0.01)
    assert bound(math.exp(-pulls * round(d, 3))) == bound(reruns.kl_bound(pulls))


def test_4_a_bound_of_five_hundredths_is_not_the_chance_of_being_best():
    bad_luck = chapter(4)
    assert (answer(bad_luck.at_first), answer(bad_luck.later)) == ("about 35", "about 2")
    assert answer(bad_luck.meaning) == "the leader does this badly at most 5% of the time"
    assert reruns.advice_after(21).p_best[1] == pytest.approx(beta.sf(0.6, 8, 15), abs=0.001)
    assert reruns.advice_after(21).p_best[1] < 0.01


def test_5_each_loss_halves_the_advisors_bound():
    for tries in range(1, 14):
        assert Bill(tries, 100).total == pytest.approx(tries + 100 / 2**tries)
        advisors = scenes.advice_on(patience.LEADER, (0, tries)).kl_bound[1]
        assert Bill(tries, 100).kl_bound == pytest.approx(advisors, rel=0.01)


@pytest.mark.parametrize(("n", "tries"), [(1_000, [9, 10]), (1_000_000, [19, 20])])
def test_5_the_rule_gives_as_low_a_bill_as_any(n, tries):
    assert best_tries(n) == tries
    assert stopping_at(1 / n, n).tries == tries[-1]
    assert Bill(tries[0], n).risk > 1 > Bill(tries[-1], n).risk
    for each in patience.TRIES:  # what the hints say on either side
        assert (Bill(each, n).saving_of_a_try > 1) == (each < tries[0])


def test_5_a_factor_of_two_in_n_is_one_try():
    assert [stopping_at(1 / n, n).tries for n in (500, 1_000, 2_000)] == [9, 10, 11]


def test_5_a_fixed_threshold_fails_in_a_long_game():
    lock_ins = [10**power for power in range(2, 7)]
    rule, fixed = [stopping_at(1 / n, n) for n in lock_ins], stopping_at(0.01, 10**6)
    assert rule[0] == stopping_at(0.01, 100)
    assert all(bill.risk <= 1 for bill in rule)
    assert set(np.diff([bill.tries for bill in rule])) == {3, 4}
    assert [bill.tries for bill in rule] == [math.ceil(math.log(n) / patience.D) for n in lock_ins]
    assert fixed.total == pytest.approx(7 + 10**6 / 128)
    assert answer(chapter(5).huge) == "about 20 tries"


def test_6_the_best_pull_turns_on_the_clock_and_ucbs_does_not():
    clock = chapter(6)
    assert (answer(clock.late), answer(clock.early)) == ("machine 1", "machine 2")
    assert scenes.advice_on(*scenes.CLOCK_RECORDS).pick == 1
    assert scenes.against_the_clock(2).pays == pytest.approx([23 / 42, 2 / 5])
    for left in clock.left.values:  # the sums that show must agree with the mark
        position = scenes.against_the_clock(left)
        shown = position.pays.round(2) + position.teaches.round(2)
        teaches, cost = position.teaches[1].round(2), round(23 / 42 - 2 / 5, 2)
        assert teaches != cost
        assert (teaches > cost) == (position.best == 1)
        assert shown[position.best] > shown[1 - position.best] + 0.005
    ucb, gittins = (trials.short_games(CLASSIC, agent).regret for agent in ("ucb", "gittins"))
    assert gittins < 0.8 * ucb


def test_7_the_richest_machine_starts_badly_and_riches_raise_v():
    game = PullLog(scenes.WILD, "you")
    game.extend([int(game.settings.argmax())] * 3)
    assert game.outcomes(3)[0].tolist() == [0, 0, 8]
    assert scenes.advice_on(*scenes.WILD_RECORDS, hall=JACKPOT).v.tolist() == [2, 6, 12]


def test_7_estimated_variances_do_about_as_well_as_the_best_v():
    tuned = trials.long_games(JACKPOT, trials.best_variance(JACKPOT)).regret
    assert trials.long_games(JACKPOT, None).regret == pytest.approx(tuned, rel=0.05)


def test_8_ucb_picks_the_least_tried_machine_though_it_trails():
    advice = chapter(8).advice
    assert advice.pick == advice.ucb.argmax() == advice.pulls.argmin() != advice.leader
    assert advice.in_doubt(advice.pick)

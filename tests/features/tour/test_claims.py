"""What each chapter says, against maths that is worked out here afresh."""

import math
import re
from itertools import product

import numpy as np
import pytest
from scipy.stats import beta, binom, entropy

from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.jackpot import JACKPOT
from slotgame.features.tour.rules import patience, reruns, scenes, trials
from slotgame.features.tour.rules.patience import bad_luck, tries_by_the_rule, waste_and_risk
from slotgame.game.pull_log import PullLog
from slotgame.text.formatting import bound
from tests.features.tour.support import chapter, words


def kl(a, b):
    return entropy([a, 1 - a], [b, 1 - b])


def answer(guess):
    return guess.options[guess.right]


def test_1_no_way_of_playing_shows_a_true_mean():
    assert answer(chapter(1).better) == "machine 2"
    for machine, pulls in product((0, 1), range(1, 11)):
        game = PullLog(scenes.TWO_MACHINES, "you")
        game.extend([machine] * pulls)
        assert abs(game.coins(pulls) / pulls - game.first_means[machine]) > 0.01


@pytest.mark.parametrize(
    ("firsts", "evidence", "miss"),
    [
        (10, "You tried only one", "You couldn't know."),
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
    assert game.first_means[1] > game.first_means[0]
    assert answer(chapter(2).returns) == "never"
    assert game.advice(scenes.GREEDY_PULLS).high[1] > 0.8  # "machine 2's is huge"


def test_2_the_formula_on_show_gives_the_advisors_interval():
    assert "n_i × kl((coins ± 0.5) / n_i, x) = 1.92" in chapter(2).steps()[2].formula[0]
    advice = scenes.advice_on((10, 29), (0, 1))
    ends = (10.5, 29, advice.high[0]), (9.5, 29, advice.low[0]), (0.5, 1, advice.high[1])
    for coins, pulls, x in ends:
        assert pulls * kl(coins / pulls, x) == pytest.approx(1.92, abs=0.005)


@pytest.mark.parametrize(
    ("pulls", "ending"), [([0] * 8, "You left machine 2 alone"), ([0] * 7 + [1], "you went back")]
)
def test_2_ends_on_what_the_player_did(pulls, ending):
    trap = chapter(2)
    for machine in pulls:
        trap.rescue.press(machine)
    assert ending in words(trap.steps()[-1])


@pytest.mark.parametrize("pulls", reruns.PULLS)
def test_3_the_copies_are_a_fair_sample_and_the_bound_caps_them(pulls):
    exact, lit = binom.cdf(pulls // 3, pulls, 0.6), reruns.unlucky_copies(pulls)
    assert lit == (reruns.payouts()[:, :pulls].mean(axis=1) <= 1 / 3 + 1e-9).sum()
    assert binom.ppf(0.05, 100, exact) <= lit <= binom.ppf(0.95, 100, exact)
    assert max(exact, lit / 100) < reruns.kl_bound(pulls)


@pytest.mark.parametrize("pulls", reruns.PULLS)
def test_3_the_short_formula_gives_the_advisors_bound(pulls):
    assert bound(math.exp(-pulls * kl(1 / 3, 0.6))) == bound(reruns.kl_bound(pulls))
    assert math.exp(-2 * pulls * 0.27**2) == pytest.approx(reruns.kl_bound(pulls), abs=0.005)
    assert kl(1 / 3, 0.6) == pytest.approx(2 * 0.27**2, rel=0.01)


def test_3_a_bound_of_five_hundredths_is_not_the_chance_of_being_best():
    luck = chapter(3)
    assert (answer(luck.at_first), answer(luck.later)) == ("about 35", "about 2")
    assert answer(luck.meaning) == "the leader does this badly at most 5% of the time"
    assert reruns.advice_after(21).p_best[1] == pytest.approx(beta.sf(0.6, 8, 15), abs=0.001)
    assert reruns.advice_after(21).p_best[1] < 0.01


def test_4_each_loss_halves_the_advisors_bound():
    for tries in range(1, 17):
        assert waste_and_risk(tries, 100) == pytest.approx(tries + 100 / 2**tries)
        advisors = scenes.advice_on(patience.LEADER, (0, tries)).kl_bound[1]
        assert patience.kl_bound(tries) == pytest.approx(advisors, rel=0.02)


@pytest.mark.parametrize(("n", "tries"), [(1_000, 10), (1_000_000, 20)])
def test_4_the_rule_stops_at_a_risk_of_one_pull_and_no_other_stop_does_better(n, tries):
    assert tries_by_the_rule(n) == tries
    assert n / 2 ** (tries - 1) > 1 > n / 2**tries
    assert waste_and_risk(tries, n) < min(each + n / 2**each for each in range(40)) + 0.05


def test_4_the_tries_grow_like_ln_n():
    for n in 100, 1_000, 10_000, 100_000, 1_000_000:
        assert tries_by_the_rule(n) == math.ceil(math.log(n) / kl(0, 0.5))
        assert tries_by_the_rule(2 * n) == tries_by_the_rule(n) + 1
    assert (answer(chapter(4).first), answer(chapter(4).huge)) == ("about 10", "about 20")


def test_5_bad_luck_is_no_likelier_than_the_words_say_and_the_rule_ends_at_one_in_n():
    bonus = chapter(5)
    for gap, verdict in zip(
        bonus.gap.values, ["still allows"] * 3 + ["widest gap"] + ["rules it out"] * 2, strict=True
    ):
        said = words(bonus.steps()[1])
        one_in = int(re.search(r"1 time in ([\d,]+)", said)[1].replace(",", ""))
        assert one_in == round(math.exp(2 * 25 * gap**2))
        assert binom.cdf(10, 25, 0.4 + gap) < 1 / one_in
        assert verdict in said
        bonus.gap.move_to(bonus.gap.at + 1)
    assert answer(bonus.most) == "about 0.7"


@pytest.mark.parametrize("records", [scenes.DOUBT_RECORDS, [(3, 4), (0, 1), (500, 900)]])
def test_5_a_ucb_is_the_true_mean_at_which_bad_luck_has_a_chance_of_one_in_n(records):
    advice = scenes.advice_on(*records, variance=patience.RULES_V)
    for pulls, gap in zip(advice.pulls, advice.ucb - advice.mean, strict=True):
        assert bad_luck(pulls, gap) == pytest.approx(1 / advice.total)


def test_5_four_times_the_pulls_halve_the_bonus():
    advice = scenes.advice_on((5, 10), (20, 40), variance=patience.RULES_V)
    few, many = advice.ucb - advice.mean
    assert many == pytest.approx(few / 2)


def test_5_every_pull_shrinks_one_bonus_and_visibly_grows_the_other():
    def bonuses(game):
        advice = game.advice(game.made, patience.RULES_V)
        return advice.ucb - advice.mean

    for pulls in [0] * 8, [1] * 8, [0, 1] * 4:
        levers = chapter(5).levers
        for machine in pulls:
            before = bonuses(levers.game)
            levers.press(machine)
            change = bonuses(levers.game) - before
            assert change[machine] < 0
            assert change[1 - machine] > 0.005


@pytest.mark.parametrize(("hall", "v"), [(CLASSIC, 0.1), (JACKPOT, 1)], ids=["tame", "wild"])
def test_6_regret_falls_and_then_rises(hall, v):
    regrets = [trials.long_games(hall, each).regret for each in trials.VARIANCES]
    lowest = trials.VARIANCES.index(v)
    assert trials.least_regret_v(hall) == v
    assert (np.diff(regrets[: lowest + 1]) < 0).all()
    assert (np.diff(regrets[lowest:]) > 0).all()
    assert trials.long_games(hall, 0).misled > 2 * trials.long_games(hall, v).misled
    dial = chapter(6)
    assert (answer(dial.shape), answer(dial.size)) == ("it falls, then rises", "a bigger V")


def test_6_the_best_wild_machine_starts_badly():
    game = PullLog(scenes.WILD, "you")
    game.extend([int(game.first_means.argmax())] * 3)
    assert game.outcomes(3)[0].tolist() == [0, 0, 8]


def test_6_the_games_v_is_at_most_half_the_rules_and_has_less_regret():
    advice = scenes.advice_on(*[(coins, 10_000) for coins in range(0, 10_001, 500)], (1, 1))
    assert advice.v.max() == patience.RULES_V / 2 == 0.25
    assert (advice.v >= advice.mean * (1 - advice.mean)).all()
    games, rules = (trials.long_games(CLASSIC, v).regret for v in (None, patience.RULES_V))
    assert games < 0.8 * rules


def test_7_the_right_pull_turns_on_the_clock_and_ucbs_does_not():
    clock = chapter(7)
    assert (answer(clock.late), answer(clock.early)) == ("machine 1", "machine 2")
    assert scenes.advice_on(*scenes.CLOCK_RECORDS).pick == 1
    assert scenes.against_the_clock(2).pays == pytest.approx([23 / 42, 2 / 5])
    for left in clock.left.values:  # the sums that show must agree with the mark
        position = scenes.against_the_clock(left)
        shown = position.pays.round(2) + position.teaches.round(2)
        teaches, shortfall = position.teaches[1].round(2), round(23 / 42 - 2 / 5, 2)
        assert teaches != shortfall
        assert (teaches > shortfall) == (position.best == 1)
        assert shown[position.best] > shown[1 - position.best] + 0.005
    ucb, gittins = (trials.short_games(CLASSIC, agent).regret for agent in ("ucb", "gittins"))
    assert gittins < 0.8 * ucb


def test_8_ucb_picks_the_least_tried_machine_though_it_trails():
    advice = chapter(8).advice
    assert advice.pick == advice.ucb.argmax() == advice.pulls.argmin() != advice.leader
    assert advice.in_doubt(advice.pick)

import json
import math
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given

from slotgame import advise
from slotgame.bandit import advisor
from slotgame.bandit.agents import Situation, advisor_agent
from slotgame.bandit.batch import Batch
from tests.bandit.support import dealt, every_hall, game_length, one_game, play, tables

CASES = json.loads(Path(__file__).with_name("advisor_cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['hall']}: {case['case']}")
def test_the_advisor_matches_figures_computed_independently(case):
    advice = advise(case["records"], hall=case["hall"])
    for field in "pulls", "mean", "v", "ucb", "low", "high", "kl_bound":
        theirs = np.array([machine[field] for machine in case["machines"]], np.float64)
        np.testing.assert_allclose(getattr(advice, field), theirs, rtol=1e-6, err_msg=field)
    assert advice.p_best == pytest.approx([each["p_best"] for each in case["machines"]], abs=1e-3)


def test_pulling_one_machine_raises_the_ucb_of_every_other():
    before, after = advise("3/5 2/6 0/4 9/9"), advise("9/15 2/6 0/4 9/9")
    assert (after.ucb[1:] > before.ucb[1:]).all()


@pytest.mark.parametrize("hall", ["classic", "jackpot"])
@pytest.mark.parametrize(("records", "pick"), [("0/0 0/0", 0), ("1/1 0/0", 1), ("0/5 5/5", 1)])
def test_only_an_unplayed_machine_lacks_figures_and_it_is_advised_first(hall, records, pick):
    advice = advise(records, hall=hall)
    assert advice.pick == pick
    assert np.isfinite([advice.p_best, advice.kl_bound, advice.expected]).all()
    for figure in advice.mean, advice.v, advice.ucb, advice.low, advice.high:
        assert np.array_equal(np.isfinite(figure), advice.pulls > 0)


def test_one_loss_against_one_win_leaves_a_chance_of_one_in_six():
    assert advise("1/1 0/1").p_best[1] == pytest.approx(1 / 6, abs=1e-4)


def test_the_lower_end_of_the_interval_is_on_its_own_side_of_the_mean():
    advice = advise("5/10 0/0")
    assert (advice.low[0], advice.high[0]) == pytest.approx((0.180, 0.820), abs=5e-4)


def test_the_leader_is_the_most_played_of_the_best_means():
    assert advise("0/0 1/2 4/8 2/4 1/9").leader == 2
    assert advise("0/0 0/3").leader == 1
    assert advise("0/0 0/0").leader is None


def test_ties_on_typed_records_go_to_the_lowest_number():
    assert advise("0/9 5/9 5/9").pick == 1


def test_a_constant_variance_replaces_the_halls_rule():
    advice = advise("3/10 8/20", variance=2)
    assert advice.v.tolist() == [2, 2]
    assert advice.ucb[0] == pytest.approx(0.3 + math.sqrt(2 / 10 * math.log(30)))


def test_the_kl_bound_takes_its_short_form_beside_a_much_played_leader():
    advice = advise("4/10 600000000/1000000000")
    divergence = 0.4 * math.log(0.4 / 0.6) + 0.6 * math.log(0.6 / 0.4)
    assert advice.kl_bound[0] == pytest.approx(math.exp(-10 * divergence), rel=1e-6)


def test_a_machine_is_in_doubt_while_it_trails_with_a_kl_bound_above_one_in_n():
    advice = advise("15/19 5/8 0/9 0/0")
    assert advice.kl_bound[2] < 1 / 36 < advice.kl_bound[1]
    assert [advice.in_doubt(machine) for machine in range(4)] == [False, True, False, False]


@every_hall
@pytest.mark.parametrize("variance", [None, 1.0])
def test_following_the_advice_ties_with_the_default_rival_pull_for_pull(hall, variance):
    for seed in range(3):
        tape = dealt(hall, 1, seed=seed)
        rival = Batch(advisor_agent(hall, variance), tape, game_length(hall))
        for left in range(game_length(hall), 0, -1):
            now = Situation(hall, one_game(rival.tally, 0), left, game_length(hall))
            assert advisor.advise(now, tape.ranks, variance).pick == rival.step()[0]


@every_hall
def test_the_interval_covers_the_true_mean_about_95_times_in_100(hall):
    tape = dealt(hall, 3_000)
    tally = hall.evidence(play(advisor_agent(hall), tape, game_length(hall))[0].tally)
    (means,) = tape.true_means.at(np.array([game_length(hall)]))
    budget = advisor.HALF_CHI2_95 / tally.pulls
    low, high = hall.lowest_mean(tally.mean, budget), hall.highest_mean(tally.mean, budget)
    covered = (low <= means) & (means <= high)
    assert 0.94 <= covered.mean() <= 0.97
    assert covered[means == means.max(axis=0)].mean() > 0.9


def exact_kl(hall, a, b):
    """In 28 digits, which the cancellation at huge counts does not exhaust."""

    def term(a, b):
        return a * (a / b).ln() if a else 0

    return term(a, b) + (term(1 - a, 1 - b) if hall == "classic" else -term(1 + a, 1 + b))


@given(tables)
def test_the_ends_of_the_interval_solve_its_equation_at_any_counts(table):
    hall, typed = table
    advice = advise(typed, hall=hall)
    assert (advice.low < advice.high).all()
    for (coins, pulls), low, high in zip(typed, advice.low, advice.high, strict=True):
        assert 0 <= low <= coins / pulls <= high <= (1 if hall == "classic" else math.inf)
        for end in {low, high} - {coins / pulls}:
            moved = coins + Decimal("0.5" if end == high else "-0.5")
            surprise = pulls * exact_kl(hall, moved / pulls, Decimal(end))
            assert float(surprise) == pytest.approx(advisor.HALF_CHI2_95, rel=1e-5)


@given(tables)
def test_any_records_give_probabilities_that_do_not_depend_on_their_order(table):
    hall, typed = table
    advice, backwards = advise(typed, hall=hall), advise(typed[::-1], hall=hall)
    assert advice.p_best.sum() == pytest.approx(1)
    assert (advice.p_best >= 0).all()
    assert ((advice.kl_bound >= 0) & (advice.kl_bound <= 1)).all()
    assert advice.kl_bound[advice.leader] == 1
    assert advice.p_best == pytest.approx(backwards.p_best[::-1], abs=1e-9)


@pytest.mark.parametrize(
    ("hall", "behind", "ahead"),
    [
        ("classic", 500_000_000, 500_030_000),
        ("classic", 999_999_990, 999_999_997),
        ("jackpot", 2, 7),
        ("jackpot", 10**15 - 6 * 10**10, 10**15),
    ],
)
def test_the_kl_bound_keeps_its_digits_at_a_billion_pulls(hall, behind, ahead):
    means = [Decimal(coins) / 10**9 for coins in (behind, ahead)]
    surprise = sum(10**9 * exact_kl(hall, mean, sum(means) / 2) for mean in means)
    advice = advise([(behind, 10**9), (ahead, 10**9)], hall=hall)
    assert advice.kl_bound[0] == pytest.approx(math.exp(-surprise), rel=1e-6)

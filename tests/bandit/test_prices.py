import json
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import betanbinom, binom

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.halls import HALLS
from slotgame.bandit.halls.pachislot import CHANCES, SPINS
from slotgame.bandit.prices import GameLog, price, price_games
from slotgame.bandit.prices.approximate import approximate_teaches
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape
from tests.bandit.joint_solver import true_costs
from tests.bandit.known_leader import errors_beside_known
from tests.bandit.prices_support import audit, game_logs, rank_correlations, records
from tests.bandit.support import CLASSIC, JACKPOT, NORMAL, PACHISLOT, dealt, play, tables

CASES = json.loads((Path(__file__).parent / "prices.json").read_text())["cases"]
LONG_CASES = json.loads((Path(__file__).parent / "long_records.json").read_text())["cases"]
PRICED = {name: hall for name, hall in HALLS.items() if hall.has_prices}
every_hall = pytest.mark.parametrize("hall", PRICED.values(), ids=PRICED)
# In the default game gittins earns so much less (± 0.04) than always pulling the highest worth.
JACKPOT_SHORTFALL = 0.13


def tally_before(game, made):
    tally = Tally(game.opening.pulls, game.opening.sums)
    for pull in range(made):
        tally.add(game.machines[pull, None], game.outcomes[:, pull, None])
    return tally


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['records']}-{case['left']}")
def test_prices_match_the_joint_dynamic_programme(case):
    prices = price(CLASSIC, records(*case["records"]), case["left"])
    np.testing.assert_allclose(prices.cost[:, 0], case["cost"], atol=0.015)
    np.testing.assert_allclose(prices.teaches[:, 0], case["teaches"], atol=0.03)


@pytest.mark.parametrize("case", LONG_CASES, ids=lambda case: f"{case['records']}-{case['left']}")
def test_prices_beside_a_well_known_machine_match_the_joint_dynamic_programme(case):
    prices = price(CLASSIC, records(*case["records"]), case["left"])
    np.testing.assert_allclose(prices.cost[:, 0], case["cost"], atol=0.015)


@pytest.mark.parametrize("case", CASES[:3] + CASES[-3:-1] + LONG_CASES[:2], ids=str)
def test_the_joint_solver_gives_the_published_costs(case):
    costs = true_costs(CLASSIC, case["records"], case["left"])
    np.testing.assert_allclose(costs, case["cost"], atol=1e-4)


@pytest.mark.parametrize(
    ("hall", "typed", "left", "tolerance"),
    [
        (CLASSIC, "391/500 0/0", 8, 0.025),
        (CLASSIC, "97/110 0/0", 30, 0.025),
        (CLASSIC, "1036/2000 0/2", 30, 0.025),
        (CLASSIC, "221/300 14/20", 30, 0.025),
        (CLASSIC, "15/20 0/0", 70, 0.025),
        (JACKPOT, "1885/500 6/1", 12, 0.025),
        (JACKPOT, "200/130 0/0", 3, 0.025),
        (JACKPOT, "900/100 40/2", 4, 0.05),
        (JACKPOT.centred([0.25]), "136/500 0/0", 5, 0.025),
        (JACKPOT.centred([2]), "1868/500 7/2", 12, 0.025),
        (JACKPOT.centred([6]), "3701/500 0/0", 2, 0.025),
        (NORMAL, "498.15/500 0/0", 8, 0.025),
        (NORMAL, "671.77/500 0/0", 30, 0.025),
        (NORMAL.centred([30]), "93.33/3 0/0", 8, 0.025),
        # With several machines in doubt, the integral itself is off.
        (JACKPOT, "0/0 12/4", 15, 0.04),
        (NORMAL, "0/0 5/10 0/0", 7, 0.05),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_hard_positions_are_priced_within_their_stated_error(hall, typed, left, tolerance):
    prices = price(hall, records(*typed.split()), left)
    error = np.ptp(prices.cost[:, 0] - true_costs(hall, typed.split(), left))
    assert error < min(tolerance, prices.error[0])


@pytest.mark.parametrize(
    ("hall", "typed", "left", "cost"),
    [
        (CLASSIC, "898/1000 0/0", 110, 0.2677),
        (CLASSIC, "234/250 1/1", 170, 0.1148),
        (CLASSIC, "138/146 1/1", 299, 0.028),
        (CLASSIC, "8754000/10000000 0/1", 600, 0.5421),
        (CLASSIC, "6270000/10000000 11/23", 600, 0.0123),
        (JACKPOT, "34490000/10000000 0/0", 200, 0.8188),
        (JACKPOT, "6050000/10000000 0/10", 200, 0.1526),
        (NORMAL, "182.6978/100 0/0", 200, 0.0236),
        (NORMAL, "94.6753/100 0/2", 200, 0.0358),
        (NORMAL, "27000000/10000000 0/0", 600, 2.3553),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_a_try_beside_a_leader_is_right_with_many_pulls_left(hall, typed, left, cost):
    # By backward induction, which is too slow to repeat here. Near an index, a cost is steepest.
    prices = price(hall, records(*typed.split()), left)
    np.testing.assert_allclose(prices.cost[:, 0], [0, cost], atol=0.025)


@pytest.mark.parametrize(
    ("hall", "coins", "tried", "left"),
    [
        (CLASSIC, 0, 0, 169),
        (CLASSIC, 3, 3, 171),
        (CLASSIC, 40, 60, 300),
        (JACKPOT, 0, 0, 71),
        (JACKPOT, 0, 3, 100),
        (JACKPOT, 70, 6, 55),
        (JACKPOT, 74, 30, 100),
        (NORMAL, 0, 0, 100),
        (NORMAL, 0, 60, 300),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_a_try_is_right_wherever_a_known_leader_stands(hall, coins, tried, left):
    errors = errors_beside_known(hall, coins, tried, left, np.random.default_rng(0), means=40)
    assert errors.max() < 0.025


def test_staying_on_a_leader_costs_the_delay_of_every_machine_that_waits():
    # Over 100,000 games greedy is 65.1 ± 0.7 behind gittins, whose own cost is 0.3.
    assert audit("greedy", JACKPOT, 20, 300, 6_000, 3).cost == pytest.approx(65.4, rel=0.1)


def test_costs_add_up_to_the_shortfalls_in_the_default_jackpot_game():
    # Over 600,000 games ucb is 2.35 ± 0.03 behind gittins. A few thousand are too noisy for that.
    ucb, gittins = (audit(name, JACKPOT, 5, 100, 3_000, 10).cost for name in ("ucb", "gittins"))
    assert ucb == pytest.approx(2.35 + JACKPOT_SHORTFALL, rel=0.07)
    assert gittins == pytest.approx(JACKPOT_SHORTFALL, abs=0.04)


def test_the_stated_error_is_small_in_a_short_game_and_nothing_at_the_last_pull():
    errors = price(CLASSIC, records("30/40", "2/8"), np.array([1, 20])).error
    assert errors[0] == 0
    assert 0 < errors[1] < 0.015


@pytest.mark.parametrize("left", [10**4, 10**7])
@pytest.mark.parametrize(
    ("hall", "known", "gain"),
    [(NORMAL, 0, 0.399), (NORMAL, 1, 0.083), (JACKPOT, 1, 0.273), (JACKPOT, 2, 0.083)],
    ids=lambda value: getattr(value, "name", None),
)
def test_putting_off_a_long_search_costs_one_pull_of_what_it_would_gain(hall, known, gain, left):
    # The gain is E(θ − known)⁺, for θ from the hall's prior.
    prices = price(hall, records(f"{known * 10**9}/{10**9}", "0/0"), left)
    np.testing.assert_allclose(prices.cost[:, 0], [gain, 0], atol=0.02)


def test_normal_costs_do_not_depend_on_where_zero_is():
    lefts = np.array([2, 30, 1_000])
    near = price(NORMAL, records("5/10", "-0.5/1", "0/0"), lefts)
    far = price(NORMAL.centred([-700]), records("-6995/10", "-700.5/1", "0/0"), lefts)
    np.testing.assert_allclose(far.cost, near.cost, atol=1e-6)
    np.testing.assert_allclose(far.error, near.error, atol=1e-6)


def test_a_pachislot_sitting_teaches_by_its_counter_and_not_by_its_coins_alone():
    counts = np.array([0, 7, 6, 335, 1_652.0])
    twins = Tally(np.full((2, 1), 10.0), np.tile(counts[:, None, None], (1, 2, 1)))
    hits = np.indices((8, 8, 70)).reshape(3, -1)
    given_setting = binom.pmf(hits[:, None], SPINS, CHANCES[:3, :, None]).prod(axis=0)
    chances = PACHISLOT.setting_chances(twins)[:, 0, 0] @ given_setting
    sums = counts[:, None] + np.vstack([0 * hits[0], hits, SPINS - hits.sum(axis=0)])
    after = PACHISLOT.belief(Tally(np.full((1, hits.shape[1]), 11.0), sums[:, None])).mean[0]
    prices = price(PACHISLOT, twins, 2)
    expected = chances @ (after - prices.pays[0, 0]).clip(min=0)
    assert prices.teaches[0, 0] == pytest.approx(expected, rel=0.15)


def test_a_jackpot_pull_before_the_last_teaches_what_it_adds_to_the_last():
    payouts = np.arange(200)
    chances = betanbinom.pmf(payouts, 1, 5, 4)
    other = (4 + 9) / (4 + 6)
    expected = chances @ np.maximum((4 + payouts) / 5, other) - other
    teaches = price(JACKPOT, records("0/0", "9/6"), 2).teaches
    assert teaches[0, 0] == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(
    ("hall", "machines", "pulls", "games", "samples", "tolerance"),
    [
        (CLASSIC, 5, 100, 6_000, 2, 0.05),
        (CLASSIC, 3, 20, 6_000, 2, 0.05),
        (JACKPOT, 5, 100, 3_000, 2, 0.05),
        (PACHISLOT, 8, 40, 1_000, 4, 0.05),
        (CLASSIC, 5, 1_000, 500, 10, 0.1),
        (JACKPOT, 5, 1_000, 500, 10, 0.1),
        (NORMAL, 10, 1_000, 300, 10, 0.1),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_the_mean_summed_cost_is_the_regret_behind_gittins(
    hall, machines, pulls, games, samples, tolerance
):
    audits = {agent: audit(agent, hall, machines, pulls, games, samples) for agent in AGENTS}
    best = audits.pop("gittins")
    for agent, (cost, behind, se) in audits.items():
        assert abs(cost - behind) < tolerance * behind + 3 * se, agent
    # It is all but perfect, so its tolerance is a share of the next best agent's cost.
    shortfall = JACKPOT_SHORTFALL if hall is JACKPOT and pulls == 100 else 0
    assert abs(best.cost - shortfall) < tolerance * min(other.cost for other in audits.values())


def test_greedys_costs_add_up_where_many_machines_wait_their_turn():
    gittins, greedy = (audit(name, NORMAL, 12, 120, 8_000, 10) for name in ("gittins", "greedy"))
    # Over 500,000 games greedy is 5.94 ± 0.03 behind gittins, which is itself behind best play.
    assert greedy.cost == pytest.approx(5.94 + gittins.cost, rel=0.05)


def test_summed_cost_ranks_graded_players_far_better_than_regret_does():
    by_cost, by_regret = rank_correlations(tapes=8)
    assert by_cost >= 0.93
    assert by_regret < by_cost - 0.1


def test_other_hidden_settings_that_paid_the_same_change_no_price():
    first, second = (Tape(CLASSIC, 3, 4, means) for means in ([0.3, 0.5, 0.7], [0.31, 0.5, 0.69]))
    games = [game_logs("ucb", tape, 20)[0] for tape in (first, second)]
    np.testing.assert_array_equal(games[0].outcomes, games[1].outcomes)
    assert not np.array_equal(first.gaps, second.gaps)
    one, other = (next(price_games(CLASSIC, [game])) for game in games)
    np.testing.assert_array_equal(one.worth, other.worth)


@every_hall
def test_a_moment_of_a_game_has_the_price_of_its_position_alone(hall):
    short = game_logs("thompson", dealt(hall, 2, 3), 30)
    unfinished = short[0]._replace(
        machines=short[0].machines[:7], outcomes=short[0].outcomes[:, :7]
    )
    [long] = game_logs("thompson", dealt(hall, 1, 20), 1_600)  # more than one batch
    games = [short[0], unfinished, short[1], long, short[0]]
    for game, prices in zip(games, price_games(hall, games), strict=True):
        made = len(game.machines)
        assert prices.cost.shape == (game.machine_count, made)
        for moment in (0, 1, made // 2, made - 2):
            alone = price(hall, tally_before(game, moment), game.horizon - moment)
            np.testing.assert_allclose(prices.pays[:, moment], alone.pays[:, 0], atol=1e-6)
            np.testing.assert_allclose(prices.cost[:, moment], alone.cost[:, 0], atol=1e-6)
            assert prices.exact[moment] == alone.exact[0]
            assert prices.error[moment] == pytest.approx(alone.error[0], abs=1e-6)


@pytest.mark.parametrize("batch_cells", [7, 100, 10**6])
def test_the_size_of_a_batch_changes_no_price(batch_cells):
    games = game_logs("thompson", dealt(CLASSIC, 3), 9)
    usual = [prices.worth for prices in price_games(CLASSIC, games)]
    other = [prices.worth for prices in price_games(CLASSIC, games, batch_cells)]
    np.testing.assert_allclose(other, usual, atol=1e-6)


def test_a_game_with_no_pulls_costs_nothing():
    [game] = game_logs("ucb", dealt(CLASSIC, 1), 10)
    empty = GameLog(game.opening, 10, game.machines[:0], game.outcomes[:, :0])
    prices = list(price_games(CLASSIC, [empty, game, empty, empty]))
    assert [each.cost.shape[1] for each in prices] == [0, 10, 0, 0]
    assert prices[0].cost_of(empty.machines).sum() == 0


def test_games_are_priced_only_as_they_are_asked_for():
    [game] = game_logs("ucb", dealt(PACHISLOT, 1), 40)
    handed_over = count()
    next(price_games(PACHISLOT, (game for _ in handed_over)))
    assert next(handed_over) < 200


@every_hall
def test_a_position_has_one_price_whatever_other_pulls_left_are_asked_with_it(hall):
    tally = play(AGENTS["ucb"], dealt(hall, 1), 12)[0].tally
    lefts = np.array([40, 1, 2, 7, 10**7])
    alone = np.hstack([price(hall, tally, left).teaches for left in lefts])
    np.testing.assert_allclose(price(hall, tally, lefts).teaches, alone, atol=1e-6)


@every_hall
def test_the_last_pull_teaches_nothing_and_earlier_ones_do(hall):
    prices = price(hall, dealt(hall, 1).opening_tally(), np.array([1, 2, 30]))
    assert not prices.teaches[:, 0].any()
    assert (prices.teaches[:, 1:].max(axis=0) > 0).all()


def test_one_machine_alone_has_nothing_to_teach():
    prices = price(PACHISLOT, dealt(PACHISLOT, 1, machines=1).opening_tally(), 40)
    assert prices.teaches.item() == pytest.approx(0, abs=0.05)
    assert prices.cost.item() == 0


@settings(max_examples=60, deadline=None)
@given(tables, st.sampled_from([2, 3, 20, 500, 10**7]))
def test_any_records_have_sane_prices_and_equal_records_equal_ones(table, left):
    name, rows = table
    tally = records(*(f"{coins}/{pulls}" for coins, pulls in [*rows, rows[0]]))
    prices = price(HALLS[name], tally, left)
    assert np.isfinite(prices.worth).all()
    assert (prices.teaches >= 0).all()
    assert prices.cost.min() == 0
    assert prices.cost[0] == prices.cost[-1]


@every_hall
@pytest.mark.parametrize("left", [30, 10**7])
def test_a_thousand_equal_machines_all_cost_nothing(hall, left):
    untried = Tally(np.zeros((1_000, 1)), np.zeros((len(hall.parts), 1_000, 1)))
    prices = price(hall, untried, left)
    assert not prices.cost.any()
    assert (prices.teaches > 0).all()


def test_a_machine_that_is_known_teaches_nothing_however_long_the_game():
    prices = price(CLASSIC, records("600000000/1000000000", "1/3"), 10**7)
    assert prices.teaches[0, 0] < 1e-4
    assert prices.cost[1, 0] == 0
    # Putting off the search loses one pull of E(θ − 0.6)⁺ = 0.0195, for θ from Beta(2, 3).
    assert prices.cost[0, 0] == pytest.approx(0.0195, abs=0.005)


def test_prices_do_not_jump_where_the_approximation_takes_over():
    lefts = np.arange(90, 125)
    prices = price(CLASSIC, records("22/24", "2/3", "1/1", "0/0"), lefts)
    assert prices.exact[0]
    assert not prices.exact[-1]
    assert abs(np.diff(prices.cost)).max() < 0.05 * CLASSIC.spread


def test_the_approximation_is_close_to_the_exact_prices():
    tally, left = play(AGENTS["thompson"], dealt(CLASSIC, 300), 30)[0].tally, np.full(300, 70)
    error = approximate_teaches(CLASSIC, tally, left) - price(CLASSIC, tally, left).teaches
    assert abs(error).mean() < 0.002


@pytest.mark.parametrize(
    ("hall", "typed", "left", "approximate"),
    [
        (CLASSIC, ["0/0", "0/0"], 100, False),
        (CLASSIC, ["0/0", "0/0"], 1_000, True),
        (CLASSIC, ["600/1000", "1/3"], 1, False),
        (JACKPOT, ["900/3", "1/2"], 1, False),
        (JACKPOT, ["900/3", "890/3"], 20, True),
    ],
)
def test_prices_say_when_they_are_approximate(hall, typed, left, approximate):
    assert price(hall, records(*typed), left).approximate is approximate

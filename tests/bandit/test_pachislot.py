from itertools import product

import numpy as np
import pytest
from scipy import stats

from slotgame import advise
from slotgame.bandit.halls.binomial import QuantileTable, binomial_cdfs
from slotgame.bandit.halls.pachislot import CHANCES, MEANS, NET_PAY, SHARES, SPINS, STAKE, VARIANCE
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape
from tests.bandit.support import PACHISLOT, assert_mean, dealt

PAYOUT_RATES = np.array([97.0, 98.0, 99.5, 101.1, 103.3, 105.5])


@pytest.mark.parametrize(
    ("record", "chances"),
    [
        ("3000:11:12:505", [0.1891, 0.1886, 0.2303, 0.1736, 0.1409, 0.0775]),
        ("8000:33:30", [0.0502, 0.0936, 0.2536, 0.2448, 0.2122, 0.1456]),
        ("0:0:0", [0.40, 0.25, 0.15, 0.10, 0.06, 0.04]),
    ],
)
def test_the_chances_of_the_settings_match_figures_computed_independently(record, chances):
    advice = advise([record, "0:0:0"], hall="pachislot")
    assert advice.chances[0] == pytest.approx(chances, abs=5e-5)


def test_simulated_play_returns_the_published_payout_rates():
    outcomes = Tape(PACHISLOT, 6, 1, MEANS).play(np.repeat(np.arange(6), 200_000))
    coins, big, reg = outcomes[:3].reshape(3, 6, -1)
    staked = STAKE * SPINS + 45 * big + 19 * reg
    surplus = 100 * (staked + coins) - PAYOUT_RATES[:, None] * staked
    assert_mean(surplus / staked.mean(axis=1, keepdims=True), 0, rounding=0.1)


def test_the_odds_give_the_published_payout_rates_within_a_tenth():
    bonus_stakes = 45 / np.array([273.1, 269.7, 269.7, 259.0, 259.0, 255.0])
    bonus_stakes += 19 / np.array([439.8, 399.6, 331.0, 315.1, 255.0, 255.0])
    rates = 100 + 100 * MEANS / (SPINS * (STAKE + bonus_stakes))
    assert rates == pytest.approx(PAYOUT_RATES, abs=0.1)


def test_settings_are_dealt_in_their_shares():
    assert_mean(dealt(PACHISLOT, 20_000).first_means.ravel() == MEANS[:, None], SHARES)


def test_v_is_the_variance_of_a_sitting_on_setting_6_and_above_that_on_the_others():
    variances = SPINS * (NET_PAY**2 @ CHANCES - (NET_PAY @ CHANCES) ** 2)
    assert variances[5] == pytest.approx(VARIANCE, rel=1e-3)
    assert (variances < VARIANCE).all()
    coins = Tape(PACHISLOT, 6, 1, MEANS).play(np.repeat(np.arange(6), 20_000))[0].reshape(6, -1)
    assert_mean((coins - MEANS[:, None]) ** 2, variances)


def test_every_machine_opens_with_2000_spins_on_its_counter():
    tally = dealt(PACHISLOT, 1).opening_tally()
    assert tally.pulls[:, 0].tolist() == [10] * 5
    assert {PACHISLOT.display.counter.read(sums)[0] for sums in tally.sums[:, :, 0].T} == {2_000}


def test_the_caveat_is_true_even_with_the_grapes_counted():
    assert (
        "after 3,000, the likeliest setting is wrong on more than half" in PACHISLOT.display.caveat
    )
    tape, sittings = dealt(PACHISLOT, 2_000), 3_000 // SPINS
    outcomes = tape.play(np.repeat(np.arange(tape.first_means.size), sittings))
    sums = outcomes.reshape(-1, *tape.first_means.shape, sittings).sum(axis=-1)
    chances = PACHISLOT.setting_chances(Tally(np.full(tape.first_means.shape, sittings), sums))
    wrong = MEANS[chances.argmax(axis=0)] != tape.first_means
    assert wrong.mean() - 4 * wrong.std() / np.sqrt(wrong.size) > 0.5


def test_machines_tied_on_the_top_setting_share_p_best():
    advice = advise("3000:11:12:505 8000:33:30 500:0:1 0:0:0", hall="pachislot")
    expected = np.zeros(4)
    for settings in map(np.array, product(range(6), repeat=4)):
        top = settings == settings.max()
        expected += advice.chances[range(4), settings].prod() * top / top.sum()
    assert advice.p_best == pytest.approx(expected, abs=1e-12)


def test_a_sure_six_among_999_unknown_machines_shares_with_the_other_sixes():
    advice = advise(["1e9:3921569:3921569:173010381", *["0:0:0"] * 999], hall="pachislot")
    assert advice.p_best[0] == pytest.approx((1 - 0.96**1_000) / (1_000 * 0.04), abs=1e-6)


def test_advice_on_counters_picks_the_most_expected_coins_and_has_no_coin_figures():
    advice = advise("3000:5:4 8000:33:30 3000:11:12:505 1e9:3921569:3921569", hall="pachislot")
    assert advice.expected == pytest.approx(advice.chances @ MEANS)
    assert advice.pick == advice.expected.argmax()
    assert np.isnan([advice.mean, advice.ucb, advice.low, advice.high]).all()


def test_the_quick_look_up_of_hits_gives_the_binomial_quantile_even_at_a_buckets_edge():
    edges = np.arange(1, 256) / 256
    uniforms = np.concatenate([edges, np.nextafter(edges, 0), np.geomspace(1e-9, 0.999, 500)])
    table = QuantileTable(binomial_cdfs(np.array([0.004, 0.17]), 200, 100))
    for row, trials, chance in (200, 200, 0.004), (201 + 163, 163, 0.17):
        hits = table.hits(np.full(len(uniforms), row), uniforms)
        assert np.array_equal(hits, stats.binom.ppf(uniforms, trials, chance))

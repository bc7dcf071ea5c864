from functools import cache

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import betanbinom

from slotgame.bandit.gittins import approximate_index, gittins_index
from slotgame.bandit.tally import Tally
from tests.bandit.support import CLASSIC, JACKPOT, dealt, every_hall


def classic_payouts(coins, pulls):
    win = (coins + 1) / (pulls + 2)
    return win, [1 - win, win]


@cache
def jackpot_payouts(coins, pulls):
    return (4 + coins) / (4 + pulls), betanbinom.pmf(np.arange(40), 1, 5 + pulls, 4 + coins)


def by_recursion(payouts, coins, pulls, left):
    """The definition: the sure payout at which pulling on, free to switch, is no better."""

    def advantage(sure):
        @cache
        def of_pulling(coins, pulls, left):
            mean, chances = payouts(coins, pulls)
            if left == 1:
                return mean - sure
            after = [
                max(of_pulling(coins + k, pulls + 1, left - 1), 0) for k in range(len(chances))
            ]
            return mean - sure + np.dot(chances, after)

        return of_pulling(coins, pulls, left)

    return brentq(advantage, 0, 20, xtol=1e-7)


def index(hall, coins, pulls, left, horizon):
    return gittins_index(hall, Tally([[pulls]], [[[coins]]]), left, horizon).item()


def test_the_exact_classic_index_matches_its_definition_in_every_state_of_a_short_game():
    for pulls in range(7):
        for coins in range(pulls + 1):
            for left in range(1, 8 - pulls):
                expected = by_recursion(classic_payouts, coins, pulls, left)
                assert index(CLASSIC, coins, pulls, left, 7) == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("state", [(0, 0, 100), (3, 5, 60), (0, 9, 40), (45, 50, 50)])
def test_the_exact_classic_index_matches_its_definition_in_the_default_game(state):
    expected = by_recursion(classic_payouts, *state)
    assert index(CLASSIC, *state, 100) == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize("state", [(0, 0, 4), (0, 1, 3), (5, 1, 3), (3, 2, 2), (9, 3, 1)])
def test_the_exact_jackpot_index_matches_its_definition(state):
    expected = by_recursion(jackpot_payouts, *state)
    assert index(JACKPOT, *state, 4) == pytest.approx(expected, rel=5e-3)


@every_hall
@pytest.mark.parametrize("horizon", [100, 1_000])
def test_the_index_starts_from_the_posterior_mean_and_grows_with_the_pulls_left(hall, horizon):
    tally = dealt(hall, 1).opening_tally()
    indices = np.array([gittins_index(hall, tally, left, horizon) for left in range(1, 101)])
    np.testing.assert_allclose(indices[0], hall.belief(tally).mean, rtol=1e-6)
    assert (np.diff(indices, axis=0) > 0).all()


def test_a_jackpot_too_big_for_the_table_still_ranks_by_its_size():
    indices = [index(JACKPOT, coins, 1, 50, 100) for coins in [*range(80), 10**3, 10**6]]
    assert (np.diff(indices) > 0).all()


@pytest.mark.parametrize("hall", [CLASSIC, JACKPOT], ids=["classic", "jackpot"])
def test_the_approximate_index_is_within_half_a_posterior_sd_of_the_exact_one(hall):
    states = [(n, c, h) for n in range(0, 60, 3) for c in range(n + 1) for h in (1, 5, 20, 40)]
    pulls, coins, left = np.array(states).T
    tally = Tally(pulls[None], coins[None, None])
    error = approximate_index(hall, tally, left) - gittins_index(hall, tally, left, 100)
    assert (abs(error) < 0.5 * hall.belief(tally).sd).all()

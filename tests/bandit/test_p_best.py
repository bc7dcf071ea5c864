import numpy as np
import pytest
from hypothesis import given, settings
from scipy import special

from slotgame import advise
from slotgame.bandit.agents import advisor_agent
from tests.bandit.support import assert_mean, dealt, every_hall, means_after, play, tables

BILLION = 10**9


@every_hall
@pytest.mark.parametrize("pulls", [7, 40])
def test_p_best_is_calibrated(hall, pulls):
    tape = dealt(hall, 3_000, seed=pulls)
    tally = play(advisor_agent(hall), tape, pulls)[0].tally
    said = hall.p_best(tally)
    means = means_after(tape, pulls)
    is_best = means == means.max(axis=0)
    best = is_best / is_best.sum(axis=0)
    bands = np.digitize(said, [0.05, 0.1, 0.2, 0.3, 0.45, 0.6])
    for band in range(7):
        assert (bands == band).sum() > 100
        assert_mean(((best - said) * (bands == band)).sum(axis=0), 0)


def by_integral(hall, records, points=4_000):
    """P(best) as the integral over q, from 0 to 1, of the others' CDFs at a machine's q-quantile.

    It works on the chance of a tail, which is lowest for the best machine, and which floating
    point holds well in a jackpot of any size. The integrand is monotonic, so the midpoint rule
    errs by at most 1 / (2 × points).
    """
    kinds, kind, counts = np.unique(records, axis=0, return_inverse=True, return_counts=True)
    coins, pulls = kinds.T.astype(float)
    heads, tails = 1 + coins, 1 + pulls - coins
    if hall.name == "jackpot":
        heads, tails = 4 * hall.centre + coins, 5 + pulls
    chances = []
    for own in range(len(kinds)):
        x = special.betaincinv(tails[own], heads[own], (np.arange(points) + 0.5) / points)
        others = counts - (np.arange(len(kinds)) == own)
        beaten = 1 - special.betainc(tails[:, None], heads[:, None], x)
        chances.append((beaten ** others[:, None]).prod(axis=0).mean())
    return np.array(chances)[kind]


@pytest.mark.parametrize(
    ("hall", "records"),
    [
        ("classic", [(500_000_000, BILLION), (500_020_000, BILLION), (0, 0), (1, 3)]),
        ("classic", [(0, BILLION), (1, BILLION), (0, BILLION // 10)]),
        ("classic", [(BILLION, BILLION), (BILLION - 2, BILLION), (10**8, 10**8), (5, 5)]),
        ("classic", [(0, BILLION), (0, 0)]),
        ("classic", [(9 * 10**k, 10 ** (k + 1)) for k in range(9)]),
        ("classic", [(999, 1_000), *[(0, 0)] * 999]),
        ("classic", [(9 * 10**8, BILLION), (30, 33), *[(1, 9)] * 500, *[(80, 100)] * 498]),
        ("classic", [(500_050_000, BILLION), *[(500_000_000, BILLION)] * 999]),
        ("jackpot", [(0, BILLION), (3, BILLION), (0, BILLION // 2)]),
        ("jackpot", [(BILLION, BILLION), (BILLION + 50_000, BILLION), (0, 0)]),
        ("jackpot", [(10**6, 1), (10**7, 40), (2 * 10**14, BILLION)]),
        ("jackpot", [(10**15, BILLION), (10**15 - 3 * 10**10, BILLION)]),
        ("jackpot", [(900, 100), *[(0, 0)] * 999]),
    ],
)
def test_p_best_matches_an_independent_integral_at_extreme_counts(hall, records):
    advice = advise(records, hall=hall)
    assert advice.p_best == pytest.approx(by_integral(advice.hall, records), abs=1e-3)


@settings(max_examples=40)
@given(tables)
def test_p_best_matches_the_integral_on_any_records(table):
    hall, records = table
    advice = advise(records, hall=hall)
    expected = by_integral(advice.hall, records, points=1_000)
    assert advice.p_best == pytest.approx(expected, abs=1e-3)


def test_p_best_of_1000_different_machines_matches_an_integral_on_a_fine_grid():
    rng = np.random.default_rng(1)
    pulls = rng.integers(1, 60, 1_000)
    coins = rng.binomial(pulls, rng.random(1_000))
    x = 1 - np.geomspace(0.5, 1e-7, 800)
    below = special.betainc(1 + coins[:, None], 1 + (pulls - coins)[:, None], x)
    others = np.exp(np.log(below).sum(axis=0) - np.log(below))
    expected = np.trapezoid(others, below)
    assert advise(np.column_stack([coins, pulls])).p_best == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "typed", [[(3.5, 10), (-1.2, 4)], [(0, 0), (1e8, 1e9)], [(-9, 9), (-8, 9)]]
)
def test_p_best_of_two_normal_machines_is_that_of_their_difference(typed):
    coins, pulls = np.array(typed).T
    means, sd = coins / (pulls + 1), np.sqrt((1 / (pulls + 1)).sum())
    exact = special.ndtr((means[0] - means[1]) / sd)
    assert advise(typed, hall="normal").p_best[0] == pytest.approx(exact, abs=1e-3)

import math
import pickle
import statistics
from itertools import accumulate

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from slotgame.bandit.halls import HALLS, pachislot
from slotgame.bandit.hashing import MAX_SEED, run_seeds, splitmix
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape, Ties
from tests.bandit.support import CLASSIC, JACKPOT, NORMAL, PACHISLOT, assert_mean, dealt, every_hall

seeds = st.integers(0, MAX_SEED)

# Saved games and challenge codes depend on these: the settings, the ranks, and four rounds' coins.
PINNED = [
    ("classic", 0, [0.13870941, 0.183839791, 0.045188259], [2, 1, 0],
     [0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0]),
    ("classic", 42, [0.386974276, 0.033754726, 0.305977245], [0, 2, 1],
     [0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0]),
    ("classic", MAX_SEED, [0.984438362, 0.522816424, 0.928222134], [0, 1, 2],
     [1, 1, 1, 1, 0, 1, 1, 0, 1, 1, 0, 1]),
    ("jackpot", 0, [0.460046265, 0.640151019, 0.432469209], [2, 1, 0],
     [0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1]),
    ("jackpot", 42, [0.467469566, 1.101513437, 0.997477854], [0, 2, 1],
     [0, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 1]),
    ("jackpot", MAX_SEED, [1.013072618, 1.14208027, 2.93188345], [0, 1, 2],
     [2, 1, 5, 0, 0, 1, 0, 0, 0, 0, 0, 6]),
    ("pachislot", 0, [-19.399649776, -19.399649776, -19.399649776], [2, 1, 0],
     [43, 46, -61, -75, -4, -159, -225, -234, 101, 155, -292, -165]),
    ("pachislot", 42, [-19.399649776, -19.399649776, -19.399649776], [0, 2, 1],
     [-208, -188, 212, -77, -243, 107, 16, -246, -217, -129, -174, -250]),
    ("pachislot", MAX_SEED, [35.371578211, -12.83432493, 21.319574742], [0, 1, 2],
     [181, -6, -165, -319, 76, 60, 52, -22, -250, 351, 260, 0]),
    ("normal", 0, [-1.086136016, -0.900828368, -1.693414911], [2, 1, 0],
     [-1.08, -0.82, -2.18, -0.88, -0.85, -2.74, -2.22, 0.36, -0.76, -0.65, 0.1, -2.71]),
    ("normal", 42, [-0.287213889, -1.828267248, -0.507285531], [0, 2, 1],
     [0.36, -1.07, -1.49, -0.88, -1.71, 0.46, -0.24, -1.4, 0.73, 0.5, -1.08, -0.98]),
    ("normal", MAX_SEED, [2.155492995, 0.057223508, 1.462677186], [0, 1, 2],
     [1.35, 0.08, 0.57, 2.83, 1.22, 2.09, 2.36, 0.62, 2.42, 2.31, 1.92, 0.51]),
]  # fmt: skip


@pytest.mark.parametrize(("hall", "seed", "settings", "ranks", "coins"), PINNED)
def test_a_seed_deals_the_same_game_in_every_release(hall, seed, settings, ranks, coins):
    tape = Tape(HALLS[hall], 3, seed)
    assert tape.first_means[:, 0] == pytest.approx(settings, abs=1e-9)
    assert tape.ranks[:, 0].tolist() == ranks
    assert tape.play(np.tile(np.arange(3), 4))[0].tolist() == coins


def test_the_hash_is_splitmix64():
    assert splitmix(0, [0, 1]).tolist() == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


# The tape of docs/maths.md, in plain Python.


def mix(key, index):
    x = (key + (index + 1) * 0x9E3779B97F4A7C15) % 2**64
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
    return x ^ x >> 31


def u(seed, stream, machine, index):
    return ((mix(mix(mix(seed, stream), machine), index) >> 12) + 0.5) / 2**52


@given(seeds, st.integers(0, 4), st.integers(0, 10**7))
def test_the_classic_and_jackpot_tapes_follow_the_manual(seed, machine, j):
    def paid(hall):
        return Tape(hall, 5, seed).outcomes(np.array([machine]), np.array([j])).item()

    setting = u(seed, 0, machine, 0)
    assert Tape(CLASSIC, 5, seed).first_means[machine, 0] == setting
    assert paid(CLASSIC) == (u(seed, 1, machine, j) < setting)
    p = sorted(u(seed, 0, machine, draw) for draw in range(8))[3]
    assert Tape(JACKPOT, 5, seed).first_means[machine, 0] == p / (1 - p)
    assert paid(JACKPOT) == math.floor(math.log(u(seed, 1, machine, j)) / math.log(p))


@given(seeds, st.integers(0, 4), st.integers(0, 10**7))
def test_the_pachislot_tape_follows_the_manual(seed, machine, j):
    setting = sum(u(seed, 0, machine, 0) > share for share in accumulate(pachislot.SHARES))
    spins, unspent, hits = 200, 1.0, []
    for draw, chance in enumerate(pachislot.CHANCES[:, setting]):
        hits.append(stats.binom.ppf(u(seed, 1, machine, 5 * j + draw), spins, chance / unspent))
        spins, unspent = spins - hits[-1], unspent - chance
    outcome = Tape(PACHISLOT, 5, seed).outcomes(np.array([machine]), np.array([j]))
    coins = np.dot(hits, [249, 93, 8, 2, 3]) - 600
    assert outcome[:, 0].tolist() == [coins, *hits[:3], 200 - sum(hits[:3])]


@given(seeds, st.integers(0, 4), st.integers(0, 10**7))
def test_the_normal_tape_follows_the_manual(seed, machine, j):
    quantile, tape = statistics.NormalDist().inv_cdf, Tape(NORMAL, 5, seed)
    setting = quantile(u(seed, 0, machine, 0))
    assert tape.first_means[machine, 0] == pytest.approx(setting, abs=1e-12)
    paid = tape.outcomes(np.array([machine]), np.array([j])).item()
    assert paid == round(setting + quantile(u(seed, 1, machine, j)), 2)


@given(seeds)
def test_run_seeds_and_the_order_of_ties_follow_the_manual(seed):
    assert run_seeds(seed, range(7, 9)).tolist() == [mix(mix(seed, 4), r) >> 12 for r in (7, 8)]
    first = max(range(5), key=lambda machine: mix(mix(seed, 2), machine))
    assert Ties(Tape(CLASSIC, 5, seed).ranks).pick(np.zeros((5, 1))) == first


@every_hall
@given(seed=seeds, order=st.lists(st.integers(0, 3), min_size=1, max_size=40))
def test_a_machines_jth_payout_does_not_depend_on_the_order_of_play(hall, seed, order):
    tape, order = Tape(hall, 4, seed), np.array(order)
    mixed = tape.play(order)
    for machine in set(order):
        its_own = order == machine
        same_moments = tape.play(np.where(its_own, machine, (machine + 1) % 4))
        assert np.array_equal(mixed[:, its_own], same_moments[:, its_own])
        if not hall.walk:
            assert np.array_equal(mixed[:, its_own], tape.play(order[its_own]))


@every_hall
def test_a_game_is_the_same_alone_as_in_a_batch(hall):
    batch = dealt(hall, 7)
    alone = Tape(hall, 5, batch.seeds[3])
    machines = np.tile(np.arange(5), 10)
    assert np.array_equal(alone.first_means[:, 0], batch.first_means[:, 3])
    assert np.array_equal(alone.play(machines), batch.play(machines * 7 + 3))


@every_hall
def test_neighbouring_seeds_machines_and_pulls_have_unrelated_luck(hall):
    tape = Tape(hall, 2, np.arange(5_000))
    cells = np.arange(tape.first_means.size)
    first, second = (
        tape.outcomes(cells, np.full(len(cells), j))[0].reshape(2, -1) - tape.first_means
        for j in (0, 1)
    )
    assert_mean(first[0] * first[1], 0)
    assert_mean(first * second, 0)
    assert_mean(first[:, 1:] * first[:, :-1], 0)


@pytest.mark.parametrize(
    ("hall", "prior"),
    [(CLASSIC, stats.uniform()), (JACKPOT, stats.betaprime(4, 5)), (NORMAL, stats.norm())],
)
def test_settings_are_dealt_from_the_prior(hall, prior):
    assert stats.kstest(dealt(hall, 10_000).first_means.ravel(), prior.cdf).pvalue > 0.001


def test_jackpot_payouts_are_geometric():
    coins = Tape(JACKPOT, 2, 1, [1.5, 0]).play(np.zeros(50_000, int))[0]
    assert_mean(coins == np.arange(10)[:, None], 0.4 * 0.6 ** np.arange(10))


@pytest.mark.parametrize(("hall", "mean"), [(CLASSIC, 0), (CLASSIC, 1), (JACKPOT, 0)])
def test_a_sure_machine_always_pays_its_mean(hall, mean):
    assert (Tape(hall, 2, 1, [mean, 0.5]).play(np.zeros(10_000, int)) == mean).all()


def test_equal_scores_choose_each_machine_equally_often():
    scores = np.ones((5, 10_000))
    scores[2] = 0
    picks = Ties(dealt(CLASSIC, 10_000).ranks).pick(scores) // 10_000
    assert_mean(picks == np.arange(5)[:, None], [0.25, 0.25, 0, 0.25, 0.25])


def test_ties_are_broken_among_more_machines_than_a_byte_can_count():
    ranks = np.random.default_rng(1).permutation(1_000)[:, None]
    assert Ties(ranks).pick(np.zeros((1_000, 1))) == ranks.argmax()


@every_hall
def test_a_tally_kept_pull_by_pull_equals_one_made_at_once_even_across_a_pickle(hall):
    tape = dealt(hall, 1)
    tally = pickle.loads(pickle.dumps(tape.opening_tally()))
    for machine in 0, 1, 1, 4, 0, 1:
        cells = np.array([machine])
        tally.add(cells, tape.outcomes(cells, tally.pulls[cells, 0]))
    fresh = Tally(tally.pulls, tally.sums)
    for field in "coins", "mean", "noise", "total":
        assert np.array_equal(getattr(tally, field), getattr(fresh, field))

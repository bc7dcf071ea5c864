"""True means that move: the tape, the drift hall's filter, and UCB that forgets."""

import statistics
from itertools import islice

import numpy as np
import pytest

from slotgame import InputError, advise, simulate
from slotgame.bandit.agents import AGENTS
from slotgame.bandit.deal import SIMULATE
from slotgame.bandit.halls import HALLS
from slotgame.bandit.hashing import run_seeds
from slotgame.game.pull_log import AgentLog, PullLog
from slotgame.text.agents import find_agent
from slotgame.text.deals import read_deal
from tests.bandit.support import assert_mean, dealt, play
from tests.bandit.test_tape import mix, u

DRIFT = HALLS["drift"]
CHANGES = {"means": ".5,.3,.4", "change": ["3000:.5,.3,.9", "5000:.5,.3,.4"], "pulls": 10_000}
MOVING = [
    {"hall": "drift"},
    {"hall": "normal", "machines": 3, "drift": 0.1, "change": "200:1,2,3"},
    {"means": ".9,.1", "change": {129: (0.1, 0.9), 130: (0.5, 0.5)}},
]
every_kind = pytest.mark.parametrize("options", MOVING)


def deal_of(**options):
    return read_deal(SIMULATE, **{"seed": 5, "pulls": 300} | options)


def log_of(agent, **options):
    log = AgentLog(deal_of(**options), find_agent(agent))
    for stop in 1, 130, log.deal.pulls:
        log.advance(stop)
    return log


def test_the_drift_tape_follows_the_manual():
    quantile, log = statistics.NormalDist().inv_cdf, PullLog(deal_of(hall="drift"), "you")
    log.extend([0, 2] * 150)
    mean = 50 + 2.8 / (1 - 0.9836**2) ** 0.5 * quantile(u(5, 0, 2, 0))
    for pull in range(300):
        assert log.true_means(pull)[2] == pytest.approx(mean)
        if pull % 2:
            assert log.outcomes(300)[0, pull] == round(mean + 4 * quantile(u(5, 1, 2, pull // 2)))
        bits = mix(mix(mix(5, 7), 2), pull // 4) >> 16 * (pull % 4) & 0xFFFF
        mean = 50 + 0.9836 * (mean - 50) + 2.8 * quantile((bits + 0.5) / 2**16)


@every_kind
def test_the_means_are_the_same_in_any_order_and_in_any_batch(options):
    deal, pulls = deal_of(**options), np.array([299, 0, 128, 127, 200, 129])
    seeds = run_seeds(1, range(300))
    in_turn = np.array(list(islice(deal.tape(seeds).true_means.pull_by_pull(), 300)))
    assert (deal.tape(seeds[7]).true_means.at(pulls)[:, :, 0] == in_turn[pulls, :, 7]).all()


def test_a_change_holds_from_its_own_pull():
    log = log_of("random", means="0,0", change="3:1,1", pulls=5)
    assert log.outcomes(5)[0].tolist() == [0, 0, 1, 1, 1]


@every_kind
def test_a_log_and_a_batch_judge_each_pull_by_the_means_at_that_pull(options):
    log = log_of("ucb", **options)
    batch, pulled = play(AGENTS["ucb"], log.deal.tape(), 300)
    assert (pulled[:, 0] == log.machines).all()
    path = log.true_path()
    gaps = path.max(axis=1) - path[np.arange(300), log.machines]
    assert log.regret_curve(np.arange(1, 301)) == pytest.approx(gaps.cumsum())
    assert log.regret(300) == pytest.approx(batch.regrets[0])
    assert log.best_pulls(300) == batch.best_pulls[0] == (gaps == 0).sum()
    assert log.situation(300).tally.sums == pytest.approx(batch.tally.sums)
    for machine, recent in enumerate(log.recent(290, 3)):
        assert recent == log.outcomes(290)[0, log.machines[:290] == machine][-3:].tolist()


def test_an_idle_machines_interval_widens_and_its_ucb_climbs():
    log = PullLog(deal_of(hall="drift"), "you")
    log.extend([0, 1, 2] + [1] * 12)
    assert log.idle(15).tolist() == [14, 0, 12, 15]
    advices = [log.advice(at) for at in range(3, 16)]
    assert (np.diff([each.high[0] - each.low[0] for each in advices]) > 0).all()
    assert (np.diff([each.ucb[0] for each in advices]) > 0).all()


def test_the_filter_has_the_mean_and_variance_of_the_true_means():
    tape = dealt(DRIFT, 3_000)
    mean, sd, _ = DRIFT.belief(play(AGENTS["ucb"], tape, 60)[0].tally)
    errors = tape.true_means.at(np.array([60]))[0] - mean
    for should_be_zero in errors, errors * (mean - 50), (errors / sd) ** 2 - 1:
        assert_mean(should_be_zero.ravel(), 0)


def test_in_the_drift_hall_agents_have_their_known_regrets_and_ucb_can_be_beaten():
    known = {"random": 1_602, "greedy": 603, "thompson": 350, "ucb": 285, "gittins": 238}
    played = simulate(list(known), hall="drift", runs=3_000, seed=1, cores=1)
    for agent, regret in known.items():
        assert_mean(played[agent].regrets, regret)


@pytest.mark.parametrize(
    ("agent", "regret"), [("ucb:0.5:window=1214", 284.1), ("ucb:2:discount=0.9975", 593.4)]
)
def test_ucb_that_forgets_has_its_known_regret_after_a_change(agent, regret):
    assert_mean(simulate(agent, runs=100, seed=1, cores=1, **CHANGES).best.regrets, regret)


@pytest.mark.parametrize(
    ("agent", "weights"),
    [("ucb:0.5:window=7", lambda age: age < 7), ("ucb:0.5:discount=0.9", lambda age: 0.9**age)],
)
def test_ucb_that_forgets_follows_its_formula(agent, weights):
    log = log_of(agent, hall="normal", machines=3, pulls=60)
    for at in range(3, 60):
        counted = weights(np.arange(at)[::-1]) * 1.0
        pulls = np.bincount(log.machines[:at], counted, 3)
        coins = np.bincount(log.machines[:at], counted * log.outcomes(at)[0], 3)
        with np.errstate(all="ignore"):
            ucb = coins / pulls + np.sqrt(0.5 * np.log(pulls.sum()) / pulls)
        assert log.own_scores(at) == pytest.approx(np.where(pulls > 0, ucb, np.inf))


def test_an_array_of_means_is_the_game_of_the_same_changes():
    rows = [[0.9, 0.1]] * 49 + [[0.2, 0.8]] * 11
    for given in rows, np.array(rows), iter(rows):
        deal = read_deal(SIMULATE, seed=5, means=given)
        assert deal == deal_of(means=".9,.1", change="50: .2, .8", pulls=60)


def test_new_machines_keep_each_change_with_its_machine():
    deal = deal_of(means=".1,.2,.3,.4,.5", change="9:.2,.4,.6,.8,1").again()
    assert deal.changes.means[0] == pytest.approx(2 * np.array(deal.means))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"means": ".5,.3", "change": "301:.1,.2"}, "from 2 to 300, not '301'"),
        ({"means": ".5,.3", "change": "9:.1,.2,.3"}, "3 means, for 2 machines"),
        ({"means": ".5,.3", "change": "9:.1,2"}, "from 0 to 1, not '2'"),
        ({"means": ".5,.3", "change": ".1,.2"}, "PULL:MEANS"),
        ({"means": ".5,.3", "change": ["9:.1,.2", "9:.2,.1"]}, "two different changes"),
        ({"hall": "drift", "change": "9:1,2,3,4"}, "deals its own"),
        ({"drift": 0.1}, "is for the hall normal"),
        ({"hall": "normal", "drift": -1}, "the drift must be"),
        ({"means": [[0.1, 0.2]] * 299 + [[0.1, np.nan]]}, "at pull 300, a mean in classic"),
        ({"means": [[0.1, 0.2], [0.1]]}, "as many in every row"),
        ({"means": [[0.1, 0.2]] * 2}, "300 rows of means, not 2"),
    ],
)
def test_a_bad_drift_or_change_is_refused_with_its_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        deal_of(**options)


def test_advice_from_totals_is_refused_where_machines_change():
    with pytest.raises(InputError, match="order of the pulls"):
        advise("500/10 40/1", hall="drift")

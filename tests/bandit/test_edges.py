"""The interval and the prior, far from the middle of the default game."""

import pickle

import numpy as np
import pytest
from scipy import stats

from slotgame import advise, simulate
from slotgame.bandit.agents import AGENTS
from slotgame.bandit.deal import PLAY
from slotgame.bandit.gittins import gittins_index
from slotgame.bandit.prices import price
from slotgame.bandit.tally import Tally
from slotgame.text.deals import read_deal
from tests.bandit.support import JACKPOT, NORMAL


@pytest.mark.parametrize(
    ("record", "high", "within"),
    [("0/3", 0.711, 1e-3), ("5/10", 0.82, 1e-3), ("0/1000", 0.0034, 1e-4)],
)
def test_the_interval_is_close_to_clopper_and_pearsons(record, high, within):
    assert advise([record, "1/2"]).high[0] == pytest.approx(high, abs=within)


def least_coverage(hall, pulls, most_coins, cdf, top):
    """Coverage is lowest just outside an end of some record's interval."""
    advice = advise([(coins, pulls) for coins in range(most_coins + 1)], hall=hall)
    means = np.concatenate([advice.low * (1 - 1e-9), advice.high * (1 + 1e-9)])
    means = means[(means > 0) & (means < top)]
    fewest, most = advice.high.searchsorted(means), advice.low.searchsorted(means, "right") - 1
    return (cdf(most, means) - cdf(fewest - 1, means)).min()


@pytest.mark.parametrize("pulls", [1, 2, 3, 4, 5, 7, 10, 20, 50, 150])
def test_the_interval_covers_every_mean(pulls):
    def binomial(coins, means):
        return stats.binom.cdf(coins, pulls, means)

    def negative_binomial(coins, means):
        return stats.nbinom.cdf(coins, pulls, 1 / (1 + means))

    assert least_coverage("classic", pulls, pulls, binomial, 1) >= 0.94
    top = min(100 / pulls, 20)
    least = 0.93 if pulls > 1 else 0.9299  # one pull of a mean near 16.2 gets 92.998%
    assert least_coverage("jackpot", pulls, 400, negative_binomial, top) >= least


@pytest.mark.parametrize("records", ["300/10 29/1", "-4995/10 -500.5/1"])
def test_far_off_records_get_the_advice_of_the_same_records_centred(records):
    far, near = (advise(each, hall="normal", left=50) for each in (records, "5/10 -0.5/1"))
    assert far.p_best[1] == pytest.approx(0.18, abs=0.005)
    assert far.p_best == pytest.approx(near.p_best)
    assert far.cost == pytest.approx(near.cost)


def test_records_that_the_hall_could_deal_keep_its_prior():
    assert advise("20/10 1.5/1 0/0", hall="normal").hall is NORMAL
    assert advise("31/20 4/6 0/5", hall="jackpot").hall is JACKPOT


def test_a_rich_jackpot_machine_is_not_written_off_after_one_pull():
    assert advise("500/10 50/1", hall="jackpot").p_best[1] > 0.4


def test_adding_a_constant_to_every_mean_changes_no_agents_regret():
    agents = [*AGENTS, "gradient", "explore-then-commit"]
    near, far = (
        simulate(agents, hall="normal", means=means, pulls=100, runs=40, seed=1, cores=1).results
        for means in ("-1,0,1", "4,5,6")
    )
    assert [each.regret for each in far] == pytest.approx([each.regret for each in near], rel=0.01)


def test_a_moved_prior_is_one_instance_whatever_the_order_of_the_means_or_the_process():
    deal = read_deal(PLAY, "normal", means="0.1,0.2,0.3,7")
    assert deal.hall.centre == 1.9
    assert read_deal(PLAY, "normal", means="7,0.3,0.2,0.1").hall is deal.hall
    assert pickle.loads(pickle.dumps(deal)) == deal


@pytest.mark.parametrize("centre", [0.5, 2, 50])
def test_a_moved_jackpot_plans_by_its_own_prior(centre):
    hall, untried = JACKPOT.centred(centre), Tally(np.zeros((2, 1)), np.zeros((1, 2, 1)))
    gittins_index(JACKPOT, untried, 1, 3)  # the usual prior's table is made first
    assert gittins_index(hall, untried, 1, 3) == pytest.approx(centre, rel=0.01)
    # With two pulls left, a look at one of two untried machines is worth E max(its mean, centre).
    coins = np.arange(20_000)
    after = np.maximum((4 * centre + coins) / 5, centre)
    teaches = stats.betanbinom.pmf(coins, 1, 5, 4 * centre) @ after - centre
    if hall.exact_pulls:  # the usual prior's figure, 0.11, is over 40% away from either
        assert price(hall, untried, 2).teaches[0, 0] == pytest.approx(teaches, rel=0.1)

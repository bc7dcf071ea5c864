import math

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.special import rel_entr

from slotgame import InputError, simulate
from slotgame.bandit.agents import AGENTS, Situation, advisor_agent, with_variance
from slotgame.bandit.tally import Tally
from slotgame.text.agents import find_agent
from tests.bandit.support import CLASSIC, PACHISLOT, assert_mean

PULLS, COINS = np.array([5.0, 8, 19, 2]), np.array([2.0, 5, 15, 0])
MEAN = COINS / PULLS


def scores(name, games=1):
    tally = Tally(PULLS[:, None].repeat(games, 1), COINS[None, :, None].repeat(games, 2))
    return find_agent(name).scores(Situation(CLASSIC, tally, 66, 100)).squeeze()


def kl(a, b):
    return rel_entr(a, b) + rel_entr(1 - a, 1 - b)


def test_ucb1_is_ucb_with_a_variance_of_2():
    assert scores("ucb1") == pytest.approx(MEAN + np.sqrt(2 * math.log(34) / PULLS))
    assert np.array_equal(scores("ucb1"), scores("ucb:2"))


def test_kl_ucb_is_the_highest_mean_within_ln_n():
    roots = [
        brentq(lambda x, m=m, n=n: n * kl(m, x) - math.log(34), m, 1 - 1e-12)
        for m, n in zip(MEAN, PULLS, strict=True)
    ]
    assert scores("kl-ucb") == pytest.approx(roots, abs=2e-4)


def test_imed_weighs_the_divergence_from_the_leader_against_the_pulls():
    assert scores("imed") == pytest.approx(-(PULLS * kl(MEAN, 15 / 19) + np.log(PULLS)))


@pytest.mark.parametrize(("name", "epsilon"), [("", 0.1), (":0", 0), (":0.4", 0.4), (":1", 1)])
def test_epsilon_greedy_pulls_at_random_with_its_probability(name, epsilon):
    picks = scores(f"epsilon-greedy{name}", games=20_000).argmax(axis=0)
    assert_mean(picks == np.arange(4)[:, None], epsilon / 4 + (1 - epsilon) * np.eye(4)[2])


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("KL_UCB", "kl-ucb"),
        (" Epsilon Greedy:.05", "epsilon-greedy:0.05"),
        ("UCB:1.0", "ucb:1"),
        ("Greedy: Step = 0,1 :start=5.0", "greedy:start=5:step=0.1"),
        ("epsilon-greedy:start=-1", "epsilon-greedy:start=-1"),
        ("gradient:.40", "gradient:0.4"),
        ("explore then commit:1e1", "explore-then-commit:10"),
    ],
)
def test_an_agent_is_found_however_it_is_typed(typed, name):
    assert find_agent(typed).name == find_agent(name).name == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ucb3", "unknown agent 'ucb3': choose from random, "),
        ("ucb:nan", "from 0 to 1,000,000, not 'nan'"),
        ("ucb:", "from 0 to 1,000,000"),
        ("epsilon-greedy:2", "from 0 to 1, not '2'"),
        ("thompson:1", "thompson takes no number. These do: ucb:V"),
        ("greedy:1", "the form is greedy:start=Q:step=A"),
        ("greedy:step=1:step=1", "the form is"),
        ("greedy:step=2", "the step must be a number from 0 to 1"),
        ("ucb:1:2", "the form is ucb:V"),
        ("explore-then-commit:0", "whole number from 1 to"),
        ("my.py:choose", "unknown agent"),
    ],
)
def test_a_bad_agent_is_refused_with_what_is_allowed(typed, cause):
    with pytest.raises(InputError, match=cause):
        find_agent(typed)


def test_only_ucb_takes_the_advisors_variance():
    assert advisor_agent(CLASSIC, 0.5).name == "ucb:0.5"
    assert advisor_agent(PACHISLOT, 0.5).name == "gittins"
    assert with_variance(AGENTS["ucb1"], 0.5).name == "ucb1"


def test_greedy_beats_ucb_in_most_short_games_but_loses_badly_in_some_and_in_the_long_run():
    greedy, ucb = simulate(["greedy", "ucb"], seed=1, runs=4_000, cores=1).results
    assert (greedy.regrets < ucb.regrets).mean() > 0.6
    assert np.quantile(greedy.regrets, 0.95) > 2 * np.quantile(ucb.regrets, 0.95)
    greedy, ucb = simulate(["greedy", "ucb"], pulls=3_000, seed=1, runs=300, cores=1).results
    assert greedy.regret > 3 * ucb.regret

import dataclasses
import sys

import numpy as np
import pytest

from slotgame import View, simulate
from slotgame.bandit.agents import AGENTS
from slotgame.bandit.hashing import run_seeds
from slotgame.bandit.tape import Tape
from slotgame.errors import AgentError
from slotgame.lab.own_agent import own_agent
from tests.bandit.support import CLASSIC, dealt, every_hall, play


@every_hall
def test_a_function_that_returns_the_means_pulls_as_greedy_does(hall):
    _, own = play(own_agent("mine", lambda view: view.mean), dealt(hall, 10), 30)
    assert np.array_equal(own, play(AGENTS["greedy"], dealt(hall, 10), 30)[1])


def test_a_function_sees_one_game_and_only_what_a_player_may_know():
    views = []
    play(own_agent("mine", lambda view: views.append(view) or view.mean), dealt(CLASSIC, 2), 7)
    assert [(view.total, view.left) for view in views] == [(5, 2), (5, 2), (6, 1), (6, 1)]
    for view in views:
        assert view.pulls.shape == (5,)
        assert view.pulls.sum() == view.total
        assert np.array_equal(view.mean, view.coins / view.pulls)
    names = {field.name for field in dataclasses.fields(View)}
    assert names == {"mean", "pulls", "coins", "total", "left", "hall", "rng"}


@pytest.mark.parametrize(
    "scores", [[0, 0, 1, 0, 0], np.arange(5) == 2, (-np.inf, 0, np.inf, 1e308, 0)]
)
def test_any_real_numbers_serve_as_scores(scores):
    _, pulled = play(own_agent("mine", lambda view: scores), dealt(CLASSIC, 3), 8)
    assert (pulled[5:] == 2).all()


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda view: [0, np.nan, 0, 0, 0], "it returned NaN for machine 2"),
        (lambda view: view.mean[:3], "must return 5 numbers.* shape .3,."),
        (lambda view: view.mean[None], "must return 5 numbers.* shape .1, 5."),
        (lambda view: 2, "must return 5 numbers, one a machine, not 2"),
        (lambda view: None, "not None"),
        (lambda view: list("abcde"), "must return 5 numbers"),
        (lambda view: view.mean + 1j, "must return 5 numbers"),
        (lambda view: {}["key"], r"it raised KeyError: 'key' \(line \d+\)"),
        (lambda view: view.mean.sort(), "it raised ValueError: .*read-only"),
        (lambda view: sys.exit("two\nlines"), "it raised SystemExit: two lines"),
    ],
)
def test_a_failure_stops_with_the_agent_the_seed_and_the_pull(fault, cause):
    calls = []

    def shaky(view):
        calls.append(view.total)
        return fault(view) if calls.count(8) == 3 and view.total == 8 else view.mean

    shaky_seed = run_seeds(1, range(4))[2]
    with pytest.raises(AgentError, match=cause) as caught:
        simulate(shaky, seed=1, runs=4, cores=1)
    assert str(caught.value).startswith(f"agent shaky failed at pull 9 of seed {shaky_seed}: ")
    assert "\n" not in str(caught.value)


def test_the_seed_of_a_failure_repeats_it_in_a_game_alone():
    def wary(view):
        return view.mean * (np.nan if view.coins.max() == 20 else 1)

    with pytest.raises(AgentError) as together:
        simulate(wary, seed=1, runs=50, cores=1)
    with pytest.raises(AgentError) as alone:
        play(own_agent("wary", wary), Tape(CLASSIC, 5, together.value.seed), 100)
    assert str(alone.value) == str(together.value)

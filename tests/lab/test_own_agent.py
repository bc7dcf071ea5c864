import dataclasses
import sys
from functools import partial

import numpy as np
import pytest

from slotgame import InputError, View, batched, simulate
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
        (lambda view: 2.0, "must return 5 numbers, one a machine, or one machine's index, not 2.0"),
        (lambda view: True, "not True"),
        (lambda view: 5, "it returned 5, but an index is from 0 to 4"),
        (lambda view: -1, "it returned -1, but an index is from 0 to 4"),
        (lambda view: None, "not None"),
        (lambda view: list("abcde"), "must return 5 numbers"),
        (lambda view: view.mean + 1j, "must return 5 numbers"),
        (lambda view: {}["key"], r"it raised KeyError: 'key' \(line \d+\)"),
        (lambda view: view.mean.sort(), "it raised ValueError: .*read-only"),
        (lambda view: sys.exit("two\nlines"), "it raised SystemExit: two lines"),
    ],
)
def test_a_failure_stops_with_the_agent_the_seed_and_the_pull(fault, cause):
    shaky_seed, draws = run_seeds(1, range(4))[2], []
    spy = own_agent("spy", lambda view: draws.append(view.rng.random()) or view.mean)
    play(spy, Tape(CLASSIC, 5, shaky_seed), 9)

    def shaky(view):
        return fault(view) if view.rng.random() == draws[-1] else view.mean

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


class Wanderer:
    """Stays after a win, and moves at random after a loss."""

    machine = None

    def choose(self, view):
        return view.rng.integers(5) if self.machine is None else self.machine

    def observe(self, machine, coins):
        self.machine = machine if coins else None


@pytest.mark.parametrize("code", [lambda view: view.rng.random(5), Wanderer])
def test_an_agent_that_samples_pulls_alike_in_a_batch_and_in_the_game_of_its_seed(code):
    tape, agent = dealt(CLASSIC, 6), own_agent("mine", code)
    together = play(agent, tape, 40)[1]
    assert len({*map(tuple, together.T)}) == 6
    for game, seed in enumerate(tape.seeds):
        assert np.array_equal(play(agent, Tape(CLASSIC, 5, seed), 40)[1][:, 0], together[:, game])


def test_a_class_is_made_once_a_game_asked_from_the_first_pull_and_told_of_every_pull():
    made = []

    class Diary:
        def __init__(self):
            self.means, self.told = [], []
            made.append(self)

        def choose(self, view):
            self.means.append(view.mean)
            return view.total % 5

        def observe(self, machine, coins):
            self.told.append((machine, coins))

    tape = dealt(CLASSIC, 3)
    play(own_agent("diary", Diary), tape, 7)
    assert len(made) == 3
    for diary, seed in zip(made, tape.seeds, strict=True):
        machines = np.arange(7) % 5
        paid = Tape(CLASSIC, 5, seed).play(machines)[0]
        assert diary.told == list(zip(machines, paid, strict=True))
        assert diary.means[0].tolist() == [0] * 5


@pytest.mark.parametrize("method", ["__init__", "choose", "observe"])
def test_a_class_that_raises_anywhere_is_named(method):
    broken = type("Broken", (Wanderer,), {method: lambda *given: 1 // 0})
    with pytest.raises(AgentError, match=r"Broken failed at pull 1 .* ZeroDivisionError"):
        simulate(broken, runs=2)


def test_an_object_or_a_class_that_cannot_choose_is_refused():
    with pytest.raises(InputError, match="give the class Wanderer and not an object"):
        simulate(Wanderer())
    with pytest.raises(InputError, match="has no method choose"):
        simulate(type("Empty", (), {}))


def ucb1(view, variance=2):
    return view.mean + np.sqrt(variance * np.log(view.total) / view.pulls)


@pytest.mark.parametrize(
    "code", [batched(ucb1), partial(batched(ucb1), variance=2), batched(partial(ucb1, variance=2))]
)
def test_a_batched_function_pulls_as_the_built_in_agent_does(code):
    agent = own_agent("mine", code)
    assert agent.samples
    assert not own_agent("plain", ucb1).samples
    assert np.array_equal(*(play(a, dealt(CLASSIC, 9), 60)[1] for a in (agent, AGENTS["ucb1"])))


@pytest.mark.parametrize("games", [1, 5, 7])
def test_a_batched_class_has_a_row_a_game_and_may_name_machines(games):
    class Stayer:
        machine = 0

        def choose(self, view):
            return np.broadcast_to(self.machine, view.mean.shape[:-1])

        def observe(self, machine, coins):
            self.machine = np.where(coins > 0, machine, (machine + 1) % 5)

    alone = play(own_agent("alone", Stayer), dealt(CLASSIC, games), 30)[1]
    together = play(own_agent("together", batched(Stayer)), dealt(CLASSIC, games), 30)[1]
    assert alone.max() > 0
    assert np.array_equal(alone, together)


@pytest.mark.parametrize(
    ("answer", "game", "cause"),
    [
        (np.zeros(5), 0, r"batched, so it must return scores of shape \(3, 5\)"),
        ([0, 0, 5], 2, "it returned 5, but an index is from 0 to 4"),
        ([[0] * 5, [0, 0, np.nan, 0, 0], [0] * 5], 1, "it returned NaN for machine 3"),
    ],
)
def test_a_bad_batched_answer_is_refused_with_its_game(answer, game, cause):
    with pytest.raises(AgentError, match=cause) as caught:
        simulate(batched(lambda view: answer), seed=1, runs=3)
    assert caught.value.seed == run_seeds(1, range(3))[game]


def test_a_live_game_keeps_the_scores_behind_each_pull_that_had_any():
    agent = own_agent("mine", lambda view: [view.total, 0, 0, 0, 9] if view.total < 7 else 1)
    batch = play(agent, dealt(CLASSIC, 1), 8)[0]
    kept = [None if row is None else row.tolist() for row in map(batch.own_scores, range(9))]
    assert kept == [*[None] * 5, [5, 0, 0, 0, 9], [6, 0, 0, 0, 9], None, None]

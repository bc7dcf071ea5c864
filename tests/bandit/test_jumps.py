import weakref
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import PRESETS, Deal
from slotgame.bandit.halls import HALLS
from slotgame.bandit.hashing import MAX_SEED
from slotgame.bandit.textbook import TEXTBOOK_AGENTS
from slotgame.game.pull_log import AgentLog
from slotgame.text.agents import find_agent
from tests.bandit.support import CLASSIC, NORMAL, dealt, every_hall, play

BUILT_IN = AGENTS | TEXTBOOK_AGENTS
JUMPERS = [*(name for name, agent in BUILT_IN.items() if agent.can_jump), "ucb:0", "ucb:0.5"]
# Machines that never pay, or always do, have equal scores time and again.
TIED_MEANS = (0, 0), (0, 0, 0), (1, 1), (1, 1, 0), (0.5, 0.5), (0.02, 0, 0.02)


def advanced(agent, tape, pulls, most=10**9):
    """The finished batch, the (pulls, games) machines that it pulled, and the calls it took."""
    batch, cells, calls = Batch(agent, tape, pulls), [], 0
    while (made := batch.made) < pulls:
        pulled = batch.advance(min(most, pulls - made))
        assert 1 <= batch.made - made <= most
        cells += [pulled] * (batch.made - made)
        calls += 1
    return batch, np.array(cells) // len(tape.seeds), calls


def assert_jumps_change_nothing(name, tape, pulls, most=10**9):
    agent = find_agent(name)
    stepped, expected = play(agent, tape, pulls)
    jumped, machines, _ = advanced(agent, tape, pulls, most)
    np.testing.assert_array_equal(machines, expected)
    for figure in "pulls", "sums", "mean", "noise", "total":
        np.testing.assert_array_equal(getattr(jumped.tally, figure), getattr(stepped.tally, figure))
    np.testing.assert_array_equal(jumped.regrets, stepped.regrets)


@settings(max_examples=60, deadline=None)
@given(
    name=st.sampled_from(JUMPERS),
    hall=st.sampled_from(list(HALLS)),
    machines=st.integers(2, 6),
    games=st.sampled_from([1, 2, 5]),
    pulls=st.sampled_from([100, 400]),  # `gittins` is exact in the first, and not in the second
    most=st.sampled_from([20, 400]),
    seed=st.integers(0, MAX_SEED),
)
@example(name="thompson", hall="pachislot", machines=2, games=2, pulls=400, most=400, seed=1)
@example(name="thompson", hall="normal", machines=3, games=2, pulls=400, most=400, seed=1)
@example(name="gittins", hall="classic", machines=2, games=2, pulls=100, most=400, seed=1)
def test_jumps_make_the_pulls_that_steps_make(name, hall, machines, games, pulls, most, seed):
    assert_jumps_change_nothing(name, dealt(HALLS[hall], games, machines, seed), pulls, most)


@settings(max_examples=40, deadline=None)
@given(
    name=st.sampled_from(JUMPERS),
    means=st.sampled_from(TIED_MEANS),
    games=st.integers(1, 3),
    seed=st.integers(0, MAX_SEED),
)
def test_jumps_settle_ties_as_steps_do(name, means, games, seed):
    assert_jumps_change_nothing(name, dealt(CLASSIC, games, len(means), seed, means), 300)


@pytest.mark.parametrize("name", JUMPERS)
def test_a_long_game_is_the_same_to_the_last_bit_in_far_fewer_calls(name):
    tape, pulls = dealt(NORMAL, 1, 3, means=(0.3, 1.7, 1.1)), 3_000
    assert_jumps_change_nothing(name, tape, pulls)
    assert advanced(find_agent(name), tape, pulls)[2] < pulls / 8


@every_hall
def test_thompson_jumps_without_changing_its_draws(hall):
    assert_jumps_change_nothing("thompson", dealt(hall, 2, 3), 500)


@pytest.mark.parametrize("name", ["ucb:window=50", "greedy:step=0.1", "epsilon-greedy:0.01"])
def test_an_agent_that_cannot_be_asked_ahead_goes_pull_by_pull(name):
    assert advanced(find_agent(name), dealt(CLASSIC, 1, 2, means=(0, 1)), 200)[2] == 200


def test_every_agent_with_no_memory_and_no_sampling_jumps():
    assert all(agent.can_jump or agent.samples for agent in BUILT_IN.values())


def test_a_watched_game_jumps_but_stops_at_the_pull_asked_for():
    deal, asked = Deal(CLASSIC, 10, 20_000, 7, PRESETS["auer-11"]), []

    def counted(now):
        asked.append(now.left)
        return AGENTS["ucb"].score(now)

    log = AgentLog(deal, replace(AGENTS["ucb"], score=counted))
    log.advance(2_345)
    np.testing.assert_array_equal(log.machines, play(AGENTS["ucb"], deal.tape(), 2_345)[1][:, 0])
    log.advance(deal.pulls)
    assert log.finished
    assert len(asked) < deal.pulls / 10


def test_a_jump_tells_the_agent_the_pulls_left_at_each_moment():
    def second_for_the_last_77(now):
        return np.zeros_like(now.tally.mean) + np.outer([0, 1], 77.5 - now.left)

    agent = replace(AGENTS["gittins"], score=second_for_the_last_77)
    _, machines, calls = advanced(agent, dealt(CLASSIC, 2, 2), 500)
    assert machines.T.tolist() == [[0] * 423 + [1] * 77] * 2
    assert calls < 50


@every_hall
def test_a_batch_is_freed_without_waiting_for_the_collector(hall):
    batch = advanced(AGENTS["ucb"], dealt(hall, 2), 50)[0]
    parts = [weakref.ref(part) for part in (batch, batch.tape, batch.tape.true_means)]
    del batch
    assert [part() for part in parts] == [None] * 3

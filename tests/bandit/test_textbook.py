"""Each agent is held against its rule, written out for one game at a time."""

import numpy as np
import pytest
from scipy.special import softmax

from slotgame.bandit.batch import Batch
from slotgame.bandit.halls import HALLS
from slotgame.bandit.tape import Tape
from slotgame.game.pull_log import AgentLog
from slotgame.text.agent_reasons import why_pulled
from slotgame.text.agents import find_agent
from tests.bandit.support import assert_mean, dealt, every_hall, play
from tests.support import new_game

JACKPOT = HALLS["jackpot"]
NAMES = "greedy:step=0.2", "epsilon-greedy:0.3:start=5", "gradient", "explore-then-commit:2"


def history(name, seed):
    """Each pull's machine and payout, and the agent's own scores before it."""
    tape = Tape(JACKPOT, 5, seed)
    batch = Batch(find_agent(name), tape, 60)
    steps = [(batch.step().item(), batch.own_scores(at)) for at in range(60)]
    machines, scores = zip(*steps, strict=True)
    return zip(machines, tape.play(np.array(machines))[0], scores, strict=True)


@pytest.mark.parametrize(("start", "step"), [(5, None), (5, 0.1), (None, 0.3), (0, None)])
def test_estimates_begin_at_start_and_move_by_step(start, step):
    settings = {"start": start, "step": step}
    name = "greedy" + "".join(f":{k}={v}" for k, v in settings.items() if v is not None)
    for seed in range(5):
        estimates, pulls = np.full(5, float(start or 0)), np.zeros(5)
        for machine, coins, scores in history(name, seed):
            opening = start is None and not pulls.all()
            if opening:
                assert pulls[machine] == 0
            else:
                assert scores == pytest.approx(estimates)
                assert estimates[machine] == pytest.approx(estimates.max())
            pulls[machine] += 1
            share = 1 / pulls[machine] if step is None or opening else step
            estimates[machine] += share * (coins - estimates[machine])


def test_gradient_moves_its_preferences_by_the_payout_less_the_mean_so_far():
    preferences, paid = np.zeros(5), []
    for machine, coins, chances in history("gradient:0.4", 1):
        assert chances == pytest.approx(softmax(preferences))
        paid.append(coins)
        preferences += 0.4 * (coins - np.mean(paid)) * (np.eye(5)[machine] - softmax(preferences))


def test_gradient_pulls_each_machine_with_its_chance():
    pulls = [pull for seed in range(60) for pull in history("gradient:0.2", seed)]
    was_favourite = [machine == chances.argmax() for machine, _, chances in pulls]
    assert_mean(np.subtract(was_favourite, [chances.max() for _, _, chances in pulls]), 0)


@every_hall
def test_explore_then_commit_tries_each_equally_and_then_keeps_to_the_best_mean(hall):
    agent = find_agent("explore-then-commit:3")
    explored, pulled = play(agent, dealt(hall, 50), 15)[0], play(agent, dealt(hall, 50), 40)[1]
    assert (explored.own_pulls == 3).all()
    assert (pulled[15:] == pulled[15]).all()
    means = explored.tally.mean
    assert np.array_equal(means[pulled[15], np.arange(50)], means.max(axis=0))


@every_hall
@pytest.mark.parametrize("name", NAMES)
def test_each_plays_in_every_hall_and_accounts_for_every_pull(hall, name):
    player = AgentLog(new_game(hall.name, pulls=20).deal, find_agent(name))
    player.advance(20)
    assert player.finished
    for at, machine in enumerate(player.machines):
        assert why_pulled(player, at, player.advice(at)).startswith(f"{name} pulls {machine + 1}")

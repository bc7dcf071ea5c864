"""What holds for every hall, and for every agent in every hall."""

import copy
import pickle

import numpy as np
import pytest

from slotgame.bandit.agents import AGENTS, Situation
from slotgame.bandit.batch import Batch
from slotgame.bandit.halls import HALLS
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape
from slotgame.text.agents import find_agent
from tests.bandit.support import (
    assert_mean,
    dealt,
    every_agent,
    every_hall,
    game_length,
    means_after,
    one_game,
    play,
)

pytestmark = every_hall


def midgame(hall, games):
    tape = dealt(hall, games)
    return tape, play(AGENTS["random"], tape, 60)[0].tally


def test_a_hall_is_still_its_one_instance_after_a_pickle(hall):
    assert pickle.loads(pickle.dumps(hall)) is hall is HALLS[hall.name]


def test_a_pull_pays_coins_of_the_declared_decimals_whose_mean_is_the_setting(hall):
    tape = dealt(hall, 1)
    machines, pulls = np.repeat(np.arange(5), 10_000), np.arange(50_000)
    outcomes = tape.play(machines)
    assert len(outcomes) == len(hall.parts)
    assert (outcomes == outcomes.round(hall.display.coin_decimals)).all()
    assert_mean((outcomes[0] - tape.true_means.at(pulls)[pulls, machines, 0]).reshape(5, -1), 0)


def test_spread_is_the_sd_of_the_settings_dealt(hall):
    assert dealt(hall, 20_000).first_means.std() == pytest.approx(hall.spread, rel=0.03)


def test_the_belief_has_the_mean_and_sd_of_the_true_settings(hall):
    tape, tally = midgame(hall, 3_000)
    mean, sd, weight = hall.belief(tally)
    error = means_after(tape, 60) - mean
    assert_mean(error.ravel(), 0)
    assert_mean((error * mean).ravel(), 0)
    assert_mean((error**2 - sd**2).ravel(), 0)
    assert (weight > 0).all()


def test_thompson_picks_each_machine_as_often_as_it_is_best(hall):
    _, tally = midgame(hall, 1)
    copies = Tally(tally.pulls.repeat(20_000, -1), tally.sums.repeat(20_000, -1))
    draws = hall.draw(copies, np.random.default_rng(1))
    top = draws == draws.max(axis=0)
    assert_mean(top / top.sum(axis=0), hall.p_best(tally)[:, 0], rounding=1e-3)


def test_kl_is_zero_at_the_mean_seen_and_grows_away_from_it(hall):
    means = np.linspace(*hall.display.scale, 41)[1:-1]
    kl = hall.kl(means[12], means)
    assert kl[12] == 0
    assert (np.diff(kl[:13]) < 0).all()
    assert (np.diff(kl[12:]) > 0).all()


def test_the_highest_and_lowest_means_invert_kl(hall):
    seen, budget = np.meshgrid(
        np.linspace(*hall.display.scale, 21)[1:-1], np.geomspace(1e-6, 0.5, 20)
    )
    low, high = hall.lowest_mean(seen, budget), hall.highest_mean(seen, budget)
    assert ((low < seen) & (seen < high)).all()
    np.testing.assert_allclose(hall.kl(seen, np.array([low, high])) / budget, 1, rtol=1e-6)
    rough = hall.highest_mean(seen, budget, rough=True)
    np.testing.assert_allclose(rough - seen, high - seen, rtol=1e-3)


def test_the_posterior_that_is_drawn_is_centred_on_the_belief(hall):
    _, tally = midgame(hall, 1)
    chances, belief = hall.setting_chances(tally), hall.belief(tally)
    if chances is None:
        means = np.linspace(*(hall.mean_limits or hall.display.payout_limits), 100_001)
        curves = hall.curves(tally, means)
        assert curves.max(axis=1).tolist() == [1] * 5
    else:
        means, curves = np.unique(dealt(hall, 1_000).first_means), chances[:, :, 0].T
    centres = curves @ means / curves.sum(axis=1)
    assert centres == pytest.approx(belief.mean[:, 0], abs=0.01 * hall.spread)


def test_p_best_is_even_before_there_is_evidence(hall):
    blank = Tally(np.zeros((7, 1)), np.zeros((len(hall.parts), 7, 1)))
    assert hall.p_best(blank)[:, 0] == pytest.approx(np.full(7, 1 / 7))


@every_agent
def test_scores_are_one_number_a_machine_and_leave_the_tally_alone(hall, agent):
    batch = Batch(agent, dealt(hall, 50), game_length(hall))
    for left in range(game_length(hall), 0, -1):
        before = copy.deepcopy(batch.tally)
        scores = agent.scores(Situation(hall, batch.tally, left, game_length(hall)))
        assert scores.shape == (5, 50)
        assert not np.isnan(scores).any()
        for field in "pulls", "sums", "mean", "noise":
            assert np.array_equal(getattr(batch.tally, field), getattr(before, field))
        batch.step()


@every_agent
def test_the_tally_holds_what_the_tape_paid_for_the_pulls_made(hall, agent):
    tape = dealt(hall, 4)
    batch, pulled = play(agent, tape, game_length(hall))
    won = (batch.tally.sums - tape.opening_tally().sums)[: len(hall.parts)]
    for game, seed in enumerate(tape.seeds):
        paid = Tape(hall, 5, seed).play(pulled[:, game])
        np.testing.assert_allclose(won[:, :, game].sum(axis=1), paid.sum(axis=1), 0, 1e-9)
    assert batch.tally.total == game_length(hall) + 5 * hall.head_start


@every_agent
def test_each_machine_is_the_first_pull_equally_often(hall, agent):
    _, pulled = play(agent, dealt(hall, 1_000, machines=3), 1)
    assert_mean(pulled == np.arange(3)[:, None], 1 / 3)


@every_agent
def test_an_agent_beats_chance_unless_it_is_random(hall, agent):
    tape = dealt(hall, 500)
    _, pulled = play(agent, tape, game_length(hall))
    saved = tape.gaps.mean(axis=0) - np.take_along_axis(tape.gaps, pulled, 0).mean(axis=0)
    if agent.name == "random":
        assert_mean(saved, 0)
    else:
        assert saved.mean() > 4 * saved.std() / np.sqrt(500)


@every_agent
def test_an_agent_repeats_its_pulls_on_the_same_tapes(hall, agent):
    first, again = (play(agent, dealt(hall, 9), game_length(hall))[1] for _ in range(2))
    assert np.array_equal(first, again)


@pytest.mark.parametrize(
    "name", [*(name for name, agent in AGENTS.items() if not agent.samples), "ucb:0.5"]
)
@pytest.mark.parametrize("pulls", [100, 150])
def test_an_agent_that_does_not_sample_pulls_alike_live_and_in_a_batch(hall, name, pulls):
    tape = dealt(hall, 37, machines=9)
    _, together = play(find_agent(name), tape, pulls)
    for game in 0, 17, 36:
        _, alone = play(find_agent(name), Tape(hall, 9, tape.seeds[game]), pulls)
        assert np.array_equal(alone[:, 0], together[:, game])


@pytest.mark.parametrize("name", [name for name, each in AGENTS.items() if each.tries_each_first])
def test_an_agent_that_needs_means_first_plays_every_machine(hall, name):
    assert play(AGENTS[name], dealt(hall, 50), 5)[0].tally.pulls.all()


@pytest.mark.parametrize("name", [name for name, agent in AGENTS.items() if not agent.samples])
def test_games_at_different_stages_score_together_as_they_do_alone(hall, name):
    tallies = [play(AGENTS["ucb"], dealt(hall, 1), pulls)[0].tally for pulls in (1, 3, 5, 30)]
    pulls = np.concatenate([tally.pulls for tally in tallies], axis=-1)
    mixed = Tally(pulls, np.concatenate([tally.sums for tally in tallies], axis=-1))
    left = np.array([99, 97, 95, 70])
    together = AGENTS[name].scores(Situation(hall, mixed, left, 100))
    for game in range(4):
        alone = AGENTS[name].scores(Situation(hall, one_game(mixed, game), left[game], 100))
        np.testing.assert_allclose(together[:, game], alone[:, 0], rtol=1e-12)

import math
import os
import threading
import tracemalloc

import numpy as np
import pytest
from scipy import stats

from slotgame import InputError, simulate
from slotgame.bandit.agents import AGENTS
from slotgame.bandit.asymptote import lai_robbins
from slotgame.bandit.deal import SIMULATE
from slotgame.bandit.hashing import Stream, run_seeds, splitmix
from slotgame.bandit.tape import Tape
from slotgame.errors import AgentError
from slotgame.lab import simulator
from slotgame.text.deals import read_deal
from tests.bandit.support import CLASSIC, every_hall, play


def figures(simulation):
    return {
        result.agent: [np.asarray(value).tolist() for value in vars(result).values()]
        for result in simulation.results
    }


@every_hall
@pytest.mark.usefixtures("small_blocks")
def test_the_figures_are_those_of_each_run_opened_by_its_seed(hall):
    simulation = simulate("ucb", hall=hall.name, machines=5, pulls=130, seed=7, runs=19, cores=1)
    result, seeds = simulation.best, run_seeds(7, range(19)).tolist()
    gaps, payouts = [], []
    for seed in seeds:
        tape = Tape(hall, 5, seed)
        pulled = play(AGENTS["ucb"], tape, 130)[1][:, 0]
        means = tape.true_means.at(np.arange(130))[:, :, 0]
        gaps.append(means.max(axis=1) - means[np.arange(130), pulled])
        payouts.append(tape.play(pulled)[0])
    curves = np.cumsum(gaps, axis=1)[:, simulation.checkpoints - 1]
    assert result.regrets == pytest.approx(curves[:, -1])
    assert result.curve == pytest.approx(curves.mean(axis=0))
    assert result.curve_se == pytest.approx(stats.sem(curves))
    assert result.coins == pytest.approx(np.sum(payouts) / 19)
    assert result.best_share == pytest.approx((np.array(gaps) == 0).mean())
    for name, by_pull in ("payout", np.array(payouts)), ("best", np.array(gaps) == 0):
        stretches = np.split(by_pull, simulation.checkpoints[:-1], axis=1)
        means = np.array([stretch.mean(axis=1) for stretch in stretches]).T
        assert getattr(result, f"{name}_curve") == pytest.approx(means.mean(axis=0))
        assert getattr(result, f"{name}_curve_se") == pytest.approx(means.std(0, ddof=1) / 19**0.5)
    assert result.worst_seed == seeds[curves[:, -1].argmax()]


@pytest.mark.usefixtures("small_blocks")
def test_adding_or_reordering_agents_changes_no_agents_figures():
    options = {"pulls": 20, "seed": 3, "runs": 20, "cores": 1}
    together = figures(simulate(list(AGENTS), **options))
    assert figures(simulate(list(AGENTS)[::-1], **options)) == together
    assert figures(simulate("thompson", **options))["thompson"] == together["thompson"]


@pytest.mark.usefixtures("small_blocks", "share_at_once")
def test_the_figures_are_the_same_on_one_core_and_on_two(tmp_path):
    def own(view):
        (tmp_path / str(os.getpid())).touch()
        return view.mean + view.rng.random(5)

    agents, options = [own, "thompson", "gittins"], {"pulls": 12, "seed": 3, "runs": 20}
    assert figures(simulate(agents, cores=2, **options)) == figures(
        simulate(agents, cores=1, **options)
    )
    assert len(list(tmp_path.iterdir())) > 1


@pytest.mark.usefixtures("small_blocks", "share_at_once")
def test_an_agent_that_cannot_go_to_another_core_plays_on_this_one():
    lock, shares = threading.Lock(), []

    def locked(view):
        with lock:
            return view.mean

    options = {"pulls": 8, "seed": 3, "runs": 20}
    shared = simulate([locked, "ucb", "random"], cores=2, progress=shares.append, **options)
    assert figures(shared) == figures(simulate([locked, "ucb", "random"], cores=1, **options))
    assert shares[-1] == 1


@pytest.mark.usefixtures("small_blocks", "share_at_once")
def test_a_failure_on_another_core_still_names_the_agent_and_the_pull():
    last = int(run_seeds(3, range(19, 20))[0])
    fatal = np.random.default_rng(int(splitmix(last, Stream.AGENT)[0])).random()
    with pytest.raises(
        AgentError, match=f"<lambda> failed at pull 6 of seed {last}: it raised Zero"
    ):
        simulate(lambda view: 1 // (view.rng.random() != fatal), seed=3, runs=20, cores=2)


@pytest.mark.usefixtures("small_blocks", "share_at_once")
def test_an_agent_that_fails_only_for_being_on_another_core_plays_here():
    here = os.getpid()
    played = simulate(lambda view: 1 // (os.getpid() == here), seed=3, runs=20, cores=2)
    assert played.best.regret == simulate(lambda view: 1, seed=3, runs=20, cores=1).best.regret


@pytest.mark.usefixtures("small_blocks")
def test_progress_rises_to_exactly_1():
    shares = []
    simulate(["ucb", "random"], pulls=10, seed=1, runs=20, cores=1, progress=shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] == 1


def test_the_difference_between_agents_has_the_paired_t_interval():
    simulation = simulate(["ucb1", "ucb"], seed=1, runs=30)
    worse, better = simulation.results
    assert simulation.best is better
    interval = stats.ttest_rel(worse.regrets, better.regrets).confidence_interval()
    assert worse.minus(better) == pytest.approx((worse.regret - better.regret, *interval))


def test_one_run_of_one_pull_has_a_regret_but_no_standard_error():
    result = simulate("ucb", pulls=1, seed=1, runs=1).best
    assert 0 <= result.regret < 1
    assert math.isnan(result.regret_se)
    assert math.isnan(result.minus(result).low)


def test_equal_machines_all_count_as_best():
    for result in simulate(list(AGENTS), means="0.5,0.5", seed=1, runs=20).results:
        assert (result.regret, result.best_share) == (0, 1)
    assert lai_robbins(CLASSIC, np.array([0.5, 0.5])) == (0, 0)


@pytest.mark.parametrize(("hall", "best"), [("classic", 1), ("jackpot", 1), ("jackpot", 1_000)])
def test_means_at_their_limits_give_a_finite_regret_and_asymptote(hall, best):
    simulation = simulate(list(AGENTS), hall=hall, means=[0, best], seed=1, runs=20, cores=1)
    for result in simulation.results:
        assert result.regret == pytest.approx(100 * best * (1 - result.best_share))
    assert np.isfinite(lai_robbins(simulation.deal.hall, np.array([0.0, best]))).all()


def test_memory_does_not_grow_with_the_pulls(monkeypatch):
    def peak(pulls):
        tracemalloc.start()
        try:
            simulate("ucb", pulls=pulls, seed=1, runs=500, cores=1)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    monkeypatch.setattr(simulator, "keep_freed_memory", lambda: None)
    peak(10)  # the first call fills caches
    assert peak(2_000) < 1.1 * peak(100)


def test_an_agent_named_twice_plays_once():
    results = simulate(["ucb", "greedy", "UCB"], seed=1, runs=2).results
    assert [result.agent for result in results] == ["ucb", "greedy"]


@pytest.mark.parametrize("count", [0, simulator.MAX_AGENTS + 1])
def test_no_agents_and_too_many_are_refused(count):
    with pytest.raises(InputError, match=f"from 1 to 16 agents, not {count}"):
        simulate([f"ucb:{v}" for v in range(count)])


@every_hall
def test_the_default_runs_fall_from_at_most_10000_to_1_as_games_grow(hall):
    sizes = (2, 1), (5, 100), (10, 10_000), (1_000, 10_000), (1_000, 10_000_000)
    runs = [simulator.default_runs(read_deal(SIMULATE, hall.name, *size)) for size in sizes]
    assert runs == sorted(runs, reverse=True)
    assert (runs[0], runs[-1]) == (10_000, 1)


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("hall", ["normal", "drift"])
def test_blocks_that_are_played_as_one_batch_get_the_figures_that_they_would_alone(
    hall, monkeypatch
):
    widths, options = [], {"hall": hall, "machines": 10, "pulls": 40, "seed": 3, "runs": 25}
    monkeypatch.setattr(
        simulator, "run_seeds", lambda *given: widths.append(len(given[1])) or run_seeds(*given)
    )
    joined = figures(simulate("ucb", cores=1, **options))
    assert widths == [20, 4, 1]
    assert figures(simulate("ucb", cores=6, **options)) == joined
    assert widths[3:] == [4] * 6 + [1]

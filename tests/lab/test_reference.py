"""A user's agent scores what it would alone, from a fresh load, wherever it keeps its state."""

import random
import sys

import numpy as np
import pytest

from slotgame import InputError, simulate
from slotgame.bandit.deal import SIMULATE
from slotgame.bandit.hashing import run_seeds
from slotgame.cli.agents import load_agent
from slotgame.game.pull_log import AgentLog
from slotgame.lab import simulator
from slotgame.lab.own_agent import own_agent
from slotgame.text.deals import read_deal

PULLS, RUNS = 30, 6
HEAD = """
import functools, io, itertools, random, types
import numpy as np
import slotgame

def commit(view, memory):
    if view.total < 12:
        return -view.pulls
    return memory.setdefault("best", view.mean.argmax(axis=-1))
"""
STATEFUL = {
    "global": """
best = None
def choose(view):
    global best
    if view.total < 12:
        best = None
        return -view.pulls
    if best is None:
        best = view.mean.argmax()
    return best
""",
    "global made in play": """
def choose(view):
    global best
    if view.total == 5:
        best = {}
    return commit(view, best)
""",
    "counter": """
t = 0
def choose(view):
    global t
    t += 1
    return view.mean + np.sqrt(np.log(t) / view.pulls)
""",
    "closure": "choose = (lambda kept: lambda view: commit(view, kept))({})",
    "default": "def choose(view, kept={}): return commit(view, kept)",
    "keyword default": "def choose(view, *, kept={}): return commit(view, kept)",
    "function attribute": "def choose(view): return commit(view, vars(choose))",
    "partial": "choose = functools.partial(commit, memory={})",
    "namespace": "s = types.SimpleNamespace()\ndef choose(view): return commit(view, vars(s))",
    "object": "class A:\n def __call__(self, view): return commit(view, vars(self))\nchoose = A()",
    "method": "class A:\n def go(self, view): return commit(view, vars(self))\nchoose = A().go",
    "class variable": "class choose:\n kept = {}\n def choose(s, v): return commit(v, s.kept)",
    "shared by objects": """
class choose:
    def __init__(self, kept={}): self.kept = kept
    def choose(self, view): return commit(view, self.kept)
""",
    "cycle": "turns = itertools.cycle(range(4))\nchoose = lambda view: next(turns)",
    "beside an open file": """
log, kept = io.TextIOWrapper(io.BufferedWriter(io.BytesIO())), {}
def choose(view):
    print(view.total, file=log)
    return commit(view, kept)
""",
    "with np.random": """
weights = np.ones(5)
def choose(view):
    weights[:] += view.mean
    return np.random.choice(5, p=weights / weights.sum())
""",
    "shallow copy": """
START = {"wins": [1] * 5}
class choose:
    def __init__(self): self.seen = START.copy()
    def choose(self, view): return view.rng.beta(self.seen["wins"], view.pulls + 1)
    def observe(self, machine, coins): self.seen["wins"][machine] += coins
""",
    "random": "choose = lambda view: view.mean + [random.random() for _ in range(5)]",
    "seeded as it loads": "np.random.seed(0)\nchoose = lambda view: np.random.rand(5)",
    "fails only beside other games": "turns = iter(range(30))\nchoose = lambda v: next(turns) % 5",
}


@pytest.fixture(params=["file", "Python"])
def make(request, tmp_path):
    def from_source(source):
        if request.param == "file":
            (tmp_path / "my.py").write_text(HEAD + source)
            return load_agent(f"{tmp_path / 'my.py'}:choose")
        names = {"__name__": "__main__"}
        exec(HEAD + source, names)
        return own_agent("mine", names["choose"])

    return from_source


def live(agent, seed, **options):
    log = AgentLog(read_deal(SIMULATE, pulls=PULLS, seed=int(seed), **options), agent)
    log.advance(PULLS)
    assert log.finished
    return log


def regrets(agent, runs=RUNS, cores=1, unrepeatable=pytest.fail, **options):
    deal = read_deal(SIMULATE, pulls=PULLS, seed=1, **options)
    return simulator.simulate(deal, [agent], runs, cores, will_not_repeat=unrepeatable).best.regrets


@pytest.mark.parametrize("source", STATEFUL.values(), ids=STATEFUL)
def test_each_game_of_a_run_goes_as_a_live_game_of_a_newly_loaded_agent(make, source):
    alone = [live(make(source), seed).regret(PULLS) for seed in run_seeds(1, range(RUNS))]
    assert regrets(make(source)) == pytest.approx(alone)


def test_state_in_a_neighbouring_module_is_fresh_in_each_game(tmp_path):
    (tmp_path / "kept.py").write_text(HEAD + "memory = {}")
    (tmp_path / "my.py").write_text("import kept\nchoose = lambda v: kept.commit(v, kept.memory)")
    (tmp_path / "tidy.py").write_text(HEAD + STATEFUL["default"])
    mine, tidy = (load_agent(f"{tmp_path / name}:choose") for name in ("my.py", "tidy.py"))
    assert regrets(mine) == pytest.approx(regrets(tidy))


@pytest.mark.parametrize("make", ["file"], indirect=True)
def test_live_games_that_take_turns_each_draw_as_they_would_alone(make):
    agent = make(STATEFUL["with np.random"])
    logs = [AgentLog(read_deal(SIMULATE, pulls=PULLS, seed=seed), agent) for seed in (1, 2)]
    for made in range(PULLS):
        for log in logs:
            log.advance(made + 1)
    fresh = make(STATEFUL["with np.random"])
    assert np.array_equal(logs[1].machines, live(fresh, 2).machines)


@pytest.mark.usefixtures("small_blocks", "share_at_once")
def test_the_global_generators_give_one_mark_on_any_number_of_cores():
    agent = own_agent("mine", lambda view: np.random.rand(5) + random.random() * view.mean)  # noqa: NPY002
    random.seed(5)
    state = random.getstate()
    assert np.array_equal(regrets(agent, 20), regrets(agent, 20, cores=2))
    assert random.getstate() == state


@pytest.mark.parametrize("mark", ["", "@slotgame.batched"])
def test_an_agent_with_randomness_of_its_own_is_scored_and_said_not_to_repeat(make, mark):
    source = f"{mark}\ndef choose(view): return np.random.default_rng().random(view.mean.shape)"
    named = []
    agent = make(source)
    assert len(regrets(agent, unrepeatable=named.append)) == RUNS
    assert named == [agent.name]


def test_a_generator_that_games_would_share_in_python_is_refused_and_not_scored_wrongly():
    turns = (turn % 4 for turn in range(10**6))
    with pytest.raises(InputError, match="cannot be copied, such as a generator"):
        simulate(lambda view: next(turns), pulls=PULLS, runs=RUNS, seed=1)


def test_a_log_hears_of_each_call_once():
    totals = []
    simulate(lambda view: totals.append(view.total) or view.mean, pulls=30, runs=3)
    assert totals == [total for total in range(5, 30) for _ in range(3)]


def test_a_file_that_needs_only_seeding_is_not_loaded_for_every_game(tmp_path):
    loads = tmp_path / "loads"
    counted = f"import pathlib\nwith pathlib.Path({str(loads)!r}).open('a') as f: f.write('x')\n"
    (tmp_path / "my.py").write_text(HEAD + counted + STATEFUL["random"])
    regrets(load_agent(f"{tmp_path / 'my.py'}:choose"), runs=20)
    assert len(loads.read_text()) < 10


class FirstPlace:
    def choose(self, view):
        return 0

    def observe(self, machine, coins):
        assert machine == 0


@pytest.mark.parametrize("moves", [{}, {"change": "2:1,0,0"}])
def test_given_means_favour_no_place_and_a_seed_repeats_its_order(moves):
    agent, options = own_agent("first", FirstPlace), {"means": "1,0,0", **moves}
    found = regrets(agent, runs=300, **options)
    assert (found == 0).mean() == pytest.approx(1 / 3, abs=0.08)
    alone = [live(agent, seed, **options) for seed in run_seeds(1, range(RUNS))]
    assert [log.regret(PULLS) for log in alone] == found[:RUNS].tolist()
    assert all((log.machines[0] == 0) == (log.regret(PULLS) == 0) for log in alone)


def test_the_order_shown_changes_nothing_for_an_agent_that_favours_no_place():
    mine, greedy = simulate([lambda view: view.mean, "greedy"], means=".5,.4,.3", runs=20).results
    assert np.array_equal(mine.regrets, greedy.regrets)


def test_an_observe_beside_a_function_choose_is_told_of_each_pull(make):
    source = """
told = []
def choose(view): return len(told) % 5
def observe(machine, coins): told.append(machine)
"""
    assert live(make(source), 1).machines[5:].tolist() == [0, 1, 2, 3, 4] * 5


@pytest.mark.parametrize(
    "source",
    [
        "class choose:\n def choose(self, view): return 0\n def update(self, arm, r): pass",
        "def choose(view): return 0\ndef update(arm, r): pass",
    ],
)
def test_an_update_that_nothing_calls_is_refused_with_the_right_name(make, source):
    with pytest.raises(InputError, match=r"nothing calls update \(line \d+\).* observe\("):
        make(source)


def test_a_file_sees_only_its_own_name_among_the_arguments(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["slotgame", "simulate", "--runs", "3"])
    (tmp_path / "my.py").write_text("import sys\nN = len(sys.argv)\nchoose = lambda view: N")
    assert live(load_agent(f"{tmp_path / 'my.py'}:choose"), 1).machines[-1] == 1


def test_a_run_that_cannot_go_side_by_side_leaves_the_users_variables_as_they_were():
    kept = {}

    def commits_late(view):
        return -view.pulls if view.total < 25 else kept.setdefault("best", view.mean.argmax())

    first, second = (simulate(commits_late, pulls=PULLS, runs=20, seed=1).best for _ in range(2))
    assert not kept
    assert np.array_equal(first.regrets, second.regrets)


def test_scores_and_a_nan_are_numbered_as_the_means_were_typed():
    for seed in range(4):
        log = live(own_agent("mine", lambda view: view.mean), seed, means="0,0,0,1,0")
        assert log.own_scores(PULLS - 1).tolist() == [0, 0, 0, 1, 0]
        with pytest.raises(InputError, match="NaN for machine 4"):
            simulate(lambda v: np.where(v.mean, np.nan, 0), means="0,0,0,1,0", runs=3, seed=seed)

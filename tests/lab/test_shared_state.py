"""State that games share stops the run, wherever it is kept. Caches and logs do not."""

import pytest

from slotgame import simulate
from slotgame.cli.agents import load_agent
from slotgame.errors import AgentError
from slotgame.lab.own_agent import own_agent
from tests.bandit.support import CLASSIC, dealt, play

HEAD = """
import functools, itertools, random, types
import numpy as np
import slotgame

def commit(view, memory):
    if view.total < 25:
        return -view.pulls
    return memory.setdefault("best", view.mean.argmax(axis=-1))
"""
STATEFUL = {
    "global": """
best = None
def choose(view):
    global best
    if view.total < 25:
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
    "generator": "turns = (n % 5 for n in itertools.count())\nchoose = lambda view: next(turns)",
    "with np.random": """
weights = np.ones(5)
def choose(view):
    weights[:] += view.mean
    return np.random.choice(5, p=weights / weights.sum())
""",
    "batched": """
sums = [0]
@slotgame.batched
def choose(view):
    sums[0] = sums[0] + view.mean
    return sums[0]
""",
}
HARMLESS = {
    "log": "seen = []\ndef choose(view):\n seen.append(view)\n return view.rng.random(5)",
    "cache": """
known = {}
def choose(view):
    return [known.setdefault((c, n), (c + 1) / (n + 2)) for c, n in zip(view.coins, view.pulls)]
""",
    "lru_cache": "f = functools.cache(np.log)\nchoose = lambda view: view.mean + f(view.total)",
    "counter and other randomness": """
calls, rng = 0, np.random.default_rng()
def choose(view):
    global calls
    calls += 1
    return view.mean + rng.random(5) + np.random.rand(5) * random.random()
""",
    "fresh generator": "choose = lambda view: np.random.default_rng().random(5)",
    "table made by the first object": """
class choose:
    table = None
    def __init__(self):
        self.asked = 0
        choose.table = np.arange(5.0)
    def choose(self, view):
        self.asked += 1
        return self.table * self.asked
""",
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


@pytest.mark.parametrize("source", STATEFUL.values(), ids=STATEFUL)
def test_state_that_games_share_stops_the_run_with_the_cause(make, source):
    with pytest.raises(AgentError, match=r"keeps state between calls in .+ in a class"):
        play(make(source), dealt(CLASSIC, 20), 60)


@pytest.mark.parametrize("source", HARMLESS.values(), ids=HARMLESS)
def test_state_that_changes_no_answer_is_let_be(make, source):
    assert play(make(source), dealt(CLASSIC, 20), 60)[0].made == 60


def test_a_log_hears_of_each_call_once():
    totals = []
    simulate(lambda view: totals.append(view.total) or view.mean, pulls=30, runs=3)
    assert totals == [total for total in range(5, 30) for _ in range(3)]


def test_the_variable_is_named_and_a_second_try_stops_too():
    favourite = {}

    def choose(view):
        return favourite.setdefault("machine", view.mean.argmax())

    for _ in range(2):
        with pytest.raises(AgentError, match="keeps state between calls in favourite, which"):
            simulate(choose, seed=1, runs=50)


@pytest.mark.parametrize(
    "source", ["import kept\ndef choose(view):", "def choose(view):\n import kept"]
)
def test_state_in_a_neighbouring_module_is_found(tmp_path, source):
    (tmp_path / "kept.py").write_text(HEAD + "memory = {}")
    (tmp_path / "my.py").write_text(source + "\n return kept.commit(view, kept.memory)")
    with pytest.raises(AgentError, match=r"keeps state between calls in kept\.memory"):
        play(load_agent(f"{tmp_path / 'my.py'}:choose"), dealt(CLASSIC, 20), 60)

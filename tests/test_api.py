import doctest
import re
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import slotgame
from slotgame.bandit.agents import AGENTS
from slotgame.bandit.textbook import TEXTBOOK_AGENTS
from slotgame.lab.simulator import DEFAULT_AGENTS, default_runs

MANUAL = Path(__file__).parents[1] / "docs" / "agents.md"


def names(simulation):
    return [result.agent for result in simulation.results]


def test_the_manuals_examples_print_what_it_shows():
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert tried > 0
    assert failed == 0


def example(page, file):
    """The block of Python that begins with that file's name."""
    return re.search(rf"```python\n(# {file}\n.*?)```", page.read_text("utf-8"), re.DOTALL)[1]


@pytest.mark.parametrize(
    ("file", "name", "beaten"),
    [("my.py", "choose", "ucb"), ("exp3.py", "Agent", "random"), ("moss.py", "choose", "ucb1")],
)
def test_the_manuals_own_agents_play_well(file, name, beaten):
    module = {"__name__": "example"}
    exec(example(MANUAL, file), module)
    own, other = slotgame.simulate([module[name], beaten], seed=1, runs=150, cores=1).results
    assert own.minus(other).high < 0


def test_the_manual_lists_every_agent():
    assert set(re.findall(r"^\| `([a-z1-]+)", MANUAL.read_text("utf-8"), re.M)) >= {
        *AGENTS,
        *TEXTBOOK_AGENTS,
    }


def test_numpy_loads_only_when_the_api_is_used_and_the_ui_never_does():
    script = (
        "import sys, slotgame; print('numpy' in sys.modules, 'advise' in dir(slotgame));"
        "slotgame.advise('1/2 2/3'); print(sorted({'numpy', 'textual', 'click'} & {*sys.modules}))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["False True", "['numpy']"]


def test_the_list_of_commands_loads_neither_numpy_nor_the_ui():
    command = [sys.executable, "-X", "importtime", "-m", "slotgame", "--help"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert loaded & {"click", "numpy", "textual"} == {"click"}


def test_an_unknown_attribute_is_an_attribute_error():
    assert not hasattr(slotgame, "simulat")


def test_simulate_needs_no_arguments_and_its_seed_repeats_it():
    simulation = slotgame.simulate()
    assert names(simulation) == list(DEFAULT_AGENTS)
    assert simulation.runs == default_runs(simulation.deal)
    again = slotgame.simulate(simulation.best.agent, seed=simulation.deal.seed)
    assert np.array_equal(again.best.regrets, simulation.best.regrets)


def test_numpy_numbers_and_arrays_serve_as_options():
    simulation = slotgame.simulate("ucb", means=np.array([0.2, 0.4]), pulls=np.int64(9), runs=1e1)
    assert (simulation.deal.means, simulation.deal.pulls, simulation.runs) == ((0.2, 0.4), 9, 10)


def test_different_functions_of_one_name_all_play_but_one_function_plays_once():
    def ucb(view, sign=1):
        return sign * view.mean

    agents = [ucb, "ucb", ucb, *(lambda view, k=k: k * view.mean for k in (1, -1)), partial(ucb)]
    simulation = slotgame.simulate(agents, seed=1, runs=2)
    assert names(simulation) == ["ucb 2", "ucb", "<lambda>", "<lambda> 2", "partial"]


def test_a_dict_names_its_agents():
    def leaning(view, sign):
        return sign * view.mean

    agents = {"up": partial(leaning, sign=1), -1: partial(leaning, sign=-1), "theirs": "greedy"}
    simulation = slotgame.simulate(agents, seed=1, runs=20)
    assert names(simulation) == ["up", "-1", "theirs"]
    up, down, greedy = simulation.results
    assert up.regret == greedy.regret < down.regret


@pytest.mark.parametrize(
    "records",
    ["3/10, 5/8", ["3/10", (5, 8)], np.array([[3.0, 10], [5, 8]]), iter([[3, 10], [5, 8]])],
)
def test_records_are_texts_or_pairs_and_machines_count_from_0(records):
    advice = slotgame.advise(records)
    assert advice.mean.tolist() == [0.3, 0.625]
    assert advice.pick == advice.leader == 1


def test_the_pulls_left_put_a_price_on_each_machine():
    assert slotgame.advise("9/10 0/1").cost is None
    last = slotgame.advise("9/10 0/1", left=1)
    assert last.cost == pytest.approx([0, 10 / 12 - 1 / 3], abs=1e-6)
    assert slotgame.advise("9/10 0/1", left=90).teaches[1] > last.teaches[1]


def test_a_pachislot_record_may_be_a_tuple():
    typed = slotgame.advise("3000:11:12:505 800:1:2", hall="pachislot")
    given = slotgame.advise([(3000, 11, 12, 505), (800, 1, 2)], hall="Pachislot")
    assert np.array_equal(typed.chances, given.chances)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (partial(slotgame.simulate, ["best"]), "unknown agent 'best'"),
        (partial(slotgame.simulate, [3]), "a name, a function of a View or a class, not 3"),
        (partial(slotgame.simulate, runs=0), "runs must be .* from 1 to 1,000,000"),
        (partial(slotgame.simulate, runs=2.5), "runs must be a whole number"),
        (partial(slotgame.simulate, cores=0), "cores must be"),
        (partial(slotgame.simulate, machines=1_001), "from 2 to 1,000"),
        (partial(slotgame.simulate, pulls=10**7 + 1), "from 1 to 10,000,000"),
        (partial(slotgame.simulate, hall=3), "unknown hall 3"),
        (partial(slotgame.advise, [(11, 10), (1, 2)]), "'11/10', the coins"),
        (partial(slotgame.advise, [(1, 2, 3), (1, 2)]), "COINS/PULLS"),
        (partial(slotgame.advise, (3, 10)), "COINS/PULLS"),
        (partial(slotgame.advise, ["1/2", "", "1/2"]), "the record '' is empty"),
        (partial(slotgame.advise, ["1/2"]), "from 2 to 1,000 records"),
        (partial(slotgame.advise, None), "COINS/PULLS"),
        (partial(slotgame.advise, "1/2 1/2", variance=-1), "the variance V must be"),
    ],
)
def test_bad_input_raises_one_line_with_the_cause(call, cause):
    with pytest.raises(slotgame.InputError, match=cause) as caught:
        call()
    assert str(caught.value).isprintable()

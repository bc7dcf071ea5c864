import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from slotgame import InputError
from slotgame.bandit.deal import SIMULATE
from slotgame.bandit.hashing import run_seeds
from slotgame.cli.agents import load_agent, load_agents
from slotgame.lab.simulator import simulate
from slotgame.text.deals import read_deal
from tests.bandit.support import CLASSIC, dealt, play

# Each of these pulls the machine that its own neighbour names.
IMPORTS = {
    "at load": "import helper\ndef choose(view): return helper.MACHINE",
    "in the function": "def choose(view):\n from helper import MACHINE\n return MACHINE",
    "lazy": "lazy import helper\ndef choose(view): return helper.MACHINE",
    "lazy from": "lazy from kit.part import machine\ndef choose(view): return machine()",
    "package": "def choose(view):\n import kit.part\n return kit.part.machine()",
    "package as": "import kit.part as part\ndef choose(view): return part.machine()",
    "plain folder": "def choose(view):\n from lib import deep\n return deep.MACHINE",
    "importlib": "import importlib\nchoose = lambda v: importlib.import_module('helper').MACHINE",
    "sys.path": "import os, sys\nsys.path.insert(0, os.path.dirname(__file__) + '/lib')\n"
    "def choose(view):\n import deep\n return deep.MACHINE",
}


def write(name, source):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(source, "utf-8")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def two_students(source):
    for folder, machine in ("a", 0), ("b", 1):
        write(f"{folder}/my.py", source)
        write(f"{folder}/helper.py", f"MACHINE = {machine}")
        write(f"{folder}/lib/deep.py", f"MACHINE = {machine}")
        write(f"{folder}/kit/__init__.py", "from . import part")
        write(f"{folder}/kit/part.py", "def machine():\n import helper\n return helper.MACHINE")
    return load_agents(["a/my.py:choose,b/my.py:choose"])


@pytest.mark.parametrize("source", IMPORTS.values(), ids=IMPORTS)
def test_agents_that_play_at_once_in_threads_each_see_their_own_neighbours(source):
    with ThreadPoolExecutor(2) as threads:
        games = threads.map(lambda a: play(a, dealt(CLASSIC, 9), 60)[1], two_students(source))
    assert [set(pulled[5:].ravel()) for pulled in games] == [{0}, {1}]
    assert not list(Path().rglob("__pycache__"))


@pytest.mark.usefixtures("small_blocks", "share_at_once")
@pytest.mark.parametrize("kind", ["package", "lazy", "lazy from"])
def test_they_do_on_other_cores_too(kind):
    deal = read_deal(SIMULATE, pulls=12, seed=1)
    results = simulate(deal, two_students(IMPORTS[kind]), runs=60, cores=3).results
    gaps = deal.tape(run_seeds(1, range(60))).gaps
    for machine, result in enumerate(results):
        assert result.regrets == pytest.approx(gaps.sum(axis=0) + 7 * gaps[machine])


def test_one_agents_neighbour_is_not_found_by_another():
    two_students(IMPORTS["at load"])
    write("c/my.py", IMPORTS["at load"])
    with pytest.raises(InputError, match=r"No module named 'helper' \(line 1\)"):
        load_agent("c/my.py:choose")


def test_a_neighbour_does_not_replace_the_standard_library():
    write("random.py", "import random\nchoose = lambda view: random.choice([3])")
    assert play(load_agent("random.py:choose"), dealt(CLASSIC, 1), 6)[1][-1] == 3


def test_a_dataclass_may_be_defined_in_the_function_under_postponed_annotations():
    write(
        "my.v2.py",
        "from __future__ import annotations\nfrom dataclasses import dataclass\n"
        "def choose(view):\n @dataclass\n class Pick:\n  machine: int\n return Pick(3).machine",
    )
    assert play(load_agent("my.v2.py:choose"), dealt(CLASSIC, 1), 6)[1][-1] == 3


@pytest.mark.parametrize("file", ["~nobody9/a.py", "x" * 300 + ".py", "a\0.py"])
def test_a_path_that_leads_nowhere_is_refused(file):
    with pytest.raises(InputError, match="there is no file"):
        load_agent(f"{file}:f")


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("ucb:0,5", ["ucb:0.5"]),
        ("ucb:0,5,ucb1, greedy,", ["ucb:0.5", "ucb1", "greedy"]),
        ("greedy:start=2,5:step=0,1、ucb", ["greedy:start=2.5:step=0.1", "ucb"]),
        ("ucb,my.py:choose", ["ucb", "my.py:choose"]),
        ("my.py:choose, ucb:1,2/my.py:choose", ["my.py:choose", "ucb:1", "2/my.py:choose"]),
        ("ucb,Doe, J/my.py:choose,my.py:choose", ["ucb", "Doe, J/my.py:choose", "my.py:choose"]),
    ],
)
def test_a_comma_separates_agents_unless_it_is_in_a_number_or_a_files_name(typed, names):
    for file in "my.py", "2/my.py", "Doe, J/my.py":
        write(file, "choose = lambda view: 0")
    assert [agent.name for agent in load_agents([typed])] == names


def test_a_file_may_import_a_neighbour_by_way_of_its_folders_name():
    write("src/helper.py", "MACHINE = 3")
    write("src/my.py", "from src.helper import MACHINE\nchoose = lambda view: MACHINE")
    assert set(play(load_agent("src/my.py:choose"), dealt(CLASSIC, 2), 9)[1][5:].ravel()) == {3}


LOGS = {
    "a variable": "log = open('log', 'a')\nnote = log.write",
    "a path": "import pathlib\nlog = pathlib.Path('log').open('a')\nnote = log.write",
    "a class": "class Kept:\n log = open('log', 'a')\nnote = Kept.log.write",
    "a CSV writer": "import csv\nnote = csv.writer(open('log', 'a'), lineterminator='').writerow",
}


@pytest.mark.parametrize("source", LOGS.values(), ids=LOGS)
def test_a_log_that_is_never_closed_is_whole_when_the_command_ends(source):
    write("my.py", f"{source}\ndef choose(view):\n note('x')\n return view.mean")
    words = "simulate", "--agent=my.py:choose", "--pulls=15", "--runs=20", "--seed=1"
    subprocess.run([sys.executable, "-m", "slotgame", *words], capture_output=True, check=True)
    assert Path("log").read_text() == "x" * 10 * (20 + 4)  # with the four games that are checked

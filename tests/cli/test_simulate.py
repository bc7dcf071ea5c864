import csv
import re
import shlex
from pathlib import Path

import pytest

from tests.test_api import MANUAL

SMALL = "simulate --seed 1 --runs 50 --agent greedy --agent KL_UCB"


def test_the_table_csv_and_json_agree(slotgame):
    document = slotgame(SMALL, "--format", "json").json
    rows = csv.DictReader(slotgame(SMALL, "--format", "csv").out.splitlines())
    table = slotgame(SMALL).out
    assert (document["seed"], document["runs"]) == (1, 50)
    for result, row in zip(document["results"], rows, strict=True):
        for name in "regret", "regret_se", "coins", "best_share", "worst_seed":
            assert float(row[name]) == result[name]
        assert len(result["curve"]) == len(document["checkpoints"])
        assert result["curve"][-1] == result["regret"]
        assert re.search(rf"{result['agent']} +{result['regret']:.1f}", table)


@pytest.mark.parametrize("form", ["table", "csv", "json"])
@pytest.mark.parametrize(
    "deal", ["--pulls 1", "--means 0.5,0.5", "--means 0,1", "--hall pachislot"]
)
def test_one_run_has_no_nan(slotgame, deal, form):
    status, out, _ = slotgame(f"simulate --runs 1 {deal} --format {form}")
    assert status == 0
    assert not re.search("nan|inf", out, re.IGNORECASE)


@pytest.mark.parametrize("deal", ["--machines 7 --hall jackpot", "--preset auer-2 --pulls 300"])
def test_the_command_for_the_worst_game_opens_that_game(slotgame, opened, deal):
    said, command = (
        slotgame(f"simulate --agent greedy --runs 99 {deal}").out.strip().rsplit("\n", 1)
    )
    play = opened("", *shlex.split(command)[1:]).players[0]
    play.advance(300)
    assert f": {play.regret(play.made):,.1f}," in said


def test_the_manuals_own_agent_runs(slotgame):
    source = re.search(r"```python\n(# my\.py\n.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    Path("my.py").write_text("\ufeff" + source + "print('hello')\n", "utf-8", newline="\r\n")
    document = slotgame("simulate --agent my.py:choose --agent ucb --runs 200 --format json").json
    assert document["best"] == "my.py:choose"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(view): return view.mean * float('nan')", r"at pull 6 of seed \d+: .* NaN"),
        ("def choose(view): return 0.5", "must return 5 numbers"),
        ("def choose(view): raise SystemExit", "raised SystemExit"),
        ("def choose(view) oops", "cannot load my.py: SyntaxError"),
        ("import nothing_of_the_kind", "cannot load my.py: ModuleNotFoundError"),
        ("choose = 1", "has no function or class 'choose'"),
    ],
)
def test_a_bad_agent_stops_the_run_with_one_line(slotgame, source, cause):
    Path("my.py").write_text(source)
    status, out, err = slotgame("simulate --agent my.py:choose")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert re.search(cause, err)


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF")])
def test_a_plot_is_of_the_kind_that_its_name_says(slotgame, name, start):
    assert slotgame(SMALL, "--plot", name).status == 0
    assert Path(name).read_bytes().startswith(start)


@pytest.mark.parametrize(("deal", "asymptote"), [("", False), ("--means 0.9,0.8", True)])
def test_a_plot_has_the_asymptote_for_fixed_means(slotgame, deal, asymptote):
    slotgame(f"{SMALL} {deal} --plot a.svg")
    assert ("Lai–Robbins asymptote" in Path("a.svg").read_text("utf-8")) == asymptote

import csv
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

from slotgame.cli import results
from slotgame.cli.curves import colours_of
from tests.test_api import MANUAL, example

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
    source = example(MANUAL, "my.py")
    Path("my.py").write_text("\ufeff" + source + "print('hello')\n", "utf-8", newline="\r\n")
    document = slotgame("simulate --agent my.py:choose --agent ucb --runs 200 --format json").json
    assert document["best"] == "my.py:choose"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(view): return view.mean * float('nan')", r"at pull 6 of seed \d+: .* NaN"),
        ("def choose(view): return 0.5", "must return 5 numbers"),
        ("def choose(view): raise SystemExit", "raised SystemExit"),
        ("def choose(view): raise GeneratorExit", "raised GeneratorExit"),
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


@pytest.mark.parametrize(
    ("curve", "title", "top"),
    [
        ("regret", "Mean regret", 10),
        ("Payout", "Mean payout", 1),
        ("best", "% on a best machine", 100),
    ],
)
def test_the_chart_and_the_plot_show_the_curve_asked_for(slotgame, curve, title, top):
    out = slotgame(SMALL, "--curve", curve, "--plot", "a.svg").out
    assert top / 2 < float(re.search(rf"{title}.*\n *([\d.]+)┤", out)[1]) <= top
    assert title.lower() in Path("a.svg").read_text("utf-8")


def test_json_has_all_three_curves(slotgame):
    document = slotgame(SMALL, "--format", "json").json
    pulls = np.diff(document["checkpoints"], prepend=0)
    for result in document["results"]:
        assert pulls @ result["payout_curve"] == pytest.approx(result["coins"])
        assert pulls @ result["best_curve"] / 100 == pytest.approx(result["best_share"])
        assert len(result["best_curve_se"]) == len(result["payout_curve_se"]) == len(pulls)


@pytest.mark.parametrize(("flag", "ticks"), [("", "0 20 40 60 80 100"), ("--log", "1 10 100")])
def test_the_axis_is_linear_unless_a_log_one_is_asked_for(slotgame, flag, ticks):
    out = slotgame(f"{SMALL} {flag} --plot a.svg").out
    assert " ".join(re.search(r"0┤.*\n(.*)", out[out.rindex("0┤") :])[1].split()) == ticks
    labels = re.findall(r">([\d,]+)</text>", Path("a.svg").read_text("utf-8"))
    assert labels[: len(ticks.split())] == ticks.split()


def test_an_agent_has_its_colour_whoever_else_is_in_the_plot(slotgame):
    for others in "gittins", "random,ucb1":
        slotgame(f"simulate --runs 9 --agent {others},ucb --plot a.svg")
        assert colours_of(["ucb"])["ucb"] in Path("a.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("platform", "word", "written"),
    [
        ("win32", r"C:\hw\zoë.py:choose", r'"C:\hw\zoë.py:choose"'),
        ("win32", r"Ada B\my.py:choose", r'"Ada B\my.py:choose"'),
        ("linux", "Ada B/my.py:choose", '"Ada B/my.py:choose"'),
        ("linux", "zoë.py:choose", "zoë.py:choose"),
        ("linux", "$HOME.py:f", "'$HOME.py:f'"),
    ],
)
def test_the_suggested_command_has_quotes_that_its_shell_removes(
    monkeypatch, platform, word, written
):
    monkeypatch.setattr(results.sys, "platform", platform)
    assert results.quoted(word) == written

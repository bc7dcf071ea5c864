import re
import shlex
from pathlib import Path

import click
import pytest

from slotgame.app import main
from tests.support import played, saved

CODE = "3VT4-D3WR-WAE1"  # with no advisor


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("advise 11/10 1/2", "'11/10'.* 0 to 10"),
        ("advise 3/0 1/2", "'3/0'"),
        ("advise -1/5 1/2", "'-1/5'"),
        ("advise nan 1/2", "COINS/PULLS.*'nan'"),
        ("advise 1/2", "from 2 to 1,000 records"),
        ("advise 1/2 1/2000000000", "1,000,000,000"),
        ("advise 1/2 1/2 --format xml", "'xml'.*table, csv, json"),
        ("advise 1/2 1/2 --halls x", "no such option: --halls"),
        ("advise 1/2 1/2 --variance nan", "'nan'"),
        ("play --hall casino", "'casino'.*classic, jackpot, pachislot"),
        ("play --machines 21", "2 to 20, not '21'"),
        ("play --pulls 10001", "1 to 10,000"),
        ("play --means 0,9,0,8", "decimals with a point"),
        ("play --means 0.9,0.8 --machines 3", "3 machines need 3 means"),
        ("play --means 1,2 --hall pachislot", "cannot be fixed"),
        ("play --rival alphago", "'alphago'.*gittins"),
        ("play --rival my.py", "my.py:choose"),
        ("play --rival my.py:choose", "no file my.py"),
        (f"play {CODE} --seed 1", "leave out --seed"),
        (f"play {CODE} --daily", "leave out --daily"),
        (f"play {CODE} --advisor", "without the advisor"),
        ("play 3VT4-D3WR-WAE2", "mistyped"),
        ("play my.py:choose", "not a challenge code"),
        ("play", "needs a terminal.*simulate"),
        ("", "needs a terminal.*simulate"),
        ("replay", "no finished game"),
        ("replay nothing.json", "nothing.json.*No such file"),
        ("simulate --machines 1001", "2 to 1,000"),
        ("simulate --runs 1000001", "1 to 1,000,000"),
        ("simulate --pulls 10000001", "1 to 10,000,000"),
        ("simulate --plot a.gif", "png"),
        ("simulate --plot no/a.png", "no folder no"),
        ("advise 1/2 1/3 --output no/a.csv", "no folder no"),
        ("advise 1/2 1/3 --output .", "it is a folder"),
        ("advise 1/2 1/3 --output a.xlsx", "end a.xlsx in .csv"),
        ("advise 1/2 1/3 --output a.csv --format json", "disagree"),
        ("advise 1/2 1/3 --output " + "x" * 300, "xxx.*(too long|No such file|Invalid argument)"),
        ("simulate --run 5", "--run.*--runs"),
        ("spin", "'spin'.*--help"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(slotgame, command, cause):
    assert re.fullmatch(f"slotgame: .*{cause}.*\n", slotgame(command).refusal)


def test_options_are_read_as_people_type_them(opened):
    game = opened("play --hall Classic --rival KL_UCB --pulls 10_000 --means", "0.9, 0.8").game
    assert (game.rival.name, game.deal.pulls, game.deal.means) == ("kl-ucb", 10_000, (0.9, 0.8))


def test_the_default_rival_takes_the_advisors_variance(opened):
    assert opened("play --variance 1").game.rival.name == "ucb:1"


def test_the_bare_command_resumes_and_replay_opens_the_last_finished_game(slotgame, opened):
    saved(played(seed=5))
    unfinished = saved(played(made=9))
    assert opened("").path == unfinished
    screen = opened("replay --rival gittins")
    assert (screen.game.deal.seed, screen.players[1].name) == (5, "gittins")
    assert "would give it away" in slotgame("replay", unfinished).err


@pytest.mark.parametrize(
    "command",
    ["", *sorted({"play", "watch", "replay", "advise", "challenge"} & {*main.slotgame.commands})],
)
def test_the_examples_in_the_help_run(slotgame, opened, command):
    saved(played())
    examples = re.findall(r"^ {4}slotgame(.*)", slotgame(f"{command} --help").out, re.MULTILINE)
    assert examples
    for example in examples:
        assert slotgame("", *shlex.split(example)).status == 0


def test_the_version_is_the_changelogs_latest(slotgame):
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text("utf-8")
    assert slotgame("--version").out.split() == ["slotgame", re.search(r"## (\S+)", changelog)[1]]


@pytest.mark.parametrize("line", ["--no-animation --ascii play", "--ascii play --no-animation"])
def test_a_display_option_works_before_the_command_or_after_it(slotgame, monkeypatch, line):
    chosen = {}
    monkeypatch.setattr(main, "run_app", lambda _: chosen.update(click.get_current_context().meta))
    assert slotgame(line).status == 0
    assert (chosen["ascii"], chosen["no_animation"]) == (True, True)

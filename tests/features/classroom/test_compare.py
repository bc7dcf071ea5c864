import codecs
import csv
import json
import os
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.prices import price
from slotgame.features.classroom.store import hand_in
from tests.support import exit_status_of_main, played, saved

NAMES = ["山田 太郎", "さくら", "=1+1", "[/x]", "$x^$", "\x1b[31m", *(f"p{n}" for n in range(34))]
BAD = {
    "copy.json": "duplicate",
    "slotgame-late.json": "unfinished (30 of 100",
    "slotgame-lost.json": "another challenge",
    "cut.json": "cut short",
    "cheat.json": "do not match its seed",
}


@pytest.fixture
def regrets(tmp_path):
    """A class's folder. Player n spends n + 1 pulls on the worst machine, but $x^$ is best."""
    folder = tmp_path / "class"
    folder.mkdir()

    def hand(name, *pulls, **options):
        game = played(*pulls, **options)
        game.player = name
        return hand_in(game, folder)

    settings = played().you.first_means
    best, worst = settings.argmax(), settings.argmin()
    wasted = {name: n + 1 for n, name in enumerate(NAMES)}
    del wasted["$x^$"]
    for name, n in wasted.items():
        hand(name, [worst] * n + [best] * (100 - n), minute=n)
    last = hand("$x^$", "gittins")
    shutil.copy(last, folder / "copy.json")
    last.rename(folder / "a.json")
    hand("late", made=30)
    hand("lost", seed=4)
    data = (folder / "a.json").read_text("utf-8")
    (folder / "cut.json").write_text(data[:200], "utf-8")
    cheat = json.loads(data)
    cheat["pulls"]["outcome"]["coins"] = [1] * 100
    (folder / "cheat.json").write_text(json.dumps(cheat))
    (folder / "notes.txt").write_text("not a game")
    (folder / "settings.json").write_text('{"also": "not a game"}')
    regrets = {name: n * (settings[best] - settings[worst]) for name, n in wasted.items()}
    return regrets | {"$x^$": played("gittins").you.regret(100)}


def test_a_class_of_40_is_ranked_by_cost_and_each_bad_file_is_named(slotgame, regrets):
    document = slotgame("compare class --format json").json
    players = document["players"]
    assert {player["name"]: player["regret"] for player in players} == pytest.approx(regrets)
    assert [player["rank"] for player in players] == list(range(1, 41))
    given_up = [player["given_up"] for player in players]
    assert given_up == sorted(given_up)
    best = 100 * played().you.first_means.max()
    assert [p["coins"] - p["luck"] + p["regret"] for p in players] == pytest.approx([best] * 40)
    assert {agent["name"] for agent in document["agents"]} == set(AGENTS)
    reasons = {Path(each["file"]).name: each["reason"] for each in document["skipped"]}
    assert reasons.keys() == BAD.keys()
    assert all(why in reasons[name] for name, why in BAD.items())


def test_names_stay_text_in_the_table_the_csv_and_the_figure(slotgame, regrets):
    _, table, warnings = slotgame("compare class --plot class.svg")
    assert all(name in table for name in ("山田 太郎", "=1+1", "[/x]", r"\x1b[31m"))
    assert warnings.count("skipped") == len(BAD)
    assert "1st: $x^$" in Path("class.svg").read_text("utf-8")
    rows = csv.DictReader(slotgame("compare class --format csv").out.splitlines())
    assert {"'=1+1", "さくら", "[/x]"} <= {row["name"] for row in rows}


def test_a_lucky_guess_has_no_regret_but_ranks_below_best_play(slotgame):
    def hand(name, pulls, minute):
        game = played(pulls, minute=minute, pulls=20, seed=1, means="0.5,0.45,0.45,0.45,0.45")
        game.player = name
        hand_in(game, Path())
        return game.you

    guess = hand("guess", [0] * 20, 0)
    hand("best", "gittins", 1)
    hand("also best", "gittins", 2)
    document = slotgame("compare . --format json").json
    also_best, best, guesser = document["players"]
    assert [(p["name"], p["rank"]) for p in (also_best, best, guesser)] == [
        ("also best", 1),
        ("best", 1),
        ("guess", 3),
    ]
    assert guesser["regret"] == 0 < best["regret"]
    hall = guess.deal.hall
    costs = [price(hall, guess.situation(at).tally, 20 - at).cost[0, 0] for at in range(20)]
    assert guesser["given_up"] == pytest.approx(sum(costs), rel=0.01)
    agents = {agent["name"]: agent["given_up"] for agent in document["agents"]}
    assert agents["gittins"] == pytest.approx(best["given_up"])
    assert agents["gittins"] < 0.5 < agents["random"]


def test_a_code_chooses_the_challenge(slotgame, regrets):
    code = slotgame("challenge --seed 4").out
    players = slotgame("compare class --format json --code", code).json["players"]
    assert [player["name"] for player in players] == ["lost"]


def test_an_archive_is_to_be_unpacked(slotgame):
    with zipfile.ZipFile("class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(saved(played()), "a.json")
    assert "class.zip: it is an archive: unpack it" in slotgame("compare class.zip").err


def handed_in(name):
    game = played([0, 1], pulls=2)
    game.player = name
    return hand_in(game, Path())


def test_wildcards_are_expanded_on_windows(slotgame, monkeypatch, capsys):
    handed_in("Ada")
    with monkeypatch.context() as patch:
        patch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        assert exit_status_of_main(patch, "compare", "*.json") == 0
    assert "Ada" in capsys.readouterr().out


def test_a_csv_file_has_the_mark_that_excel_needs_and_a_pipe_does_not(slotgame):
    handed_in("山田")
    piped = slotgame("compare . --format csv").out
    assert slotgame("compare . --output class.CSV") == (0, "", "")
    assert Path("class.CSV").read_bytes().startswith(codecs.BOM_UTF8 + b"rank,")
    assert Path("class.CSV").read_text("utf-8-sig") == piped
    assert "山田" in piped
    slotgame("compare . --output class.json")
    assert Path("class.json").read_text("utf-8") == slotgame("compare . --format json").out


def test_where_machines_move_the_ranks_go_by_regret_at_each_pulls_own_means(slotgame):
    regrets = {}
    for machine in range(3):
        game = played([machine] * 40, hall="drift", pulls=40, minute=machine)
        game.player = f"stays on {machine + 1}"
        hand_in(game, Path())
        means = game.you.true_path()
        regrets[game.player] = (means.max(axis=1) - means[:, machine]).sum()
    players = slotgame("compare . --format json").json["players"]
    assert [player["name"] for player in players] == sorted(regrets, key=regrets.get)
    assert [player["regret"] for player in players] == pytest.approx(sorted(regrets.values()))
    assert {player["given_up"] for player in players} == {None}
    assert "the ranks go by regret" in slotgame("compare . --plot class.svg").out


def test_each_players_pulls_are_counted_by_machine(slotgame):
    hand_in(played([0, 2, 2], machines=3, pulls=3), Path())
    assert slotgame("compare . --format json").json["players"][0]["machine_pulls"] == [1, 0, 2]
    rows = csv.DictReader(slotgame("compare . --format csv").out.splitlines())
    (row,) = (row for row in rows if row["kind"] == "player")
    assert [row[f"machine_{n}_pulls"] for n in (1, 2, 3)] == ["1", "0", "2"]

import csv
import shutil
from pathlib import Path

import numpy as np
import pytest

from slotgame.features.classroom.store import hand_in
from tests.support import every_hall, played, saved


def test_each_row_has_what_advise_said_of_its_machine_just_before_the_pull(slotgame):
    game = played([0, 1, 0, 1, 1, 0], means="0.7,0.4", pulls=6)
    game.advised[4] = False
    rows = slotgame("export --format json", saved(game)).json
    assert [(row["pull"], row["machine"], row["true_mean"]) for row in rows[:2]] == [
        (1, 1, 0.7),
        (2, 2, 0.4),
    ]
    assert [row["payout"] for row in rows] == game.you.outcomes(6)[0].tolist()
    assert [row["advisor_seen"] for row in rows] == game.advised
    assert (rows[0]["mean"], rows[0]["expected"]) == (None, 0.5)

    records = [f"{rows[n]['payout'] + rows[n + 2]['payout']}/2" for n in (0, 1)]
    advice = slotgame("advise --format json", *records).json["machines"][1]
    figures = ("mean", "v", "ucb", "low", "high", "kl_bound", "p_best", "expected")
    assert [rows[4][name] for name in figures] == pytest.approx([advice[name] for name in figures])
    assert rows[4]["machine_pulls"] == 2


@every_hall
def test_the_rows_add_up_to_the_figures_of_compare(slotgame, hall):
    path = saved(played("random", hall=hall, pulls=12))
    rows = list(csv.DictReader(slotgame("export", path).out.splitlines()))
    (player,) = slotgame("compare --format json", path).json["players"]
    totals = {"regret": player["regret"], "payout": player["coins"]}
    totals["true_mean"] = player["coins"] - player["luck"]
    if hall == "drift":
        assert {row[name] for row in rows for name in ("teaches", "cost")} == {""}
    else:
        totals["cost"] = player["given_up"]
    sums = {name: sum(float(row[name]) for row in rows) for name in totals}
    assert sums == pytest.approx(totals, rel=1e-3)
    decimals = played([], hall=hall).deal.hall.display.coin_decimals
    assert max(len(row["payout"].partition(".")[2]) for row in rows) == decimals


def test_a_folder_gives_each_finished_game_once_and_gives_no_unfinished_one_away(slotgame):
    for minute, (name, made) in enumerate({"=1+1": 3, "山田": 3, "late": 2}.items()):
        game = played([0] * made, pulls=3, seed=minute, minute=minute)
        game.player = name
        hand_in(game, Path())
    shutil.copy("slotgame-山田.json", "slotgame-山田 (1).json")
    _, out, warnings = slotgame("export .")
    assert [row["player"] for row in csv.DictReader(out.splitlines())] == ["'=1+1"] * 3 + [
        "山田"
    ] * 3
    assert "late.json: it is unfinished (2 of 3" in warnings
    assert "(1).json: it is a duplicate" in warnings
    assert "no finished game to export" in slotgame("export slotgame-late.json").err


@every_hall
def test_a_whole_game_at_once_has_the_figures_of_each_moment_alone(slotgame, hall):
    game = played("random", hall=hall, pulls=15)
    for at, row in enumerate(slotgame("export --format json", saved(game)).json):
        advice, means, machine = game.you.advice(at), game.you.true_means(at), row["machine"] - 1
        assert row["advisor_pick"] == advice.pick + 1
        assert (row["true_mean"], row["regret"]) == (means[machine], max(means) - means[machine])
        for name in "mean", "v", "ucb", "low", "high", "kl_bound", "p_best", "expected":
            exported = np.nan if row[name] is None else row[name]
            assert exported == pytest.approx(getattr(advice, name)[machine], nan_ok=True)


def test_games_with_and_without_prices_are_exported_together(slotgame):
    paths = [
        saved(played([0], hall=hall, pulls=1, minute=minute))
        for minute, hall in enumerate(["drift", "classic"])
    ]
    assert [row["cost"] for row in slotgame("export --format json", *paths).json] == [None, 0]

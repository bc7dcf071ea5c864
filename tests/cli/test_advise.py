import csv
import json
from pathlib import Path

import pytest

from slotgame import advise
from slotgame.game.position import Position
from slotgame.text.prices import why_better
from tests.bandit.test_advisor import CASES

PRICES = json.loads((Path(__file__).parents[1] / "bandit/prices.json").read_text("utf-8"))["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['hall']}: {case['case']}")
def test_the_json_matches_figures_computed_independently(slotgame, case):
    advice = slotgame(f"advise --hall {case['hall']} --format json {case['records']}").json
    for ours, theirs in zip(advice["machines"], case["machines"], strict=True):
        for name, figure in theirs.items():
            within = {"abs": 1e-3} if name == "p_best" else {"rel": 1e-6}
            assert ours[name] == (None if figure is None else pytest.approx(figure, **within))


def test_the_table_csv_and_json_agree_on_the_pick(slotgame):
    assert slotgame("advise 9/10 2/2 --format JSON").json["pick"] == 2
    rows = list(csv.DictReader(slotgame("advise 9/10 2/2 --format csv").out.splitlines()))
    assert [row["pick"] for row in rows] == ["false", "true"]
    assert "▶        2" in slotgame("advise 9/10 2/2").out


def test_a_counter_gives_six_chances_no_coin_figures_and_a_caveat(slotgame):
    command = "advise --hall Pachislot 3000:11:12:505 8000:33:30"
    first = slotgame(command, "--format", "json").json["machines"][0]
    chances = [0.1891, 0.1886, 0.2303, 0.1736, 0.1409, 0.0775]
    assert first["settings"] == pytest.approx(chances, abs=1e-4)
    assert {first[name] for name in ("coins", "mean", "ucb", "low", "kl_bound")} == {None}
    assert "not the maker's" in " ".join(slotgame(command).out.split())
    assert "not the maker's" in slotgame(command, "--format", "csv").err


@pytest.mark.parametrize(
    ("records", "figures"),
    [
        ("12/40000 25/41000", ["0.00030", "0.00015 to 0.00052", "ucb = 0.00061 +"]),
        ("1200/100000 1300/100000", ["0.0120", "0.0130"]),
        ("3/300 4/300", ["0.010", "0.013"]),
        ("500/1000 504/1000", ["0.500", "0.504"]),
        ("5/9 14/25", [" 0.56 "]),
        ("--hall normal 3.5/10 -1.2/4", [" -1.20 ", " 0.35 ", "-0.27 to 0.97"]),
    ],
)
def test_figures_take_the_digits_that_tell_the_machines_apart(slotgame, records, figures):
    shown = slotgame(f"advise {records}").out
    assert [figure for figure in figures if figure not in shown] == []


def test_one_counter_is_enough_and_the_model_is_named(slotgame):
    shown = " ".join(slotgame("advise --hall pachislot 3000:11:12").out.split())
    assert "19% 19% 23% 17% 14% 9% 40%" in shown
    assert "I'm Juggler EX" in shown
    assert "P(best)" not in shown


@pytest.mark.parametrize("case", PRICES, ids=lambda case: f"{case['records']} {case['left']}")
def test_left_adds_prices_that_match_exact_ones_and_keeps_the_pick(slotgame, case):
    plain = slotgame("advise --format json", *case["records"]).json
    priced = slotgame(f"advise --format json --left {case['left']}", *case["records"]).json
    for name, within in ("cost", 0.025), ("teaches", 0.03):
        ours = [machine.pop(name) for machine in priced["machines"]]
        assert ours == pytest.approx(case[name], abs=within)
    assert priced == plain


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("6/10 1/2 --left 60", "With 60 pulls left, perfect play pulls 2: it should pay 0.50"),
        ("6/10 1/2 --left 1", "The next choice, 2, costs 0.08 coins"),
        ("12/20 0/0 0/1 --left 1", "perfect play pulls 1"),
        ("18/20 0/0 --left 5", "UCB plays as if the game never ended"),
        ("6/10 1/2 --left 5000", "worth about"),
        ("6/10 1/2 --left 0", "the pulls left must be a whole number from 1"),
    ],
)
def test_left_adds_a_sentence_on_the_best_pull(slotgame, arguments, said):
    _, out, err = slotgame(f"advise {arguments}")
    assert said in " ".join((out + err).split())


@pytest.mark.parametrize(
    ("records", "left", "better", "why"),
    [
        ("6/10 1/2", 60, 1, "Machine 2 has more to teach, with 60 pulls left"),
        ("6/10 1/2", 2, 0, "with 2 pulls left, what 2 teaches does not make up"),
        ("5/9 0/0", 60, 1, "Machine 2 is worth a try"),
        ("5/10 1/2", 60, 1, "more to teach, and should pay as much"),
    ],
)
def test_the_reason_for_a_better_pull_fits_its_prices(records, left, better, why):
    position = Position.of_advice(advise(records, left=left))
    assert position.best == better
    assert why in why_better(position, better, 1 - better)

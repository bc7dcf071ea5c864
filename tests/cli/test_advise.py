import csv

import pytest

from tests.bandit.test_advisor import CASES


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['hall']}: {case['case']}")
def test_the_json_matches_figures_computed_independently(slotgame, case):
    advice = slotgame(f"advise --hall {case['hall']} --format json {case['records']}").json
    for ours, theirs in zip(advice["machines"], case["machines"], strict=True):
        for name, figure in theirs.items():
            within = {"abs": 1e-3} if name == "p_best" else {"rel": 1e-6}
            assert ours[name] == pytest.approx(figure, **within)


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

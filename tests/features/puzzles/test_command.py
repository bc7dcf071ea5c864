import csv

import pytest

from slotgame.features.puzzles.screen import daily_five


def test_a_listed_puzzle_has_the_costs_that_advise_gives(slotgame):
    listed = slotgame("puzzles --list 5 --seed 1 --format json").json["puzzles"]
    assert [listed[0][name] for name in ("records", "left", "answer", "theme", "level")] == [
        ["4/5", "22/24"],
        60,
        2,
        "ucb-wrong",
        1,
    ]
    assert len(listed) == 5
    for puzzle in listed:
        advice = slotgame(f"advise --format json --left {puzzle['left']}", *puzzle["records"]).json
        costs = [machine["cost"] for machine in advice["machines"]]
        assert puzzle["cost"] == pytest.approx(costs, abs=1e-4)
        assert costs[puzzle["answer"] - 1] == 0


def test_the_table_keeps_the_answers_apart_from_the_questions(slotgame):
    questions, answers = slotgame("puzzles --list 2 --seed 1").out.split("Answers")
    assert questions.splitlines()[2].split() == ["1", "60", "4/5", "22/24"]
    assert "right" not in questions
    assert "1. (UCB is wrong) Machine 2 is the right pull" in answers


def test_csv_has_a_row_a_puzzle(slotgame):
    rows = list(csv.DictReader(slotgame("puzzles --list 2 --seed 1 --format csv").out.splitlines()))
    assert [row["records"] for row in rows] == ["4/5 22/24", "11/16 1/3 1/4"]


@pytest.mark.parametrize(
    ("form", "says"), [("table", "--seed 1)"), ("csv", "--seed 1 "), ("json", '"seed": 1,')]
)
def test_without_a_seed_it_says_which_it_used(slotgame, monkeypatch, form, says):
    monkeypatch.setattr("slotgame.features.puzzles.command.random_seed", lambda: 1)
    ran = slotgame(f"puzzles --list 1 --format {form}")
    assert "22/24" in ran.out
    assert says in ran.out + ran.err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--list 0", "from 1 to 2,000"),
        ("--list 2001", "from 1 to 2,000"),
        ("--list 3 --seed x", "the seed"),
        ("--daily --list 5", "leave out --list"),
        ("--format json", "add --list"),
        ("--output quiz.csv", "add --list"),
        ("", "needs a terminal"),
    ],
)
def test_bad_input_gets_one_line(slotgame, words, cause):
    status, out, err = slotgame(f"puzzles {words}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_the_command_opens_practice_or_the_daily_five(opened):
    assert opened("puzzles --daily") is daily_five
    assert opened("puzzles --seed 7").keywords == {"seed": 7}

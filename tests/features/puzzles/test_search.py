import re
from collections import Counter
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import islice

import numpy as np
import pytest
from scipy.stats import chisquare

from slotgame.bandit.prices import price
from slotgame.features.puzzles import words
from slotgame.features.puzzles.rules import search
from slotgame.features.puzzles.rules.puzzle import Puzzle, own_puzzles
from slotgame.features.puzzles.rules.rounds import Daily
from slotgame.features.puzzles.rules.themes import HALL, Theme
from slotgame.game.position import Position
from slotgame.game.review import Review
from tests.bandit.prices_support import records
from tests.features.puzzles.support import exact_worths, first, solved_by_rules, states
from tests.support import every_priced_hall, played

# A promise to players: never regenerate it.
NEW_YEARS_DAY = [
    ("15/31 0/2", 3, 1, "too-late"),
    ("0/1 3/9 1/4", 30, 1, "explore-now"),
    ("0/2 0/0 8/9 1/1", 8, 3, "thin-record"),
    ("0/1 1/2 0/1 5/8 20/28", 20, 5, "ucb-wrong"),
    ("1/2 1/5 6/9 7/12 0/2", 15, 3, "ucb-wrong"),
]


def written(puzzle):
    position = puzzle.position
    return " ".join(words.records(puzzle)), position.left, position.best + 1, puzzle.theme


def puzzle_of(typed, left):
    tally = records(*typed.split())
    table = np.array([tally.pulls[:, 0], tally.coins[:, 0]])
    return Puzzle(table, Position.of(HALL, tally, left), 80)


def test_a_day_has_the_same_five_for_everyone():
    day = date(2027, 1, 1)
    assert [written(Daily(day).puzzle(place)) for place in range(5)] == NEW_YEARS_DAY
    assert list(map(written, islice(search.quiz(search.daily_seed(day)), 5))) == NEW_YEARS_DAY
    assert written(Daily(date(2027, 1, 2)).puzzle(0)) != NEW_YEARS_DAY[0]


def test_rounding_in_the_prices_changes_no_puzzle(monkeypatch):
    def noisy(*position):
        prices = price(*position)
        noise = np.random.default_rng(0).uniform(-1e-6, 1e-6, prices.teaches.shape)
        return replace(prices, teaches=prices.teaches + noise)

    expected = list(map(written, first(1000)[:50]))
    monkeypatch.setattr(search, "price", noisy)
    monkeypatch.setattr(search, "_search", search._search.__wrapped__)
    assert list(map(written, islice(search.quiz(1), 50))) == expected


def test_every_answer_that_can_be_solved_exactly_is_right():
    small = [puzzle for puzzle in first(1000) if states(puzzle) <= 6_000]
    assert len(small) > 200
    assert {puzzle.theme for puzzle in small} == set(Theme)
    for puzzle in small:
        worths = exact_worths(puzzle)
        assert worths.argmax() == puzzle.position.best, written(puzzle)
        assert np.sort(worths.max() - worths)[1] > 0.03, written(puzzle)


def test_no_simple_rule_solves_more_than_55_in_100():
    shares = solved_by_rules(first(1000))
    assert max(shares.values()) <= 0.55, shares
    assert shares["best mean"] > 0.4  # or it would pay to be contrary


@pytest.mark.parametrize("machines", [2, 3, 4, 5])
def test_no_place_is_favoured(machines):
    answers = [p.position.best for p in first(1000) if len(p.position.pays) == machines]
    assert chisquare(np.bincount(answers, minlength=machines)).pvalue > 0.01


def test_no_puzzle_comes_twice_even_with_its_machines_in_another_order():
    seen = Counter((*sorted(words.records(p)), p.position.left) for p in first(1000))
    assert len(seen) == 1000


def test_every_answer_leads_by_a_twentieth_of_a_coin_at_exact_prices():
    for puzzle in first(1000):
        assert np.sort(puzzle.position.cost)[1] >= 0.05
    for puzzle in first(1000)[:20]:
        alone = Position.of(HALL, puzzle.tally, puzzle.position.left)
        assert not alone.approximate
        assert alone.cost == pytest.approx(puzzle.position.cost, abs=1e-6)


def test_harder_puzzles_have_more_machines_and_smaller_leads():
    by_difficulty = [first(1000)[start::5] for start in range(5)]
    assert [{len(p.position.pays) for p in each} for each in by_difficulty] == [
        {2},
        {3},
        {4},
        {5},
        {5},
    ]
    leads = [np.mean([np.sort(p.position.cost)[1] for p in each]) for each in by_difficulty]
    assert leads == sorted(leads, reverse=True)


def test_each_theme_is_what_its_name_says():
    for puzzle in first(1000)[:63]:
        position, best, means = puzzle.position, puzzle.position.best, puzzle.tally.mean[:, 0]
        pays_most = position.pays.argmax() == best
        match puzzle.theme:
            case Theme.EXPLORE:
                holds = not pays_most and position.pulls[best] > 0
            case Theme.UNTRIED:
                holds = not pays_most and position.pulls[best] == 0
            case Theme.TOO_LATE:
                holds = pays_most and Position.of(HALL, puzzle.tally, 80).best != best
            case Theme.THIN_RECORD:
                holds = pays_most and means.argmax() != best
            case Theme.UCB_WRONG:
                holds = best not in puzzle.picks("ucb") and position.pulls.all()
            case Theme.PLAIN:
                holds = pays_most and means.argmax() == best
        assert holds, written(puzzle)


def test_the_slide_finds_the_nearest_flip():
    what_ifs = puzzle_of("6/10 1/2", 60).what_ifs()
    left = what_ifs.positions[what_ifs.flip].left
    assert [puzzle_of("6/10 1/2", n).position.best for n in (left, left + 1)] == [0, 1]
    assert words.where_it_flips(what_ifs) == (
        f"The answer flips to machine 1 at {left} pulls left."
    )
    assert f"2 at {left + 1} " in words.where_it_flips(puzzle_of("6/10 1/2", 2).what_ifs())
    assert "with 1 to 80" in words.where_it_flips(puzzle_of("19/20 0/3", 5).what_ifs())


@pytest.mark.parametrize(
    ("typed", "left", "says"),
    [
        ("2/5 0/1", 1, "too late to learn from. It should pay (2+1)/(5+2) = 0.43, against 0.33"),
        ("2/2 8/10", 80, "Machine 1 pays as much as machine 2, and you know less about it"),
        ("0/0 4/6", 20, "drop it if not. With 20 pulls left, it is as good as a sure 0.76 a pull"),
        ("1/1 0/3", 60, "than machine 2, and you know less about it. Both favour it."),
        ("3/4 1/4", 60, "than machine 2, and you know the two equally well."),
        ("12/13 1/1", 8, "and machine 2 only 0.67. With 8 pulls left, machine 2 is worth a test"),
        ("3/4 0/0", 6, "only if no other pays over 0.65"),
        ("8/10 2/3", 35, "make up for that. With 35 pulls left, it is as good as a sure 0.83"),
    ],
)
def test_the_reason_is_about_the_pull_that_was_made(typed, left, says):
    assert says in words.reason(puzzle_of(typed, left), 1)


def test_a_tie_for_the_right_pull_claims_no_lead():
    said = words.verdict(puzzle_of("0/0 0/0 0/3", 5), 0)
    assert said == "Machine 1 is the right pull, and 2 is about as good."


def test_every_puzzle_has_a_reason_that_carries_over():
    for puzzle in first(1000):
        for pulled in range(len(puzzle.position.pays)):
            assert re.search(r"a sure 0\.\d\d|\+2\) = 0\.\d\d", words.reason(puzzle, pulled))


def test_a_machine_is_as_good_as_the_sure_payout_that_its_reason_names():
    @cache
    def value(coins, pulls, left, sure):
        return max(left * sure, trying(coins, pulls, left, sure)) if left else 0.0

    def trying(coins, pulls, left, sure):
        win = (coins + 1) / (pulls + 2)
        won, lost = (value(coins + paid, pulls + 1, left - 1, sure) for paid in (1, 0))
        return win * (1 + won) + (1 - win) * lost

    for puzzle in first(1000)[:10]:
        left, (pulls, coins) = puzzle.position.left, puzzle.table[:, puzzle.decoy].tolist()
        low, high = (puzzle.break_even(puzzle.decoy) + step for step in (-0.003, 0.003))
        assert trying(coins, pulls, left, low) > left * low
        assert trying(coins, pulls, left, high) < left * high


@every_priced_hall
def test_ones_own_puzzles_are_the_costliest_pulls_as_they_stood(hall):
    game = played("random", hall=hall, pulls=30)
    grades = Review.of(game).you
    puzzles = own_puzzles(grades)
    costs = [puzzle.position.cost[puzzle.played[1]] for puzzle in puzzles]
    assert costs == sorted(costs, reverse=True)
    assert costs[0] == grades.costs.max()
    for puzzle in puzzles:
        at, pulled = puzzle.played
        assert (puzzle.table == game.you.counts(at)).all()
        assert puzzle.position.left == 30 - at
        assert not puzzle.accepts(pulled)


def test_a_pull_that_is_about_as_good_is_right_and_an_agents_toss_up_is_not():
    twins = puzzle_of("5/10 5/10 0/9", 20)
    assert [twins.accepts(machine) for machine in range(3)] == [True, True, False]
    assert words.agent_pick(puzzle_of("1/2 20/40", 40), "greedy") == ("greedy pulls 1 or 2", False)


def test_the_flip_is_the_nearest_number_of_pulls_left_with_another_answer():
    what_ifs = puzzle_of("6/10 1/2", 2).what_ifs()
    assert what_ifs.right_pulls[what_ifs.flip - 1 :][:2] == [0, 1]


def test_a_puzzle_of_ones_own_is_explained_against_the_pull_that_was_made():
    puzzles = own_puzzles(Review.of(played("random")).you)
    assert [each.decoy for each in puzzles] == [each.played[1] for each in puzzles]
    assert any(each.decoy != each.runner_up for each in puzzles)

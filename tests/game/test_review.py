import numpy as np
import pytest

from slotgame.game.grades import Grade, grade
from slotgame.game.pull_log import AgentLog
from slotgame.game.review import Review, Score
from slotgame.lab.own_agent import own_agent
from slotgame.text.grades import explain
from slotgame.text.verdict import long_run, share, standing, verdict
from tests.support import every_hall, played, reviewed


def grades_of(game):
    return grade(game.you, game.advisor)


def marks(like, **options):
    games = [played(like, seed=seed, **options) for seed in range(20)]
    return np.array([(grades_of(game).grades >= Grade.SLIP).sum() for game in games])


@every_hall
def test_playing_as_gittins_does_gets_no_mark_and_playing_at_random_gets_many(hall):
    assert marks("gittins", hall=hall).max() == 0
    assert marks("random", hall=hall, pulls=100).mean() > 25


def test_playing_as_gittins_does_gets_no_mark_in_a_long_game_either():
    assert marks("gittins", pulls=300).max() == 0


def test_a_good_player_sees_a_few_marks():
    assert 1 < marks("thompson").mean() < 5


def test_what_the_advisor_recommended_is_never_the_players_mistake():
    grades = np.concatenate([grades_of(played("ucb", seed=seed)).grades for seed in range(20)])
    assert set(grades) == {Grade.GOOD, Grade.ADVISED}


def test_hidden_settings_that_pay_the_same_get_the_same_grades():
    pulls = [0, 1, 1, 1, 1, 0]
    games = [played(pulls, means=means, pulls=6, seed=17) for means in ("0.6,0.4", "0.4,0.6")]
    assert games[0].you.outcomes(6).tolist() == games[1].you.outcomes(6).tolist()
    one, other = map(grades_of, games)
    assert one.given_up.tolist() == other.given_up.tolist()
    assert one.grades.tolist() == other.grades.tolist()
    assert one.grades.max() >= Grade.SLIP


@pytest.mark.parametrize(
    ("pulls", "at", "why"),
    [
        ([0] * 100, 50, "was still untried"),
        ([0, 1, 2] + [2] * 96 + [0], 99, "too late to explore"),
        ([2, 2, 2, 0, 0, 0] + [2] * 94, 5, "chance of being best was only"),
    ],
)
def test_a_mark_says_what_was_better_and_why(pulls, at, why):
    game = played(pulls, means="0,0.3,1")
    grades = grades_of(game)
    assert grades.grades[at] >= Grade.SLIP
    assert why in explain(grades, at, game.you.advice(at))


def test_staying_on_a_poor_machine_is_giving_up_too_early_and_counts_once():
    game = played([1] + [0] * 99, means="0.35,0.2", seed=9)
    grades = grades_of(game)
    assert len(grades.worst) == 1
    at = grades.worst[0]
    assert "gave up on 2 too early" in explain(grades, at, game.you.advice(at))


@every_hall
def test_choices_plus_luck_are_the_score_and_the_ladder_has_everyone(hall):
    game = played(hall=hall)
    review = reviewed(game)
    assert review.you.choices == pytest.approx(game.you.settings[game.you.machines].sum())
    assert review.you.choices + review.you.luck == pytest.approx(game.you.coins(game.deal.pulls))
    assert review.you.choices + review.you.regret == pytest.approx(
        game.deal.pulls * game.you.settings.max()
    )
    assert {score.name for score in review.ladder} == {"you", *game.agents()}
    assert Score.of(played("greedy", hall=hall).you)._replace(name="greedy") in review.ladder
    assert len(review.spread.regrets) == 1_000
    assert review.spread.regrets.std() > 0


def test_the_next_rival_is_just_above_the_player():
    review = reviewed(played("ucb1"))
    names = [score.name for score in review.ladder]
    assert review.next_rival == names[names.index("you") - 1]


def test_settling_on_a_worse_machine_is_priced_over_10000_pulls():
    review = reviewed(played([1] * 100, means="0.9,0.8"))
    assert "Staying there for 10,000 pulls would miss 1,000 coins" in long_run(review, 19)
    assert 5 < review.long_run < 40


def test_a_win_without_exploring_is_called_a_gamble():
    review = reviewed(played([0] * 100, means="0.7,0.3,0.3"))
    assert "on a gamble that came off" in verdict(review)
    assert "Settling on the next best for 10,000 pulls would miss 4,000" in long_run(review, 19)


def test_the_verdict_credits_luck_exactly_when_coins_and_choices_disagree():
    seen = set()
    for seed in range(60):
        review = Review.of(played(seed=seed))
        margin = review.you.coins - review.rival.coins
        edge = review.you.choices - review.rival.choices
        if abs(edge) > 0.05:
            assert ("luck" in verdict(review)) == (margin * edge < 0)
            seen.add((margin > 0, edge > 0))
    assert len(seen) == 4


def test_a_rival_that_fails_on_fresh_luck_does_not_stop_the_review():
    game, calls = played(), iter(range(200))
    game.rival = AgentLog(game.deal, own_agent("mine", lambda view: view.mean + next(calls)))
    game.finish_rival()
    review = reviewed(game)
    assert (review.failure.agent, review.spread.agent) == ("mine", "ucb")


def test_the_lines_to_share_have_the_score_the_grades_the_advisor_and_the_code():
    game = played("gittins", advised=False)
    assert share(game, grades_of(game)) == [
        "slotgame: classic, 5 machines, 100 pulls",
        "me 73, ucb 75",
        "■■■■■■■■■■  100 good, 0 slips, 0 blunders",
        "advisor never seen",
        "slotgame play 0000-8Q2G-7DXE",
    ]


def test_the_series_counts_up_to_ten_halls():
    assert (
        standing("ucb", [3, -1]) == "Hall 2 of 10 against ucb: you won 1, with a coin margin of +2."
    )
    assert standing("ucb", [1] * 10).endswith("you won 10, with a coin margin of +10!")

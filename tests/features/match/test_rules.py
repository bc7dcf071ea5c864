import shlex

import pytest

from slotgame.bandit.agents import AGENTS
from slotgame.features.match import words
from slotgame.features.match.rules import deals_of, review_match
from slotgame.features.match.words import after_round
from slotgame.game.review import Review
from tests.benchmarks.match import match_coins
from tests.features.match.support import finished_match, saved_match


def reviewed(match):
    return [*review_match(match)][-1]


def test_a_seed_deals_the_same_ten_rounds_in_every_release():
    assert [(deal.hall.name, deal.machines, deal.pulls, deal.seed) for deal in deals_of(1)] == [
        ("classic", 3, 30, 7729979),
        ("classic", 5, 100, 1160971),
        ("jackpot", 3, 50, 427162),
        ("classic", 8, 25, 1856189),
        ("classic", 2, 80, 1404899),
        ("jackpot", 5, 20, 2099071),
        ("classic", 4, 150, 6142109),
        ("jackpot", 2, 60, 1177443),
        ("classic", 7, 50, 2461083),
        ("jackpot", 4, 120, 5670292),
    ]
    assert deals_of(2**64 - 1)[0].seed == 3043793


def test_against_ucb_best_play_wins_80_in_100_and_the_best_mean_at_most_40():
    """gittins stands in for best play, which is too slow here. The benchmark plays both."""
    coins = match_coins([AGENTS[name] for name in ("gittins", "greedy", "ucb")], 3_000)
    assert (coins["gittins"] > coins["ucb"]).mean() >= 0.8
    assert (coins["greedy"] > coins["ucb"]).mean() <= 0.4


def test_a_match_that_is_lost_with_most_rounds_won_says_why():
    match = finished_match(seed=4, like="greedy")
    review = reviewed(match)
    assert match.leads == [0, 0, -3, 2, -39, 1, 3, -28, 3, 12]
    assert words.result(match) == "You lost to ucb by 49 coins over ten rounds."
    assert words.lesson(match, review).startswith(
        "You won 5 rounds, tied 2 and lost 3, but coins decide: your wins made 21, and your losses "
        "came to 70. Round 5 alone lost you 39: its best machine got 1 pull from you, and 77"
    )
    skill = round(sum(Review.of(game).skill for game in match.played))
    assert f"{skill:+} skill and {-49 - skill:+} luck" in words.skill_and_luck(match, review)
    _, marks, command = words.share(match, review)
    assert marks.startswith("TTLWLWWLWW")
    assert shlex.split(command) == ["slotgame", "match", "--seed", "4", "--rival", "ucb"]


@pytest.mark.parametrize(
    ("rounds", "said"),
    [
        (1, "That one goes to me."),
        (2, "You have passed me."),
        (3, "I have passed you."),
        (5, "2 in a row for you."),
        (8, "Not a coin between us"),
    ],
)
def test_the_rival_comments_truly_on_each_round(rounds, said):
    match = saved_match(rounds, like="greedy").match
    assert match.leads == [-1, 3, -26, 1, 3, 9, 3, 0][:rounds]
    assert after_round(match).startswith(said)


def test_tied_rounds_are_no_streak_and_a_lost_match_opens_no_rival():
    match = finished_match(seed=4, like="greedy")
    assert (match.lead, match.next_rival) == (-49, None)
    del match.played[2:]
    assert (match.leads, match.streak) == ([0, 0], 0)


@pytest.mark.parametrize(
    ("rounds", "said"), [(1, "you trail by 1 coin."), (2, "you lead by 2 coins.")]
)
def test_the_standing_says_who_leads(rounds, said):
    assert words.standing(saved_match(rounds, like="greedy").match).endswith(said)

import re

import numpy as np
import pytest

from slotgame.bandit.halls import HALLS
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.game import position
from slotgame.game.grades import grade
from slotgame.game.position import Grade
from slotgame.game.pull_log import AgentLog
from slotgame.game.review import Review, work_out
from slotgame.lab.own_agent import own_agent
from slotgame.play import verdict
from slotgame.text.prices import explain_pull, name_mistake
from tests.support import every_priced_hall, played, reviewed


def grades_of(game):
    return next(grade([game.you]))


def many(like, games=20, **options):
    return list(grade([played(like, seed=seed, **options).you for seed in range(games)]))


@every_priced_hall
def test_playing_as_gittins_does_gets_no_medium_cost_and_playing_at_random_gets_many(hall):
    best, worst = (many(like, 5, hall=hall, pulls=60) for like in ("gittins", "random"))
    assert max(each.grades.max() for each in best) < Grade.MEDIUM
    assert np.mean([(each.grades >= Grade.MEDIUM).sum() for each in worst]) > 15


def test_a_faultless_player_is_never_told_that_ucb_played_better():
    said = [verdict.verdict(Review.of(played("gittins", seed=seed))) for seed in range(24)]
    assert not [sentence for sentence in said if "it played better" in sentence]
    assert [sentence for sentence in said if "by bad luck: you played better" in sentence]


def test_a_pull_on_the_advisors_word_is_priced_like_any_other_and_labelled():
    advised, alone = played("ucb", seed=8), played("ucb", seed=8, advised=False)
    grades = grades_of(advised)
    assert grades.costs.tolist() == grades_of(alone).costs.tolist()
    at = grades.mistakes[0].at
    assert grades.grades[at] > Grade.GOOD
    assert "(UCB's pick) cost 0." in explain_pull(advised, grades, at)
    assert "UCB" not in explain_pull(alone, grades, at)
    assert np.mean([len(each.mistakes) for each in many("ucb")]) > 2


def test_hidden_settings_that_pay_the_same_get_the_same_prices():
    pulls = [0, 1, 1, 1, 1, 0]
    games = [played(pulls, means=means, pulls=6, seed=17) for means in ("0.6,0.4", "0.4,0.6")]
    assert games[0].you.outcomes(6).tolist() == games[1].you.outcomes(6).tolist()
    one, other = map(grades_of, games)
    assert one.costs.tolist() == other.costs.tolist()
    assert one.cost > 0.1


@pytest.mark.parametrize(
    ("pulls", "at", "why"),
    [
        ([2] * 100, 50, "was right, on what you knew"),
        ([0] * 100, 50, r"Machine 2 should pay more, 0.50 to 0.02\.$"),
        ([0, 1, 2] + [2] * 96 + [0], 99, "too late to learn"),
    ],
)
def test_a_pull_is_told_what_was_better_and_why(pulls, at, why):
    game = played(pulls, means="0,0.3,1")
    assert re.search(why, explain_pull(game, grades_of(game), at))


def test_many_small_losses_for_one_reason_are_one_mistake_with_one_price():
    game = played([0] * 100, means="0.55,0.2", seed=9)
    grades = grades_of(game)
    (mistake,) = grades.mistakes
    assert mistake.cost == pytest.approx(grades.costs[grades.grades > Grade.GOOD].sum())
    assert mistake.cost > 10 * grades.costs.max() == 10 * grades.costs[mistake.at]
    assert re.search(r"\d\d pulls that skipped machine 2", name_mistake(game.deal.hall, mistake))


def test_a_poor_machine_that_is_pulled_again_is_itself_the_mistake():
    mistake = grades_of(played([1] * 20 + [0] * 5 + [1] * 75, means="0,1")).mistakes[0]
    assert (mistake.machine, mistake.neglected, mistake.pulls, mistake.at) == (0, False, 5, 24)


def test_luck_averages_nothing():
    games = [played("random", seed=seed, pulls=30) for seed in range(300)]
    yours, its = (list(grade([getattr(g, side) for g in games])) for side in ("you", "rival"))
    skill = np.array([Review(*each).skill for each in zip(games, yours, its, strict=True)])
    luck = np.array([game.final_lead for game in games]) - skill
    assert abs(luck.mean()) < 3 * luck.std() / np.sqrt(300) < abs(skill.mean()) / 4


def test_the_ranking_has_everyone_by_cost_and_the_next_rival_is_just_above():
    game = played("ucb1", rival="thompson")
    review = reviewed(game)
    names, costs, _ = zip(*review.ranking, strict=True)
    assert set(names) == {"you", *game.agents()}
    assert list(costs) == sorted(costs)
    assert costs[names.index("greedy")] == pytest.approx(grades_of(played("greedy")).cost)
    assert review.next_rival == names[names.index("you") - 1]
    assert reviewed(played("gittins")).next_rival == "gittins"


def test_the_review_never_waits_for_the_rival():
    game, asked = played(), []
    game.rival = AgentLog(game.deal, own_agent("mine", lambda view: asked.append(1) or view.mean))
    game.finish_rival()
    asked.clear()
    assert "mine" in [each.name for each in list(work_out(game))[-1].ranking]
    assert not asked


def test_the_lines_to_share_have_the_score_the_costs_the_advisor_and_the_code():
    review = Review.of(played("gittins", advised=False))
    assert verdict.share(review) == [
        "slotgame: classic, 5 machines, 100 pulls",
        "■■■■■■■■■■  me: 73 coins, cost 0.0",
        f"{verdict._strip(review.rival)}  ucb: 75 coins, cost {review.rival.cost:.1f}",
        "advisor never seen",
        "slotgame play 0000-8Q2G-7DXE",
    ]
    assert verdict.share(Review.of(played("random")))[1].startswith("??XXXXXXXX")


def test_three_poor_pulls_in_a_row_are_one_mistake():
    game = played("ucb", made=3, seed=11)
    for machine in [0, 0, 0, *[1] * 94]:
        game.pull(machine)
    assert grades_of(game).mistakes[0][:3] == (0, False, 3)


def test_only_the_machine_that_the_advisor_named_is_labelled_as_its_pick():
    pick = played(made=0).advice(0).pick
    for machine in range(5):
        game = played([machine] * 100)
        assert ("UCB" in explain_pull(game, grades_of(game), 0)) == (machine == pick)


def test_a_cost_is_graded_in_sds_of_the_halls_true_means():
    costs = np.array([0.09, 0.11, 0.49, 0.51, 1.19, 1.21]) * CLASSIC.spread
    assert position.grades_of(CLASSIC, costs).tolist() == [0, 1, 1, 2, 2, 3]


def test_the_headline_tells_a_tie_from_a_win_and_a_loss():
    assert [*map(verdict.headline, (0.01, 0, -0.01))] == ["YOU WIN", "A TIE", "YOU LOSE"]


def test_the_star_is_on_the_best_machine_and_each_player_has_their_own_regret():
    game = played([0] * 10, means="0,1", pulls=10)
    assert verdict.true_means(game).split()[2:] == ["1:", "0.00", "2:", "1.00★"]
    assert verdict.regrets(game).endswith("you 10.0, ucb 1.0.")


def figures(text):
    return [float(each.replace(",", "")) for each in re.findall(r"-?\d[\d,]*(?:\.\d+)?", text)]


@pytest.mark.parametrize("hall", [name for name in HALLS if HALLS[name].has_prices])
@pytest.mark.parametrize("like", ["random", "greedy", "ucb", "thompson", "gittins"])
def test_the_headline_the_grades_and_the_lines_to_share_agree(hall, like):
    games = [played(like, hall=hall, seed=seed, pulls=30, rival="ucb") for seed in range(8)]
    graded = grade([player for game in games for player in (game.you, game.rival)])
    for game in games:
        review = Review(game, next(graded), next(graded))
        said, (_, mine, its, *_) = verdict.verdict(review), verdict.share(review)
        (my_coins, my_cost), (its_coins, its_cost) = figures(mine), figures(its)
        lead, skill = round(my_coins - its_coins, 2), round(its_cost - my_cost, 2)
        assert ("You beat" in said, "You lost" in said) == (lead > 0, lead < 0)
        assert verdict.headline(game.final_lead) == verdict.headline(lead)
        assert ("you played better" in said, "it played better" in said) == (skill > 0, skill < 0)
        assert ("luck" in said) == (lead * skill < 0)
        assert figures(verdict.costs(review)) == [my_cost, its_cost]
        split = verdict.skill_and_luck(review)
        assert figures(split) == [abs(round(each, 2)) for each in (lead - skill, skill) if each]
        assert ("gave you" in split, "you would" in split) == (lead > skill, skill > 0)
        worst = max("■~?X".index(mark) for mark in mine[:10])
        assert worst == review.you.grades.max()
        assert bool(worst) == bool(review.you.mistakes)


def test_a_cost_within_the_methods_error_is_about_equal_and_no_mistake():
    game = played("thompson", hall="normal", pulls=300)
    grades = grades_of(game)
    unsure = (grades.costs > position.GRADE_COSTS[0]) & (grades.costs <= grades.prices.error)
    assert unsure.any()
    assert not grades.grades[unsure].any()
    at = int(unsure.argmax())
    assert "about equal" in explain_pull(game, grades, at)

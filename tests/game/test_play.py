from datetime import date
from itertools import permutations

import numpy as np
import pytest

from slotgame.bandit.deal import WATCH
from slotgame.game.codes import daily
from slotgame.game.game import Game
from slotgame.game.pull_log import AgentLog, PullLog
from slotgame.game.reels import Symbol, lines, win_size
from slotgame.lab.own_agent import own_agent
from slotgame.text.deals import read_deal
from tests.support import every_hall, new_game, played


@every_hall
def test_every_moment_agrees_with_counting_the_pulls_from_the_start(hall):
    play = played("random", hall=hall, pulls=300).you
    paid, moments = play.outcomes(300)[0], np.arange(301)
    for at in (300, 0, 129, 1, 128, 127, 256):
        machines = play.machines[:at]
        assert play.coins(at) == pytest.approx(paid[:at].sum())
        assert play.coins(at) == pytest.approx(play.running_coins(300)[at])
        means = play.true_path()[:at]
        gaps = means.max(axis=1) - means[np.arange(at), machines]
        assert play.regret(at) == pytest.approx(gaps.sum())
        assert play.regret_curve(moments)[at] == pytest.approx(play.regret(at))
        for machine, recent in enumerate(play.recent(at, 5)):
            assert recent == paid[:at][machines == machine][-5:].tolist()


def test_earlier_customers_count_as_evidence_but_not_as_score():
    you = new_game("pachislot").you
    assert you.advice(0).pulls.tolist() == [10] * 8
    assert (you.coins(0), you.regret(0), you.recent(0, 5)) == (0, 0, [[]] * 8)


@every_hall
@pytest.mark.parametrize("variance", [None, 1.0])
def test_following_the_advisor_ties_with_the_default_rival(hall, variance):
    game = Game.new(new_game(hall).deal, variance=variance)
    game.finish_rival()
    while not game.you.finished:
        game.pull(game.you.advice(game.you.made, variance).pick)
    assert game.you.machines.tolist() == game.rival.machines.tolist()


@pytest.mark.parametrize("name", ["ucb", "thompson"])
def test_an_agent_pulls_alike_in_any_steps(name):
    agent = new_game(rival=name).rival.agent
    at_once, in_steps = (AgentLog(read_deal(WATCH, pulls=500, seed=1), agent) for _ in range(2))
    at_once.advance(500)
    while not in_steps.finished:
        in_steps.record(in_steps.think(in_steps.made + 7, seconds=0))
    assert at_once.machines.tolist() == in_steps.machines.tolist()


def test_the_advisor_takes_the_place_of_a_rival_that_fails():
    game = Game.new(new_game().deal, own_agent("mine", lambda view: 1 / 0))
    assert AgentLog(game.deal, game.rival.agent).think(100).error.pull == 6
    game.finish_rival()
    assert (game.rival.name, game.rival.finished) == ("ucb", True)


@every_hall
def test_the_reels_agree_with_the_payout_and_three_sevens_are_rare(hall):
    play = PullLog(new_game(hall, pulls=3_000).deal, "you")
    play.extend(np.arange(3_000) % play.deal.machines)
    rules, sevens, wins = play.deal.hall, 0, 0
    for at, (machine, coins) in enumerate(zip(play.machines, play.outcomes(3_000)[0], strict=True)):
        line = lines(play, at + 1, play.recent(at + 1, 1))[machine]
        is_win = coins > 0 and coins >= min(rules.display.pay_table, default=0)
        assert (len(set(line)) == 1) == is_win
        if is_win and len(rules.display.pay_table) > 1:
            assert line[0] == win_size(rules, coins) - 1
        wins += is_win
        sevens += line == (Symbol.SEVEN,) * 3
    assert sevens < wins / 15
    assert (sevens > 0) == (len(rules.display.pay_table) in (0, len(Symbol)))


def test_fixed_means_change_places_from_game_to_game():
    game = new_game(means="0.9,0.5,0.1")
    orders = {game.again().deal.means for _ in range(200)}
    assert orders == set(permutations((0.9, 0.5, 0.1)))


def test_a_game_knows_that_it_is_the_daily_hall():
    day = date(2027, 1, 1)
    assert new_game(seed=daily(day).deal.seed, advisor_allowed=False).daily == day
    assert new_game(advisor_allowed=False).daily is None


@pytest.mark.parametrize("machine", [-1, 5, 6])
def test_a_machine_that_is_not_there_cannot_be_pulled(machine):
    game = new_game()
    with pytest.raises(ValueError, match="cannot be pulled"):
        game.pull(machine)
    assert (game.you.made, game.advised) == (0, [])


def test_no_pull_follows_the_last():
    with pytest.raises(ValueError, match="cannot be pulled"):
        played().pull(0)


@pytest.mark.parametrize("method", ["counts", "outcomes", "coins", "advice"])
@pytest.mark.parametrize("at", [-1, 4])
def test_a_moment_that_has_not_come_is_refused_and_not_remembered(method, at):
    game = played([1, 1, 1])
    with pytest.raises(ValueError, match="has made 3 pulls"):
        getattr(game.you, method)(at)
    game.pull(2)
    assert game.you.counts(4)[0].tolist() == [0, 3, 1, 0, 0]


def test_a_pull_is_advised_if_the_advisor_was_seen_since_the_pull_before():
    game = new_game()
    toggle, ask = game.toggle_advisor, game.ask_advisor
    for before in [toggle], [toggle, toggle], [], [ask], [toggle], [toggle], []:
        for action in before:
            action()
        game.pull(0)
    assert game.advised == [False, True, False, True, True, True, False]


def test_a_barred_advisor_is_never_seen():
    game = new_game(advisor_allowed=False)
    with pytest.raises(ValueError, match="without the advisor"):
        game.ask_advisor()
    for _ in range(2):
        game.toggle_advisor()
        game.pull(0)
    assert game.advised == [False, False]


def test_thinking_changes_nothing_until_it_is_recorded():
    rival = new_game().rival
    thought = rival.think(10)
    assert rival.made == 0
    rival.record(thought)
    assert rival.machines.tolist() == played("ucb", made=10).you.machines.tolist()

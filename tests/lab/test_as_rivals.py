"""Agents with a memory serve as rivals: in a game, and in its saved file."""

import numpy as np
import pytest

from slotgame.game.game import Game
from slotgame.game.pull_log import AgentLog
from slotgame.lab.own_agent import own_agent
from slotgame.storage.loading import load
from slotgame.text.agent_reasons import why_pulled
from tests.lab.test_own_agent import Wanderer
from tests.support import new_game, played, saved


@pytest.mark.parametrize(
    "name", ["gradient:0.4", "explore-then-commit:2", "epsilon-greedy:0.2:start=5:step=0.1"]
)
def test_a_textbook_rival_is_saved_by_name_and_pulls_alike_again(name):
    game = played(rival=name, pulls=30)
    again = AgentLog(game.deal, load(saved(game)).rival.agent)
    again.advance(30)
    assert again.name == name
    assert np.array_equal(again.machines, game.rival.machines)


def test_a_users_class_starts_afresh_in_each_game():
    agent, deal = own_agent("mine", Wanderer), new_game(pulls=40).deal
    first, second = Game.new(deal, agent), Game.new(deal, agent)
    first.finish_rival()
    second.finish_rival()
    assert second.rival.name == "mine"
    assert np.array_equal(first.rival.machines, second.rival.machines)


def test_a_users_agent_accounts_for_a_pull_by_its_own_score_and_is_not_asked_again():
    calls = []
    agent = own_agent("mine", lambda view: calls.append(view.total) or [0, 0, 7.25, 0, 0])
    player = AgentLog(new_game().deal, agent)
    player.advance(7)
    said = why_pulled(player, 6, player.advice(6))
    assert "your agent's score for it, 7.25, is the highest" in said
    assert calls == [5, 6]

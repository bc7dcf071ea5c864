"""Games for the tests to start from."""

import sys
from datetime import UTC, datetime, timedelta

import pytest

from slotgame.app import main
from slotgame.bandit.deal import PLAY
from slotgame.bandit.halls import HALLS
from slotgame.game.game import Game
from slotgame.game.pull_log import AgentLog
from slotgame.game.review import work_out
from slotgame.storage.folder import game_files
from slotgame.storage.game_file import GameFile
from slotgame.storage.loading import load_all
from slotgame.text.agents import find_agent
from slotgame.text.deals import read_deal

every_hall = pytest.mark.parametrize("hall", HALLS)
every_priced_hall = pytest.mark.parametrize("hall", [name for name in HALLS if name != "drift"])


def new_game(hall=None, seed=3, rival=None, minute=0, advisor_allowed=True, **deal):
    """`minute` orders games by their start, with no clock."""
    dealt = read_deal(PLAY, hall, seed=seed, **deal)
    game = Game.new(dealt, rival and find_agent(rival), advisor_allowed=advisor_allowed)
    game.started = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=minute)
    return game


def played(like="thompson", made=None, advised=True, **options):
    """A game whose player pulled `like` an agent, or a list of machines counted from 0."""
    game = new_game(**options)
    game.finish_rival()
    if not advised:
        game.toggle_advisor()
    if isinstance(like, str):
        model = AgentLog(game.deal, find_agent(like))
        model.advance(game.deal.pulls if made is None else made)
        like = model.machines.tolist()
    for machine in like:
        game.pull(machine)
    return game


def saved(game):
    """Its path in the data folder."""
    file = GameFile(game)
    file.save()
    file.close()
    return file.path


def reviewed(game):
    return [review for review in work_out(game) if review][-1]


def pulls_saved():
    return sorted(each.made for each in load_all(game_files()).games.values())


def exit_status_of_main(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["slotgame", *arguments])
    for stream in "stdout", "stderr":  # main replaces both
        monkeypatch.setattr(sys, stream, getattr(sys, stream))
    with pytest.raises(SystemExit) as stop:
        main.main()
    return stop.value.code

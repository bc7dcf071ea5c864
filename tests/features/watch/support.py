"""A watch screen for the tests to start from."""

from slotgame.bandit.deal import WATCH
from slotgame.features.watch.screen import WatchScreen
from slotgame.text.agents import find_agent
from slotgame.text.deals import read_deal


def watching(*agents, speed=2, seed=3, **deal):
    """Paused, so that only keys move it."""
    racers = [find_agent(agent) if isinstance(agent, str) else agent for agent in agents]
    screen = WatchScreen(read_deal(WATCH, seed=seed, **deal), racers, speed=speed)
    screen.playing = False
    return screen

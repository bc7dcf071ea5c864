"""Drives the app, and reads its screen."""

from contextlib import asynccontextmanager

from slotgame.bandit.deal import WATCH
from slotgame.game.game import Game
from slotgame.storage.store import GameFile
from slotgame.text.agents import find_agent
from slotgame.text.deals import read_deal
from slotgame.tui.app import SlotApp
from slotgame.tui.screens.watch import WatchScreen


def app_for(first, animated=False):
    return SlotApp(GameFile(first) if isinstance(first, Game) else first, animated)


def watching(*agents, speed=2, seed=3, **deal):
    """Paused, so that only keys move it."""
    racers = [find_agent(agent) if isinstance(agent, str) else agent for agent in agents]
    return WatchScreen(read_deal(WATCH, seed=seed, **deal), racers, speed=speed, playing=False)


async def settle(pilot):
    """Until nothing is being worked out."""
    await pilot.pause()
    while any(not worker.is_finished for worker in pilot.app.workers):
        await pilot.pause(0.01)
    await pilot.pause()


async def press(pilot, *keys):
    await pilot.press(*keys)
    await settle(pilot)


@asynccontextmanager
async def running(first, size=(80, 24), animated=False):
    async with app_for(first, animated).run_test(size=size) as pilot:
        await settle(pilot)
        yield pilot


def text(pilot):
    return "\n".join("".join(chars) for chars, _, _ in pilot.app.screen.board.canvas.rows)


def place(pilot, words):
    """Where `words` first stand."""
    return next(
        (row.find(words), y) for y, row in enumerate(text(pilot).split("\n")) if words in row
    )

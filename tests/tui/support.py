"""Drives the app, and reads its screen."""

import time
from contextlib import asynccontextmanager

from textual import events
from textual.widget import Widget

from slotgame.bandit.deal import WATCH
from slotgame.game.game import Game
from slotgame.storage.store import GameFile
from slotgame.text.agents import find_agent
from slotgame.text.deals import read_deal
from slotgame.tui.app import SlotApp
from slotgame.tui.page import Page
from slotgame.tui.screens.watch import WatchScreen


def app_for(first, animated=False):
    return SlotApp(GameFile(first) if isinstance(first, Game) else first, animated)


def watching(*agents, speed=2, seed=3, **deal):
    """Paused, so that only keys move it."""
    racers = [find_agent(agent) if isinstance(agent, str) else agent for agent in agents]
    return WatchScreen(read_deal(WATCH, seed=seed, **deal), racers, speed=speed, playing=False)


async def until(pilot, condition, patience=60):
    deadline = time.monotonic() + patience
    await pilot.pause()
    while not condition():
        assert time.monotonic() < deadline, f"it never happened:\n{text(pilot)}"
        await pilot.pause(0.005)
    await pilot.pause()


def top_page(pilot):
    """The page that shows, perhaps under a dialog."""
    return next(screen for screen in pilot.app.screen_stack[::-1] if isinstance(screen, Page))


async def settle(pilot):
    """Wait until the page that shows has no job, and is not playing back."""

    def at_rest():
        page = top_page(pilot)
        return not (page.busy or (page.is_active and getattr(page, "playing", False)))

    await until(pilot, at_rest)


async def press(pilot, *keys):
    await pilot.press(*keys)
    await settle(pilot)


@asynccontextmanager
async def running(first, size=(80, 24), animated=False):
    async with app_for(first, animated).run_test(size=size) as pilot:
        await settle(pilot)
        yield pilot


def text(pilot):
    return "\n".join("".join(chars) for chars, _, _ in top_page(pilot).view.canvas.rows)


def place(pilot, words):
    """Where `words` first stand."""
    return next(
        (row.find(words), y) for y, row in enumerate(text(pilot).split("\n")) if words in row
    )


def all_text(pilot):
    """The text of a page, or that of a dialog's frame and widgets."""
    screen = pilot.app.screen
    if isinstance(screen, Page):
        return text(pilot)
    lines = (
        widget.render_lines(widget.outer_size.region) for widget in screen.walk_children(Widget)
    )
    return "\n".join(strip.text for strips in lines for strip in strips)


async def wheel(pilot, notches):
    """Turn the mouse wheel. Down is positive."""
    event = events.MouseScrollDown if notches > 0 else events.MouseScrollUp
    for _ in range(abs(notches)):
        pilot.app.post_message(event(None, 5, 5, 0, 0, 0, False, False, False))
    await settle(pilot)


class Clock:
    """Stands in for the `time` module, so that a test decides how much time passes."""

    now = 1_000.0

    def monotonic(self):
        return self.now

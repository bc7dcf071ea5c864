"""Drives the app, and reads its screen."""

import time
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

import pytest
from textual import events
from textual.widget import Widget
from textual.widgets import Input

from slotgame.app.app import SlotApp
from slotgame.app.menu import ITEMS
from slotgame.game.game import Game
from slotgame.storage.game_file import GameFile
from slotgame.ui.cabinets.floor import Motion
from slotgame.ui.drawing.canvas import Canvas
from slotgame.ui.page import Page


def app_for(first, animated=False):
    return SlotApp(GameFile(first) if isinstance(first, Game) else first, animated)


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


def is_busy(page):
    is_coaching = hasattr(page, "coach") and page.coach.working
    return is_coaching or any(not job.cancelled for job in page._jobs)


async def settle(pilot):
    """Wait until the page that shows has no job, and is not playing back."""

    def at_rest():
        page = top_page(pilot)
        return not (is_busy(page) or (page.is_active and getattr(page, "playing", False)))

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


class Scene(NamedTuple):
    first: object  # makes the game or the screen to open
    keys: str = ""
    shows: str = ""  # checked before the picture is
    motion: Motion | None = None


async def stage(scene, pilot):
    await settle(pilot)
    for key in scene.keys.split():
        await press(pilot, key)
    screen = pilot.app.screen
    for box in screen.query(Input):
        box.cursor_blink = False
    if scene.motion:
        screen.animation.motion = scene.motion
        screen.redraw()
        await settle(pilot)
    assert scene.shows
    assert scene.shows in all_text(pilot)


def check_sizes(pilot, luck):
    sizes = [(luck.randint(60, 220), luck.randint(18, 70)) for _ in range(3)]
    for size in (60, 18), (80, 24), (110, 36), (60, 70), (300, 18), *sizes:
        canvas = Canvas(*size)
        pilot.app.screen.paint(canvas)
        assert {len(part) for row in canvas.rows for part in row} == {size[0]}
        assert "q quit" in "".join(canvas.rows[-1][0])
        assert "nan" not in "".join("".join(chars) for chars, _, _ in canvas.rows)


async def check_after_each(pilot, keys, luck):
    for key in keys:
        await press(pilot, key)
        check_sizes(pilot, luck)


def scenes_test(scenes, pictures):
    """Make a test that stages every scene. `pictures` names the snapshots, such as "play-80x24"."""
    pictured = pictures.split()
    names = {case.rpartition("-")[0] for case in pictured}
    cases = [*pictured, *(f"{name}-80x24" for name in scenes if name not in names)]

    @pytest.mark.parametrize("case", cases)
    def test_scene(snap_compare, case):
        name, _, size = case.rpartition("-")
        app, size = app_for(scenes[name].first()), tuple(map(int, size.split("x")))
        assert snap_compare(app, partial(stage, scenes[name]), size, case in pictured)

    return test_scene


def menu_key(title):
    return "1234567890"[[item.title for item in ITEMS].index(title)]

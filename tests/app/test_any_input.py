"""Keys, clicks, wheel turns and resizes, in any order and all at once.

For a long run: SLOTGAME_BURSTS=300 pytest tests/app/test_any_input.py -k random
"""

import asyncio
import os
import random
from string import ascii_lowercase, digits

import pytest
from textual import events
from textual._xterm_parser import XTermParser
from textual.geometry import Size

from slotgame.app.menu import ITEMS, MenuScreen
from slotgame.play.review import ReviewScreen
from slotgame.storage.loading import load
from tests.support import new_game, played, saved
from tests.ui.support import app_for, menu_key, place, running, settle, top_page, until

BURSTS = int(os.environ.get("SLOTGAME_BURSTS", "6"))
SEED = os.environ.get("SLOTGAME_BURSTS_SEED", "")
ESC = "\x1b[27u"
ARROWS_AND_PAGES = [f"\x1b[{code}" for code in ("A", "B", "C", "D", "H", "F", "5~", "6~")]
KEYS = [*ascii_lowercase.replace("q", ""), *digits, *"?[]+-\t\x7f", *ARROWS_AND_PAGES]
KEYS += ["\r", " ", "1", ESC] * 4
SIZES = [(80, 24)] * 4 + [(60, 18), (120, 40), (59, 30), (14, 24), (1, 1), (90, 3)]


def mouse(button, x, y, end="M"):
    return f"\x1b[<{button};{x + 1};{y + 1}{end}"


def click(x, y):
    return mouse(0, x, y) + mouse(0, x, y, "m")


def resize(*size):
    return events.Resize(Size(*size), Size(*size))


async def send(pilot, *inputs):
    """Deliver them as one write from the terminal would be."""
    made = [
        [each] if isinstance(each, events.Event) else XTermParser().feed(each) for each in inputs
    ]
    for event in [*each for each in made]:
        event.set_sender(pilot.app)
        pilot.app.post_message(event)
    await pilot.pause()
    await pilot.pause()


def any_input(pilot, luck):
    width, height = pilot.app.size
    x, y = luck.randrange(width + 2), luck.randrange(height + 2)
    spots = top_page(pilot).view.canvas.spots
    if spots and luck.random() < 0.7:
        x, y, *_ = luck.choice(spots).box
    drag = mouse(0, x, y) + mouse(32, luck.randrange(width), y)
    wheel, key = mouse(luck.choice((64, 65)), x, y), luck.choice(KEYS)
    inputs = [key, click(x, y), drag, wheel, resize(*luck.choice(SIZES))]
    return luck.choices(inputs, (12, 4, 1, 2, 1))[0]


def check_that_what_is_shown_is_saved(app, data):
    """One more save would change no file, and the game in hand opens with all its pulls."""

    def contents():
        return {file: file.read_bytes() for file in (*data.rglob("*.json"), *data.rglob("*.txt"))}

    before = contents()
    app.store.save()
    assert contents() == before
    assert not app.store.failure
    if app.file and app.file.game.you.made:
        assert load(app.file.path).you.machines.tolist() == app.file.game.you.machines.tolist()


async def check_that_esc_leads_to_the_menu(pilot):
    await send(pilot, resize(80, 24))
    for _ in range(100):
        if isinstance(pilot.app.screen, MenuScreen):
            return
        await send(pilot, ESC)
        await asyncio.sleep(0.01)
    pytest.fail(f"Esc does not leave {pilot.app.screen_stack}")


@pytest.mark.parametrize("item", ITEMS, ids=lambda item: item.title)
async def test_random_input_breaks_nothing(item, data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where games are handed in
    luck = random.Random(item.title + SEED)
    saved(played(pulls=8, seed=1))
    app = app_for(new_game(pulls=8), animated=luck.random() < 0.5)
    monkeypatch.setattr(app, "action_quit", lambda: None)
    async with app.run_test(size=(80, 24)) as pilot:
        await send(pilot, "123")
        for burst in range(BURSTS):
            if burst % 12 == 0:
                await check_that_esc_leads_to_the_menu(pilot)
                await send(pilot, menu_key(item.title))
            await send(pilot, *(any_input(pilot, luck) for _ in range(luck.choice((1, 3, 12)))))
            check_that_what_is_shown_is_saved(app, data)
        await check_that_esc_leads_to_the_menu(pilot)
    assert (app.return_code or 0, app.losses) == (0, [])


async def test_the_wheel_does_nothing_in_a_terminal_that_is_too_small():
    async with running(new_game()) as pilot:
        await send(pilot, "?")
        await send(pilot, resize(14, 24))
        await send(pilot, mouse(65, 0, 0))
        assert pilot.app.screen._scrolled == 0


async def test_a_key_after_a_click_waits_for_the_page_that_the_click_opens():
    async with running(new_game()) as pilot:
        await send(pilot, "n")
        await send(pilot, " ", click(*place(pilot, "Watch")), "b")
        await until(pilot, lambda: pilot.app.screen.revealed)


async def test_a_key_after_a_click_waits_for_the_replay_that_the_review_opens():
    async with running(ReviewScreen(played(pulls=8))) as pilot:
        await send(pilot, " ", click(*place(pilot, "r replay")), "b")
        await until(pilot, lambda: pilot.app.screen.revealed)


@pytest.mark.parametrize(("first", "label"), [("", "n menu"), ("", "? help"), ("g", "n menu")])
async def test_a_click_on_a_page_that_has_just_been_covered_does_nothing(first, label):
    async with running(new_game()) as pilot:
        clicked, pages = click(*place(pilot, label)), len(pilot.app.screen_stack)
        await send(pilot, first or clicked, clicked)
        await settle(pilot)
        assert len(pilot.app.screen_stack) == pages + 1

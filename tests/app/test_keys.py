"""Keys from any keyboard, as the bytes that a terminal sends."""

# ruff: noqa: RUF001 (the letters that look like Latin ones are meant)

import pytest
from textual._xterm_parser import XTermParser
from textual.widgets import Input

from slotgame.app.new_game import NewGame
from slotgame.bandit.deal import PLAY
from slotgame.game.game import Game
from slotgame.play.replay import ReplayScreen
from slotgame.text.deals import read_deal
from slotgame.ui.dialog import Share
from slotgame.ui.keys import QUIT, key
from slotgame.ui.page import Page
from tests.support import played
from tests.ui.support import running, settle, text, until

KEYPAD_PLUS, KEYPAD_MINUS, SHIFT_ALONE = "\x1b[57413u", "\x1b[57412u", "\x1b[57441;2u"
CYRILLIC_CTRL_C = "\x1b[1089;5u"


def new_game(**deal):
    return Game.new(read_deal(PLAY, seed=1, **deal))


def post(pilot, sent):
    for event in XTermParser().feed(sent):
        pilot.app.post_message(event)


async def send(pilot, sent):
    post(pilot, sent)
    await settle(pilot)


class Listener(Page):
    BINDINGS = (key("m", "note"), key("1", "leave"), QUIT)

    def __init__(self, takes_all=False):
        super().__init__()
        self.takes_all, self.heard = takes_all, []

    def draw(self, canvas, box):
        pass

    def use_any_key(self, key):
        self.heard.append(key)
        return self.takes_all

    def action_note(self):
        self.heard.append("bound")

    def action_leave(self):
        self.app.push_screen(ReplayScreen(played()))


async def test_every_keyboard_gives_the_us_key():
    meant = {
        "Q": "q",
        "\x1b[113;65;81u": "q",  # Caps Lock, under the kitty protocol
        "\x1b[113;2u": "q",
        "ｑ": "q",
        "Ｍ": "m",
        "１": "1",
        "？": "question_mark",
        "\u3000": "space",
        "й": "q",
        "Ь": "m",
        "μ": "m",
        "ㅂ": "q",
        "ー": "minus",
        KEYPAD_PLUS: "plus",
        KEYPAD_MINUS: "minus",
        "[": "left_square_bracket",
        "\r": "enter",
        "\x7f": "backspace",
        "\x1b[Z": "shift+tab",
    }
    async with running(page := Listener(takes_all=True)) as pilot:
        await send(pilot, SHIFT_ALONE + "".join(meant))
        assert page.heard == list(meant.values())
        assert not page.notice


async def test_a_key_that_a_page_uses_up_does_not_reach_its_binding():
    async with running(page := Listener(takes_all=True)) as pilot:
        await send(pilot, "m")
        page.takes_all = False
        await send(pilot, "M")
        assert page.heard == ["m", "m", "bound"]


async def test_the_azerty_digit_row_pulls_and_the_keypads_minus_does_not():
    async with running(game := new_game(machines=10)) as pilot:
        await send(pilot, "&é\"'(-è_çà§!É" + KEYPAD_MINUS)
    assert game.you.machines.tolist() == [*range(10), 5, 7, 1]


async def test_minus_and_underscore_stay_speed_keys_in_playback():
    async with running(page := ReplayScreen(played())) as pilot:
        page.speed = 20
        await send(pilot, "-_" + KEYPAD_MINUS)
        assert page.speed == 2
        await send(pilot, KEYPAD_PLUS)
        assert page.speed == 4


async def test_text_in_a_field_stays_as_typed():
    async with running(new_game()) as pilot:
        await pilot.app.push_screen(NewGame(new_game()))
        (field := pilot.app.screen.query_one("#code", Input)).focus()
        await pilot.pause()
        await send(pilot, "Zoé-Й１&\u3000Q")
        await until(pilot, lambda: field.value == "Zoé-Й１& Q")


async def test_a_key_with_no_meaning_gets_a_hint_until_the_next_key():
    async with running(new_game()) as pilot:
        await send(pilot, "Z" + SHIFT_ALONE)
        assert "The z key does nothing here. Press ? for help." in text(pilot)
        await send(pilot, "z1")
        assert "does nothing" not in text(pilot)


async def test_pull_keys_that_outlast_their_page_get_no_hint():
    async with running(Listener()) as pilot:
        await send(pilot, "1")
        await send(pilot, "12\r")
        assert "does nothing" not in text(pilot)
        await send(pilot, "+2")
        assert "The 2 key does nothing" in text(pilot)


@pytest.mark.parametrize("ctrl_c", ["\x03", CYRILLIC_CTRL_C])
async def test_ctrl_c_copies_in_the_share_dialog_and_quits_elsewhere(ctrl_c, monkeypatch):
    async with running(new_game()) as pilot:
        quits = []
        monkeypatch.setattr(pilot.app, "exit", lambda: quits.append(True))
        await pilot.app.push_screen(Share(["one line"]))
        pilot.app.copy_to_clipboard("")
        await send(pilot, ctrl_c)
        assert (pilot.app.clipboard, quits) == ("one line", [])
        await pilot.app.pop_screen()
        await send(pilot, ctrl_c)
        assert quits

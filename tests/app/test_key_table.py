"""Every screen is held to the one table of keys."""

import importlib
import pkgutil

import pytest
from textual.screen import Screen

import slotgame
from slotgame.ui.keys import LETTERS
from tests.support import new_game
from tests.ui.support import press, running, text

ARROWS = {"h": "left", "j": "down", "k": "up", "l": "right"}
MODULES = [
    importlib.import_module(each.name)
    for each in pkgutil.walk_packages(slotgame.__path__, "slotgame.")
    if each.name != "slotgame.gym"
]
SCREENS = {
    each.__name__: each
    for module in MODULES
    for each in list(vars(module).values())
    if isinstance(each, type) and issubclass(each, Screen) and each.__module__ == module.__name__
}


@pytest.mark.parametrize("name", SCREENS)
def test_a_letter_has_the_tables_meaning(name):
    for binding in vars(SCREENS[name]).get("BINDINGS", ()):
        keys = binding.key.split(",")
        for name in (each for each in keys if len(each) == 1 and each.isalpha()):
            if name in ARROWS:
                assert ARROWS[name] in keys
            else:
                assert (binding.description, binding.tooltip) == LETTERS[name]


def test_no_two_letters_share_a_label_or_a_meaning():
    assert len(SCREENS) > 10
    assert len({text for pair in LETTERS.values() for text in pair}) == 2 * len(LETTERS)


async def test_escape_leads_to_the_menu_and_the_row_always_shows_a_way_out():
    async with running(new_game(), (60, 18)) as pilot:
        assert text(pilot).split()[-6:] == ["n", "menu", "?", "help", "q", "quit"]
        await press(pilot, "m", "escape", "escape")
        assert "MENU" in text(pilot)

"""Reads a key from any keyboard as the lower-case US key that screens bind."""

import re
import unicodedata
from collections.abc import Callable

from textual.events import Key

from slotgame.ui.keys import DIGITS

PULL_KEYS = frozenset([*DIGITS, "space", "enter"])

# What the kitty protocol reports besides real keys. They mean nothing, not even "any key".
_NOT_A_KEY = re.compile(
    r"(left|right)_(shift|control|alt|super|hyper|meta)"
    r"|(caps|num|scroll)_lock|iso_level\d_shift|media_\w+|\w+_volume|<ignore>"
)

_KEYPAD = {"add": "+", "subtract": "-", "equal": "="}
_NAMES = {
    " ": "space",
    "+": "plus",
    "-": "minus",
    "=": "equals_sign",
    "_": "underscore",
    "?": "question_mark",
    "[": "left_square_bracket",
    "]": "right_square_bracket",
}

# The unshifted digit row. Belgian keyboards and French Macs have § and ! for 6 and 8.
_AZERTY = dict(zip("&é\"'(-è_çà§!", "123456789068", strict=True))

_US_LETTERS = "qwertyuiopasdfghjklzxcvbnm"
_SAME_PLACE = {
    **dict(zip("йцукенгшщзфывапролдячсмитьхъі", _US_LETTERS + "[]s", strict=True)),  # Cyrillic
    **dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", _US_LETTERS[1:], strict=True)),  # Greek
    **dict(zip("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", _US_LETTERS, strict=True)),
    **dict(zip("あいうえおー「」【】", "aiueo-[][]", strict=True)),  # from an input method
}


def is_real(event: Key) -> bool:
    """Say whether this is a key press, and not Shift, Caps Lock or the like on its own."""
    return not _NOT_A_KEY.fullmatch(event.key.rpartition("+")[2])


def _us_character(typed: str) -> str:
    lower = typed.lower()
    return _SAME_PLACE.get(lower) or unicodedata.normalize("NFKC", lower)


def as_meant(event: Key, is_bound: Callable[[str], bool]) -> Key:
    """Return the US key for a key press.

    AZERTY's digit row gives digits only where its own signs mean nothing, so `-` is machine 6 in
    a game and "slower" in a replay.
    """
    *modifiers, name = event.key.split("+")
    if name in _KEYPAD:
        typed = _KEYPAD[name]
    elif event.character and event.character >= " " and name != "backspace":
        typed = event.character
    elif len(name) == 1:
        typed = name
    else:
        return event
    character = _us_character(typed)
    held = [modifier for modifier in modifiers if modifier != "shift"]
    if character in _NAMES or (character.isascii() and character.isalnum()):
        us_name = _NAMES.get(character, character)
    else:
        us_name = name
    if held:
        return Key("+".join([*held, us_name]), None)
    digit = _AZERTY.get(typed.lower()) if name not in _KEYPAD else None
    if digit and not is_bound(us_name) and is_bound(digit):
        return Key(digit, digit)
    return Key(us_name, character)


def spelled(event: Key) -> str:
    """Name a key for the player."""
    if event.is_printable and event.character != " ":
        return str(event.character)
    return event.key.replace("escape", "esc").replace("_", " ")

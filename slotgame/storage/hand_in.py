"""A player's name, and the copy of a game that is handed in under it."""

import sys
import unicodedata
from itertools import count
from pathlib import Path

from slotgame.errors import InputError
from slotgame.game.game import Game
from slotgame.storage.saved import encode
from slotgame.storage.writing import write_safely

MAX_NAME = 40
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # Persian and Sinhala spell with them


def read_player(typed: str) -> str:
    name = " ".join(typed.encode(errors="replace").decode().split())
    if not 1 <= len(name) <= MAX_NAME:
        raise InputError(f"a name has from 1 to {MAX_NAME} characters, not {len(name):,}")
    return name


def hand_in(game: Game, folder: Path) -> Path:
    """Save a copy under the player's name, or raise OSError. It never replaces another file."""
    stem, data = f"slotgame-{_name_for_file(game.player)}", encode(game)
    path, numbers = folder / f"{stem}.json", count(2)
    while path.exists() and not (path.is_file() and path.read_bytes() == data):
        path = folder / f"{stem}-{next(numbers)}.json"
    write_safely(path, data)
    return path


def _name_for_file(player: str) -> str:
    """Join the words of a name with dashes, leaving out what a file's name cannot hold."""
    words = [""]
    for char in "".join(map(_encodable, unicodedata.normalize("NFC", player)))[:MAX_NAME]:
        combines = unicodedata.category(char).startswith("M") or char in _JOINERS
        if char.isalnum() or char == "_" or (combines and words[-1]):
            words[-1] += char
        else:
            words.append("")
    return "-".join(filter(None, words)) or "player"


def _encodable(char: str) -> str:
    """Return what the file system's encoding holds of a character: in ASCII, e for é."""
    encoding = sys.getfilesystemencoding()
    whole = char.encode(encoding, "ignore")
    return (whole or unicodedata.normalize("NFKD", char).encode(encoding, "ignore")).decode(
        encoding
    )

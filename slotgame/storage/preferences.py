"""Choices that are remembered between games, such as the player's name and the theme."""

import contextlib

from slotgame.storage.folder import data_folder
from slotgame.storage.writing import write_safely


def recall(what: str) -> str:
    """Return a remembered choice, or an empty string if there is none."""
    try:
        return (data_folder() / f"{what}.txt").read_text("utf-8-sig", errors="replace").strip()
    except OSError:
        return ""


def remember(what: str, value: str) -> None:
    with contextlib.suppress(OSError):  # it will only be asked for again
        data_folder().mkdir(parents=True, exist_ok=True)
        write_safely(data_folder() / f"{what}.txt", value.encode())

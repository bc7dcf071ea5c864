import os
import time

import pytest
from hypothesis import settings

from slotgame.tui import terminal

settings.register_profile("repeatable", derandomize=True, database=None, deadline=None)
settings.load_profile("repeatable")

# What is drawn must not depend on who runs the tests, or where.
for name in "NO_COLOR", "STY", "TEXTUAL_ANIMATIONS":
    os.environ.pop(name, None)
os.environ.update(TZ="UTC", COLUMNS="100", TERM="xterm-256color", COLORTERM="truecolor")
if hasattr(time, "tzset"):  # Windows has none, and keeps its own time zone
    time.tzset()


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """The data folder. No test touches the real one."""
    monkeypatch.setenv("SLOTGAME_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(autouse=True)
def full_terminal(monkeypatch):
    """Screens are drawn in full, whatever the console that the tests run in."""
    monkeypatch.setattr(terminal, "encoding", lambda: "utf-8")
    monkeypatch.setattr(terminal, "_is_old_windows_console", lambda: False)
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "truecolor")  # Windows ignores COLORTERM

import os
import time

import pytest
from hypothesis import settings

settings.register_profile("repeatable", derandomize=True, database=None, deadline=None)
settings.load_profile("repeatable")

# What is drawn must not depend on who runs the tests, or where.
os.environ.pop("NO_COLOR", None)
os.environ.update(TZ="UTC", COLUMNS="100", TERM="xterm-256color", COLORTERM="truecolor")
time.tzset()


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """The data folder. No test touches the real one."""
    monkeypatch.setenv("SLOTGAME_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"

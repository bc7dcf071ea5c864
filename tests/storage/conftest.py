import os
import tempfile
from pathlib import Path

import filelock  # noqa: F401 (an ordinary user may be unable to import it later)
import pytest

NOBODY = 65534


@pytest.fixture
def guarded_data(monkeypatch):
    """A data folder whose permissions count: root ignores them, so root becomes another user."""
    if not hasattr(os, "geteuid"):
        pytest.skip("Windows has no permission bits")
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        with tempfile.TemporaryDirectory(dir="/tmp") as folder:
            monkeypatch.setenv("SLOTGAME_DATA_DIR", str(Path(folder, "data")))
            yield Path(folder, "data")
    finally:
        os.seteuid(user)

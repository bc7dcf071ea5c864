import asyncio
import json
import os
import re
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import filelock  # noqa: F401 (an ordinary user may be unable to import it later)
import pytest
from hypothesis import settings
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from slotgame.app import main
from slotgame.ui import terminal

settings.register_profile("repeatable", derandomize=True, database=None, deadline=None)
settings.load_profile("repeatable")

# What is drawn must not depend on who runs the tests, or where.
for name in "NO_COLOR", "STY", "TEXTUAL_ANIMATIONS":
    os.environ.pop(name, None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy loads: each test process has one core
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


async def run_what_is_ready(min_sleep=0, max_sleep=1):
    loop = asyncio.get_running_loop()
    await asyncio.sleep(0)
    while loop._ready:
        await asyncio.sleep(0)


@pytest.fixture(autouse=True)
def quick_pilot(monkeypatch):
    """Textual's pilot sleeps 40 ms a key in the hope of an idle app. This asks the event loop."""
    for module in "app", "pilot":
        monkeypatch.setattr(f"textual.{module}.wait_for_idle", run_what_is_ready)


class Svg(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT

    def diff_lines(self, serialized_data, snapshot_data):
        """A diff of SVG takes a minute, and tells nothing."""
        return iter(())


@pytest.fixture
def snap_compare(snapshot, request):
    """Compare an app's screen with its snapshot. One that differs goes to changed-snapshots/."""

    async def draw(app, size, stage):
        async with app.run_test(size=size) as pilot:
            await stage(pilot)
            await pilot.pause()
            return re.sub(r"\bterminal-\d+-", "terminal-", app.export_screenshot(simplify=True))

    def compare(app, run_before, terminal_size=(80, 24), has_snapshot=True):
        picture = asyncio.run(draw(app, terminal_size, run_before))
        if not has_snapshot or picture == snapshot(extension_class=Svg):
            return True
        file = (
            request.config.rootpath
            / "changed-snapshots"
            / f"{request.path.parent.name}-{request.node.name}.svg"
        )
        file.parent.mkdir(exist_ok=True)
        file.write_text(picture)
        pytest.fail(f"Look at {file}. If it is right, run again with --snapshot-update.")

    return compare


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def refusal(self):
        assert (self.status, self.out) == (2, "")
        return self.err

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def slotgame(capsys, tmp_path, monkeypatch):
    """Runs a command line, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(words, *more):
        status = main.run([*words.split(), *map(str, more)])
        return Ran(status, *capsys.readouterr())

    return call


@pytest.fixture
def opened(slotgame, monkeypatch):
    """What a full-screen command would show."""
    shown = []
    monkeypatch.setattr(main, "run_app", lambda first: shown.append(first()))

    def call(*words):
        assert slotgame(*words) == (0, "", "")
        return shown.pop()

    return call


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

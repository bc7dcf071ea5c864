"""Where results go: files, full disks, closed streams and Windows."""

import errno
import io
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from slotgame.cli import output
from tests.support import exit_status_of_main, played, saved

needs_dev_full = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and sh")


def in_a_shell(command):
    return subprocess.run(
        f"'{sys.executable}' -m slotgame {command}", shell=True, capture_output=True, text=True
    )


@needs_dev_full
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("--help >/dev/full", "No space left on device"),
        ("--version >/dev/full", "No space left on device"),
        ("advise 1/2 1/3 --format csv >/dev/full", "No space left on device"),
        ("--help >&-", "it is closed"),
        ("advise 1/2 1/3 >&-", "it is closed"),
    ],
)
def test_output_that_cannot_be_written_gets_one_line(command, cause):
    ran = in_a_shell(command)
    assert ran.stderr == f"slotgame: cannot write to standard output: {cause}\n"
    assert ran.returncode == 1


@needs_dev_full
@pytest.mark.parametrize("redirect", ["2>/dev/full", "2>&-"])
def test_a_warning_that_cannot_be_written_changes_no_result(redirect):
    ran = in_a_shell(f"advise --hall pachislot 3000:11:12 --format csv {redirect}")
    assert (ran.returncode, ran.stdout.count("\n"), ran.stdout[:5]) == (0, 2, "machi")
    ran = in_a_shell(f"spin {redirect}")
    assert (ran.returncode, ran.stdout) == (2, "")


def test_a_pipe_that_windows_reports_closed_ends_in_silence(monkeypatch, capsys, tmp_path):
    class ClosedPipe(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with ClosedPipe((tmp_path / "pipe").open("wb")) as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert exit_status_of_main(patch, "advise", "1/2", "1/3") == 1
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("old_console", [False, True])
def test_colour_codes_go_only_to_a_console_that_obeys_them(monkeypatch, capsys, old_console):
    coloured_by_calls = []
    stand_ins = {
        "rich._win32_console": SimpleNamespace(LegacyWindowsTerm=lambda file: file),
        "rich._windows_renderer": SimpleNamespace(
            legacy_windows_render=lambda segments, term: coloured_by_calls.extend(segments)
        ),
    }
    for name, module in stand_ins.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr("rich.console.WINDOWS", old_console)
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: old_console)
    monkeypatch.setattr("rich.console.get_fileno", lambda file: 1)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    output.print_inked([("[b]ucb", "red"), (" ", None)])
    if old_console:
        assert capsys.readouterr().out == ""
        assert coloured_by_calls[0].text == "[b]ucb"
    else:
        assert capsys.readouterr().out == "\x1b[31m[b]ucb\x1b[0m\n"


def test_output_never_replaces_a_game_and_a_failed_command_replaces_nothing(slotgame):
    game = saved(played(made=3))
    before = game.read_bytes()
    assert "it is a saved game" in slotgame("advise 1/2 1/3 --output", game).err
    assert game.read_bytes() == before
    Path("old.csv").write_text("kept")
    assert slotgame("advise nothing --output old.csv").status == 2
    assert Path("old.csv").read_text() == "kept"

"""Where results go: files, full disks, closed streams and Windows."""

import codecs
import errno
import io
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest

from slotgame import cli
from slotgame.cli import output
from slotgame.storage.hand_in import hand_in
from tests.support import played, saved

needs_dev_full = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and sh")


def in_a_shell(command):
    return subprocess.run(
        f"'{sys.executable}' -m slotgame {command}", shell=True, capture_output=True, text=True
    )


def handed_in(name):
    game = played([0, 1], pulls=2)
    game.player = name
    return hand_in(game, Path())


@needs_dev_full
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("--help >/dev/full", "No space left on device"),
        ("--version >/dev/full", "No space left on device"),
        ("challenge >/dev/full", "No space left on device"),
        ("history --format csv >/dev/full", "No space left on device"),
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
def test_a_warning_that_cannot_be_written_changes_no_result(data, redirect):
    data.mkdir()
    (data / "cut.json").write_text("{")
    ran = in_a_shell(f"history --format csv {redirect}")
    assert (ran.returncode, ran.stdout.count("\n"), ran.stdout[:5]) == (0, 1, "file,")
    ran = in_a_shell(f"spin {redirect}")
    assert (ran.returncode, ran.stdout) == (2, "")


def exit_status_of_main(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", ["slotgame", *arguments])
    for stream in "stdout", "stderr":  # main replaces both
        monkeypatch.setattr(sys, stream, getattr(sys, stream))
    with pytest.raises(SystemExit) as stop:
        cli.main()
    return stop.value.code


def test_a_pipe_that_windows_reports_closed_ends_in_silence(monkeypatch, capsys, tmp_path):
    class ClosedPipe(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    with ClosedPipe((tmp_path / "pipe").open("wb")) as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        assert exit_status_of_main(patch, "history") == 1
    assert capsys.readouterr().err == ""


def test_wildcards_are_expanded_on_windows(slotgame, monkeypatch, capsys):
    handed_in("Ada")
    with monkeypatch.context() as patch:
        patch.setattr(click.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
        assert exit_status_of_main(patch, "compare", "*.json") == 0
    assert "Ada" in capsys.readouterr().out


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


def test_a_csv_file_has_the_mark_that_excel_needs_and_a_pipe_does_not(slotgame):
    handed_in("山田")
    piped = slotgame("compare . --format csv").out
    assert slotgame("compare . --output class.CSV") == (0, "", "")
    assert Path("class.CSV").read_bytes().startswith(codecs.BOM_UTF8 + b"rank,")
    assert Path("class.CSV").read_text("utf-8-sig") == piped
    assert "山田" in piped
    slotgame("compare . --output class.json")
    assert Path("class.json").read_text("utf-8") == slotgame("compare . --format json").out


def test_output_never_replaces_a_game_and_a_failed_command_replaces_nothing(slotgame):
    game = saved(played(made=3))
    before = game.read_bytes()
    assert "it is a saved game" in slotgame("history --output", game).err
    assert game.read_bytes() == before
    Path("old.csv").write_text("kept")
    assert slotgame("compare nothing --output old.csv").status == 2
    assert Path("old.csv").read_text() == "kept"

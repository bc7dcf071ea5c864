"""What real terminals of each kind are sent."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.terminal import SLOTGAME, Terminal
from tests.ui.support import menu_key

GAME = (SLOTGAME, "play", "--means", "1,1,0,1,1", "--seed", "1")
ALL_SENT = 1.0  # seconds of silence


def shown(terminal):
    """Every cell as the eye sees it: a space shows only its background."""
    screen = terminal.screen
    cells = [screen.buffer[y][x] for y in range(screen.lines) for x in range(screen.columns)]
    return [cell.bg if cell.data == " " else cell for cell in cells]


def wait_until(terminal, condition):
    while not condition():
        assert terminal.read(10), f"it never happened:\n{terminal.text}"


def assert_as_if_drawn_whole(terminal):
    """Help covers the page, so that to close it draws the whole canvas."""
    while terminal.read(ALL_SENT):
        pass
    by_changes = shown(terminal)
    terminal.send("?")
    terminal.wait_for("esc back")
    terminal.send("?")
    wait_until(terminal, lambda: shown(terminal) == by_changes)


@pytest.mark.parametrize(
    "environment", [{}, {"COLORTERM": "", "PYTHONIOENCODING": "cp932"}], ids=["full", "plain"]
)
def test_the_changes_add_up_to_the_canvas_through_dialogs_themes_and_sizes(environment):
    with Terminal(*GAME, **environment) as terminal:
        terminal.wait_for("q quit")
        for key in "12t3z4":
            terminal.send(key)
            terminal.settle(0.02)
        terminal.resize(100, 30)
        for keys, title in ("5n", "MENU"), (menu_key("Custom game"), "enter: deal"):
            terminal.send(keys)
            terminal.wait_for(title)
        terminal.send("\x1b")
        wait_until(terminal, lambda: "+- Custom" not in terminal.text.replace("╭─", "+-"))
        terminal.send("\x1b")
        terminal.wait_for("pull 5/100")
        terminal.send("1a3")
        terminal.wait_for("pull 7/100")
        assert_as_if_drawn_whole(terminal)
        assert b"\\u" not in terminal.output
        assert terminal.output.isascii() == bool(environment)


@pytest.mark.parametrize("deal", ["--means 1,1", "--hall jackpot --means 99,99,99,99,99"])
def test_an_animated_win_takes_under_30_kb(deal):
    """Two machines have the largest reels, and a jackpot has the longest celebration."""
    with Terminal(SLOTGAME, "play", *deal.split(), "--seed", "1") as terminal:
        terminal.wait_for("q quit")
        while terminal.read(ALL_SENT):
            pass
        before = len(terminal.output)
        terminal.send("1")
        terminal.wait_for("WIN")
        while terminal.read(ALL_SENT):
            pass
        assert len(terminal.output) - before < 30_000


def test_textual_animations_none_shows_a_pull_in_one_frame():
    with Terminal(*GAME, TEXTUAL_ANIMATIONS="none") as terminal:
        terminal.wait_for("q quit")
        terminal.send("1")
        while "pull 1/100" not in terminal.text:
            assert "· · ·" not in terminal.text  # as the cabinet says while its reels turn
            assert terminal.read(10)


def test_gnu_screen_gets_256_colours_whatever_colorterm_says():
    with Terminal(*GAME, TERM="screen.xterm-256color", STY="1.pts") as terminal:
        terminal.wait_for("q quit")
        terminal.send("1")
        terminal.wait_for("pull 1/100")
        assert set(re.findall(rb"[\[;][34]8;([25]);", terminal.output)) == {b"5"}


def test_ascii_is_remembered_until_no_ascii():
    for options, in_ascii in (["--ascii"], True), (["play"], True), (["--no-ascii"], False):
        with Terminal(SLOTGAME, *options) as terminal:
            terminal.wait_for("q quit")
            assert terminal.output.isascii() == in_ascii


def test_a_command_prints_its_table_and_chart_in_the_terminals_encoding():
    with Terminal(SLOTGAME, "simulate", "--runs", "9", PYTHONIOENCODING="ascii") as terminal:
        assert terminal.wait_for_exit() == 0
        assert terminal.output.isascii()
        assert b"\\u" not in terminal.output
        assert b"+-SE" in terminal.output
        assert re.search(r"\d\+.*[-_./']{5}", terminal.text)  # a tick, and a curve beside it


def test_ascii_before_a_command_that_only_prints_is_refused(slotgame):
    ran = slotgame("--ascii simulate")
    assert (ran.status, ran.out) == (2, "")
    assert "are for full-screen commands" in ran.err


@pytest.fixture(scope="module")
def koi8(tmp_path_factory):
    """The environment of a Russian terminal that knows no UTF-8."""
    folder, name = tmp_path_factory.mktemp("locales"), "ru_RU.KOI8-R"
    command = ["localedef", "-i", "ru_RU", "-f", "KOI8-R", folder / name]
    if not shutil.which("localedef") or subprocess.run(command, capture_output=True).returncode:
        pytest.skip("this system cannot build the locale")
    return {"LOCPATH": str(folder), "LC_ALL": "", "LC_CTYPE": "", "LANG": name}


def test_in_another_locale_the_game_is_ascii_and_reads_that_locales_keys_and_names(koi8, data):
    with Terminal(*GAME, "--no-animation", "--name", "Иван".encode("koi8-r"), **koi8) as terminal:
        terminal.wait_for("P(best)")
        os.write(terminal.master, "ф1".encode("koi8-r"))  # where a US keyboard has its `a`
        terminal.wait_for("pull 1/100")
        assert "P(best)" not in terminal.text
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.output.isascii()
    assert [json.loads(file.read_bytes())["player"] for file in data.glob("*.json")] == ["Иван"]


@pytest.mark.parametrize("command", ["simulate --runs 9", "advise 9/10 0/0 1/3 --left 9"])
def test_in_another_locale_a_commands_table_is_ascii(koi8, command):
    with Terminal(SLOTGAME, *command.split(), **koi8) as terminal:
        assert terminal.wait_for_exit() == 0
        assert terminal.output.isascii()
        assert b"?" not in terminal.output


def test_no_byte_from_the_keyboard_stops_the_game():
    garbage = [bytes([byte]) for byte in range(0x80, 0x100)] + [b"\x1b[:R", b"\x1b[9999999999u"]
    with Terminal(*GAME, "--no-animation") as terminal:
        terminal.wait_for("q quit")
        os.write(terminal.master, b"z".join(garbage) + b"1")
        terminal.wait_for("pull 1/100")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize("part", ["app.driver.UnixDriver.process_message", "ui.page.Page.hint_at"])
def test_a_crash_never_exits_with_0(part):
    module = f"slotgame.{part.rsplit('.', 2)[0]}"
    broken = f"import {module}; slotgame.{part} = None; import slotgame.app.main as c; c.main()"
    with Terminal(sys.executable, "-c", broken) as terminal:
        terminal.wait_for("q quit")
        terminal.send("z")
        assert terminal.wait_for_exit() == 1

"""The installed command, as a real process in a real terminal."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from functools import partial

import pytest

from tests.support import played, pulls_saved, saved
from tests.terminal import SLOTGAME, Terminal, needs_pty

LEAVES_FULL_SCREEN = b"\x1b[?1049l"


def test_a_whole_game_with_100_keys_at_once_and_its_replay():
    with Terminal(SLOTGAME) as terminal:
        terminal.wait_for("Which pays best?")
        terminal.send(" " * 120)
        terminal.wait_for("How much was luck?")
        terminal.send("r")
        terminal.wait_for("REPLAY")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert pulls_saved() == [100]


@pytest.mark.parametrize("how", ["\x03", "q", "SIGTERM", "SIGINT", "SIGHUP"])
def test_quitting_restores_the_terminal_and_loses_no_pull(how):
    with Terminal(SLOTGAME) as terminal:
        terminal.wait_for("pull 0/100")
        terminal.send("123")
        terminal.wait_for("pull 3/100")
        if how.startswith("SIG"):
            terminal.process.send_signal(signal.Signals[how])
        else:
            terminal.send(how)
        terminal.wait_for_exit()
        assert LEAVES_FULL_SCREEN in terminal.output
        assert b"Traceback" not in terminal.output
        assert terminal.echoes()
    assert pulls_saved() == [3]


def test_pulls_typed_just_before_q_are_kept():
    with Terminal(SLOTGAME) as terminal:
        terminal.wait_for("pull 0/100")
        terminal.send("12345q")
        terminal.wait_for_exit()
    assert pulls_saved() == [5]


@pytest.mark.parametrize("shell", ["exec {}", "trap '' HUP; {}; true"])
def test_closing_the_terminal_ends_the_process(shell):
    with Terminal("sh", "-c", shell.format(f"'{SLOTGAME}' play --means 1,1")) as terminal:
        terminal.wait_for("pull 0/100")
        terminal.send("12")
        terminal.wait_for("pull 2/100")
        terminal.close()
        terminal.process.wait(30)
    assert pulls_saved() == [2]


def test_after_kill_9_the_game_resumes_with_every_pull_that_was_shown():
    command = ("play", "--pulls", "9999")
    for round_number in range(4):
        with Terminal(SLOTGAME, *command, "--no-animation") as terminal:
            terminal.wait_for("pulls" if command else "Welcome back")
            for _ in range(20 + round_number):
                terminal.send("12")
                terminal.read(0.004)
            terminal.wait_for("pulls left")
            terminal.send("345" * 30)
            terminal.read(0.003 * round_number)
            terminal.process.kill()
            terminal.wait_for_exit()
            shown = int(terminal.text.split("pull ")[1].split("/")[0])
        (kept,) = pulls_saved()
        assert kept >= shown
        command = ()


def test_two_terminals_that_both_resume_write_different_files():
    with Terminal(SLOTGAME, "--no-animation") as first:
        first.wait_for("pull 0/100")
        first.send("111")
        first.wait_for("pull 3/100")
    with Terminal(SLOTGAME) as one, Terminal(SLOTGAME) as other:
        for terminal in one, other:
            terminal.wait_for("You have")
        for terminal in one, other:
            terminal.send("2q")
            terminal.wait_for_exit()
    assert pulls_saved() == [1, 4]


def test_a_real_resize_to_one_cell_and_back():
    with Terminal(SLOTGAME, "--no-animation") as terminal:
        terminal.wait_for("pull 0/100")
        terminal.resize(1, 1)
        terminal.settle()
        terminal.resize(50, 10)
        terminal.wait_for("needs 60×18")
        terminal.resize(120, 40)
        terminal.wait_for("pull 0/100")
        terminal.send("1")
        terminal.wait_for("pull 1/100")


def test_an_agent_that_asks_for_input_fails_and_takes_no_keys(tmp_path):
    (tmp_path / "my.py").write_text("choose = lambda view: input()")
    with Terminal(SLOTGAME, "play", "--rival", f"{tmp_path / 'my.py'}:choose") as terminal:
        terminal.wait_for("EOFError")
        terminal.send("123q")
        assert terminal.wait_for_exit() == 0
    assert pulls_saved() == [3]


def test_dragging_the_mouse_scrubs_a_replay():
    with Terminal(SLOTGAME, "replay", saved(played())) as terminal:
        terminal.wait_for("q quit")
        row = next(y for y, text in enumerate(terminal.screen.display, 1) if " game " in text)
        terminal.send(f"\x1b[<0;11;{row}M\x1b[<32;45;{row}M")
        terminal.wait_for("pull 50/100")
        terminal.send(f"\x1b[<32;80;{row - 3}M")  # the pointer may stray from the bar
        terminal.wait_for("pull 100/100")


def test_no_color_leaves_only_greys():
    with Terminal(SLOTGAME, NO_COLOR="1") as terminal:
        terminal.wait_for("q quit")
        cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    colours = {colour for cell in cells for colour in (cell.fg, cell.bg)} - {"default"}
    assert all(colour == colour[:2] * 3 for colour in colours)


@pytest.mark.parametrize("theme", ["", "t"])
def test_in_16_colours_nothing_is_drawn_in_the_colour_of_its_background(theme):
    command = (SLOTGAME, "play", "--means", "1,1,1,1,1", "--seed", "1", "--no-animation")
    with Terminal(*command, TERM="xterm", COLORTERM="") as terminal:
        terminal.wait_for("q quit")
        terminal.send(theme)
        for made, key in enumerate("12345" * 4, 1):  # wins, on every symbol and cabinet
            terminal.send(key)
            terminal.wait_for(f"pull {made}/100")
            cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
            assert {cell for cell in cells if cell.fg == cell.bg and cell.data.strip()} == set()


def test_a_long_simulation_shows_progress_and_ctrl_c_stops_it():
    with Terminal(SLOTGAME, "simulate", "--pulls", "1e6", "--runs", "1e4") as terminal:
        terminal.wait_for("Simulating")
        terminal.send("\x03")
        assert terminal.wait_for_exit(10) == 130
        assert b"Traceback" not in terminal.output


@needs_pty
def test_ctrl_c_leaves_no_worker_behind(tmp_path):
    agent = tmp_path / "my.py"
    agent.write_text("print(end='loaded\\n')\nchoose = lambda view: view.mean")
    command = [SLOTGAME, "simulate", "--agent", f"{agent}:choose", "--runs", "1e6", "--cores", "2"]
    hear_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # even in a background job
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, start_new_session=True, preexec_fn=hear_ctrl_c
    ) as process:
        assert [process.stderr.readline() for _ in range(2)] == [b"loaded\n"] * 2
        os.killpg(process.pid, signal.SIGINT)
        assert (
            process.communicate(timeout=20)[1].strip() == b""
        )  # a worker would hold the pipe open


def test_a_closed_pipe_or_an_ascii_locale_gives_no_traceback():
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": ascii_only}
    for command in ("advise" + " 1/2" * 1_000, "simulate --runs 9", "--help"):
        arguments = [sys.executable, "-m", "slotgame", *command.split()]
        for bytes_read in 0, 1:
            with subprocess.Popen(arguments, bufsize=0, **pipes) as process:
                process.stdout.read(bytes_read)
                process.stdout.close()
                assert process.stderr.read() == b""
        ran = subprocess.run(arguments, **pipes)
        assert (ran.returncode, ran.stderr) == (0, b"")


def test_a_game_that_cannot_be_saved_at_exit_says_so(data):
    data.write_text("a file, where the folder should be")
    with Terminal(SLOTGAME, "--no-animation") as terminal:
        terminal.wait_for("pull 0/100")
        terminal.send("12q")
        assert terminal.wait_for_exit() == 2
        assert b"at pull 2, could not be saved" in terminal.output.split(LEAVES_FULL_SCREEN)[-1]


@contextmanager
def job_in_a_shell():
    """A game at its third pull, under a shell with job control."""
    if not shutil.which("bash"):
        pytest.skip("there is no bash")
    with Terminal("bash", "--norc", "-i", PS1="ready$ ", HISTFILE="") as terminal:
        terminal.wait_for("ready$")
        terminal.send(f"stty -g; '{SLOTGAME}' --no-animation\n")
        terminal.wait_for("pull 0/100")
        terminal.send("123")
        terminal.wait_for("pull 3/100")
        job = os.tcgetpgrp(terminal.master)
        try:
            yield terminal, job
        finally:
            with suppress(ProcessLookupError):
                os.kill(job, signal.SIGKILL)


def answer_to(terminal, keys, text):
    since = len(terminal.output)
    terminal.send(keys)
    terminal.arrival(text, since, patience=20)
    return terminal.output[since:]


@pytest.mark.parametrize("how", ["ctrl+z", "ctrl+z and bg", "SIGSTOP"])
def test_a_stopped_game_comes_back_with_fg_and_still_restores_the_terminal(how):
    with job_in_a_shell() as (terminal, job):
        if how == "SIGSTOP":
            os.kill(job, signal.SIGSTOP)
            answer_to(terminal, "", "Stopped")
        else:
            assert LEAVES_FULL_SCREEN in answer_to(terminal, "\x1a", "Stopped")
        if how.endswith("bg"):
            answer_to(terminal, "bg; wait; echo $((40 + 2))x\n", "42x")
        answer_to(terminal, "fg\n", "quit")
        terminal.send("1")
        terminal.wait_for("pull 4/100")
        answer_to(terminal, "q", "ready$")
        answer_to(terminal, "stty -g; echo status $?.\n", "status 0.")
        before, after = re.findall(rb"(?:[0-9a-f]+:){20,}", terminal.output)
        assert before == after
    assert pulls_saved() == [4]


def test_a_suspended_game_can_be_killed():
    with job_in_a_shell() as (terminal, _):
        answer_to(terminal, "\x1a", "Stopped")
        answer_to(terminal, "kill %1; sleep 0.5; jobs\n", "Terminated")
    assert pulls_saved() == [3]


def test_with_no_shell_to_restore_it_the_terminal_is_as_it_was_after_a_stop():
    with Terminal(SLOTGAME, "--no-animation") as terminal:
        terminal.wait_for("pull 0/100")
        answer_to(terminal, "\x1a", "quit")  # nobody could type fg, so the game goes on
        terminal.process.send_signal(signal.SIGSTOP)
        os.waitpid(terminal.process.pid, os.WUNTRACED)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.echoes()

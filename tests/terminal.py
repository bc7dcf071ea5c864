"""A program in a real pseudo-terminal, for the tests, the benchmarks and the pictures."""

import os
import select
import signal
import struct
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path

import pyte
import pytest

HAS_PTY = sys.platform != "win32"
if HAS_PTY:
    import fcntl
    import pty
    import termios

needs_pty = pytest.mark.skipif(not HAS_PTY, reason="Windows has no pty")
SLOTGAME = str(Path(sysconfig.get_path("scripts"), "slotgame"))
UNUSUAL = ("COLUMNS", "LINES", "TMUX", "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")


def _take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # tests run in the background would ignore it


class Terminal:
    def __init__(self, *command, size=(80, 24), **environment):
        if not HAS_PTY:
            pytest.skip("Windows has no pty")
        self.master, self.slave = pty.openpty()
        self.output = bytearray()
        self._screen = pyte.Screen(*size)
        self._stream, self._fed = pyte.ByteStream(self._screen), 0
        self.resize(*size)
        inherited = {name: value for name, value in os.environ.items() if name not in UNUSUAL}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
            start_new_session=True,
            preexec_fn=_take_the_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        self.close()

    def close(self):
        """As when the window is closed."""
        for end in self.master, self.slave:
            with suppress(OSError):
                os.close(end)
        self.master = self.slave = -1

    def echoes(self):
        return bool(termios.tcgetattr(self.slave)[3] & termios.ECHO)

    def resize(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self._screen.resize(rows, columns)

    def send(self, keys):
        os.write(self.master, keys.encode())
        return time.perf_counter()

    def read(self, seconds):
        """Whether anything came within the time."""
        ready = select.select([self.master], [], [], max(seconds, 0))[0]
        if ready:
            self.output += os.read(self.master, 1 << 16)
        return bool(ready)

    def settle(self, quiet=0.1, patience=10):
        """Wait for output, and then for a silence. Returns when the last byte came."""
        assert self.read(patience), "nothing was drawn"
        last = time.perf_counter()
        while self.read(quiet):
            last = time.perf_counter()
        return last

    def arrival(self, text, since=0, patience=60):
        """When `text` was sent, after byte `since`. Too quick to disturb a timing."""
        while self.output.find(text.encode(), since) < 0:
            assert self.read(patience), f"never sent {text!r}"
        return time.perf_counter()

    @property
    def screen(self):
        self._stream.feed(bytes(self.output[self._fed :]))
        self._fed = len(self.output)
        return self._screen

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def wait_for(self, text, patience=30):
        deadline = time.monotonic() + patience
        while text not in self.text:
            assert time.monotonic() < deadline, f"never showed {text!r}:\n{self.text}"
            self.read(0.1)

    def wait_for_exit(self, patience=30):
        deadline = time.monotonic() + patience
        while self.read(0.02) or self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        return self.process.returncode

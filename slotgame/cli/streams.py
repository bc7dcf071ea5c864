"""Standard output and standard error, guarded against a full disk and a closed pipe."""

import errno
import io
import os
import sys
from typing import Any, TextIO

from slotgame.ui import terminal

_READER_HAS_GONE = (errno.EPIPE, errno.EINVAL)  # Windows reports a closed pipe as EINVAL


class OutputError(Exception):
    """Standard output cannot be written. The message is the cause."""


class ReaderGoneError(OutputError):
    """The program that read the output, such as `head`, wants no more of it."""


class _Guarded:
    """This stream drops whatever it is given from its first failure on."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        if text == "":  # Click probes a stream with this, and would swallow the error
            return 0
        try:
            return self._stream.write(text)
        except OSError as error:
            self._fail(error)
            return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        # Python flushes once more as it exits, and would print the same error then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class _GuardedOutput(_Guarded):
    """This stream also stops the command, since its results are lost."""

    def _fail(self, error: OSError) -> None:
        super()._fail(error)
        kind = ReaderGoneError if error.errno in _READER_HAS_GONE else OutputError
        raise kind(error.strerror) from None


def guard_streams() -> None:
    """Make a failure of standard output raise OutputError. A lost warning stops nothing."""
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w", errors="replace")  # noqa: PTH123, SIM115
        os.set_inheritable(sys.stderr.fileno(), True)  # worker processes need one too
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            terminal.suit_encoding(stream)
    sys.stderr = _Guarded(sys.stderr)
    if sys.stdout is None:
        raise OutputError("it is closed")
    sys.stdout = _GuardedOutput(sys.stdout)

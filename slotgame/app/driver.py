"""A Unix terminal: reading whatever it sends, suspending, and quitting when it goes."""

import asyncio
import codecs
import contextlib
import os
import select
import signal
import termios
import time
from collections.abc import Callable
from threading import Thread
from typing import Any

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from slotgame.ui import terminal

_TICK = 0.1  # seconds
_MOUSE_IN_CELLS = "\x1b[?1016l"  # Textual may ask for pixels, and does not undo that


class UnixDriver(LinuxDriver):
    _raw_mode: list[Any] | None = None  # the terminal's settings, while the app has it

    def start_application_mode(self) -> None:
        """Textual's own handlers start twice over after a SIGSTOP, and then never let go."""
        loop = asyncio.get_running_loop()
        loop.add_signal_handler(signal.SIGTSTP, self._suspend)
        loop.add_signal_handler(signal.SIGCONT, self._take_back)
        self._wait_for_foreground()
        super().start_application_mode()  # type: ignore[no-untyped-call]
        with contextlib.suppress(termios.error):  # the terminal has gone
            self._raw_mode = termios.tcgetattr(self.fileno)

    def stop_application_mode(self) -> None:
        self._raw_mode = None
        self.write(_MOUSE_IN_CELLS)
        super().stop_application_mode()

    def _wait_for_foreground(self, stop_first: bool = False) -> None:
        """Meanwhile, signals do what they do to any program, so that `kill %1` works."""
        numbers = (signal.SIGTSTP, signal.SIGCONT, signal.SIGTERM, signal.SIGHUP)
        handlers = {number: signal.signal(number, signal.SIG_DFL) for number in numbers}
        if stop_first:
            signal.raise_signal(signal.SIGTSTP)
        with contextlib.suppress(termios.error):
            termios.tcdrain(self.fileno)  # which stops a job that is in the background
        for number, handler in handlers.items():
            signal.signal(number, handler)

    def _suspend(self) -> None:
        if self._raw_mode:
            self.suspend_application_mode()
            self._wait_for_foreground(stop_first=True)
            self.resume_application_mode()
            self.send_message(self.SignalResume())

    def _take_back(self) -> None:
        """After a SIGSTOP, the shell has changed the terminal's settings and written on it."""
        if self._raw_mode:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(self.fileno, termios.TCSANOW, self._raw_mode)
            self.send_message(self.SignalResume())

    def run_input_thread(self) -> None:
        """Textual's own takes every byte for UTF-8, and every escape code for a sound one."""
        encoding = "utf-8" if terminal.encoding() == "ascii" else terminal.encoding()
        decoder, parser = codecs.getincrementaldecoder(encoding)("replace"), XTermParser()
        while not self.exit_event.is_set():
            is_ready = select.select([self.fileno], [], [], _TICK)[0]
            events: list[Message] = []  # all are made first, so that their times precede any action
            for character in decoder.decode(os.read(self.fileno, 4096) if is_ready else b""):
                try:
                    events += parser.feed(character)
                except ValueError, OverflowError:
                    parser = XTermParser()
            events += parser.tick()  # a lone Esc is known only by the wait that follows it
            for event in events:
                self.process_message(event)


_GRACE = 2.0  # seconds to save and quit in, once the terminal is gone


def quit_when_told(quit_app: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT:
        loop.add_signal_handler(number, quit_app)

    def watch_terminal() -> None:
        """A shell that ignores SIGHUP does not pass it on, and Textual would then spin."""
        terminal = select.poll()
        terminal.register(0, select.POLLHUP)
        if terminal.poll()[0][1] & select.POLLHUP:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # where Textual draws
            loop.call_soon_threadsafe(quit_app)
            time.sleep(_GRACE)
            os._exit(1)  # Textual waits for ever once a write to the terminal has failed

    Thread(target=watch_terminal, daemon=True).start()

"""A Unix terminal: reading its keyboard, whatever it sends, and quitting when it goes."""

import asyncio
import codecs
import os
import select
import signal
import sys
import time
from collections.abc import Callable
from threading import Thread

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

from slotgame.ui import terminal

_TICK = 0.1  # seconds


class UnixDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        """Textual's own takes every byte for UTF-8, and every escape code for a sound one."""
        encoding = "utf-8" if terminal.encoding() == "ascii" else terminal.encoding()
        decoder, parser = codecs.getincrementaldecoder(encoding)("replace"), XTermParser()
        while not self.exit_event.is_set():
            is_ready = select.select([self.fileno], [], [], _TICK)[0]
            for character in decoder.decode(os.read(self.fileno, 4096) if is_ready else b""):
                try:
                    events = [*parser.feed(character)]
                except ValueError, OverflowError:
                    events, parser = [], XTermParser()
                for event in events:
                    self.process_message(event)
            for event in parser.tick():  # a lone Esc is known only by the wait that follows it
                self.process_message(event)


_GRACE = 2.0  # seconds to save and quit in, once the terminal is gone


def quit_when_told(quit_app: Callable[[], None]) -> None:
    if sys.platform == "win32":  # which ends the process when its console closes
        return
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

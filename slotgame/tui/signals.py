"""Ends the app in good order when the system asks it to, or when its terminal is gone."""

import asyncio
import os
import select
import signal
import sys
import time
from collections.abc import Callable
from threading import Thread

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

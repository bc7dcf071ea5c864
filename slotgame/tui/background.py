"""Work that must not hold up the screen."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

SLICE = 0.03  # seconds, after which work looks up to see whether it is still wanted

T = TypeVar("T")


async def _let_the_screen_finish() -> None:
    """A thread that runs NumPy can keep the interpreter from the screen for a whole slice."""
    for _ in range(8):
        before = time.monotonic()
        await asyncio.sleep(0.001)
        if time.monotonic() - before < 0.002:  # so nothing else was waiting to run
            return


async def off_thread(work: Callable[[], T]) -> T:
    """Unlike a pool's thread, this one lets the app quit while a user's agent hangs."""
    await _let_the_screen_finish()
    result: Future[T] = Future()
    result.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)

"""The one way to work in the background, and the one way to do a thing at intervals."""

import time
from collections.abc import Callable, Iterable, Iterator
from threading import Event, Thread
from typing import Any

from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer

# Seconds of work, after which a job waits for the screen. A thread that runs NumPy can keep the
# interpreter from the screen for all of that time.
SLICE = 0.01
FRAME = 1 / 30  # seconds


class Job:
    """Runs a generator on a thread of its own, which cannot stop the app from quitting."""

    class Paused(Message, bubble=False):
        """The job has worked for a slice, or has a result, and waits for its next turn."""

        def __init__(self, job: Job, result: object) -> None:
            super().__init__()
            self.job, self.result = job, result

    class Ended(Message, bubble=False):
        def __init__(self, job: Job, error: Exception | None) -> None:
            super().__init__()
            self.job, self.error = job, error

    def __init__(
        self, steps: Iterable[Any], receive: Callable[[Any], None], post: Callable[[Message], bool]
    ) -> None:
        self.receive, self.cancelled = receive, False
        self._steps, self._post, self._turn = steps, post, Event()
        Thread(target=self._run, daemon=True).start()

    def give_turn(self) -> None:
        self._turn.set()

    def cancel(self) -> None:
        """Stop the job at its next yield. No more of its results are received."""
        self.cancelled = True
        self.give_turn()

    def _wait_for_turn(self) -> float:
        """Return the time at which the turn is up."""
        self._turn.wait()
        self._turn.clear()
        return time.perf_counter() + SLICE

    def _run(self) -> None:
        try:
            self._take_turns()
        except Exception as error:
            self._send(self.Ended(self, error))
        else:
            self._send(self.Ended(self, None))

    def _take_turns(self) -> None:
        deadline, steps = self._wait_for_turn(), iter(self._steps)
        while not self.cancelled:
            try:
                result = next(steps)
            except StopIteration:
                return
            if result is not None or time.perf_counter() > deadline:
                self._send(self.Paused(self, result))
                deadline = self._wait_for_turn()

    def _send(self, message: Message) -> None:
        if not self.cancelled:
            self._post(message)


def once[T](work: Callable[[], T]) -> Iterator[T]:
    """The steps of a job that is a single call."""
    yield work()


class JobScreen(Screen[None], inherit_bindings=False):
    """A screen with jobs. They wait while it is hidden, and are cancelled when it closes."""

    def __init__(self) -> None:
        super().__init__()
        self._jobs: list[Job] = []

    def start_job[T](
        self, steps: Iterable[T | None], receive: Callable[[T], None] = lambda result: None
    ) -> Job:
        """Run `steps` in the background, and pass all that it yields but None to `receive`.

        `steps` must change nothing that the screen reads. `receive` runs on the screen's thread.
        """
        job = Job(steps, receive, self.post_message)
        self._jobs = [each for each in self._jobs if not each.cancelled] + [job]
        self._give_turn(job)
        return job

    def _give_turn(self, job: Job) -> None:
        pages = [screen for screen in self.app.screen_stack if isinstance(screen, JobScreen)]
        if pages and pages[-1] is self:  # a dialog over it does not hide it
            self.call_after_refresh(job.give_turn)

    def on_job_paused(self, message: Job.Paused) -> None:
        job = message.job
        if message.result is not None and not job.cancelled:
            job.receive(message.result)
        self._give_turn(job)

    def on_job_ended(self, message: Job.Ended) -> None:
        if message.error and not message.job.cancelled:
            raise message.error
        message.job.cancel()

    def on_screen_resume(self) -> None:
        for job in self._jobs:
            self._give_turn(job)

    def on_unmount(self) -> None:
        for job in self._jobs:
            job.cancel()


class Ticker[P: Screen[None]]:
    """Calls `tick` at intervals, from `start` until `stop`. At rest, no timer runs."""

    def __init__(self, page: P, tick: Callable[[], None]) -> None:
        self._page, self._tick = page, tick
        self._timer: Timer | None = None

    @property
    def running(self) -> bool:
        return self._timer is not None

    def start(self, seconds: float = FRAME) -> None:
        self._timer = self._timer or self._page.set_interval(seconds, self._tick_if_running)

    def stop(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def _tick_if_running(self) -> None:
        if self.running:  # a tick may have been on its way when it was stopped
            self._tick()

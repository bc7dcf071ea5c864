"""Runs jobs here at first, and on the other cores too once that would repay starting them."""

import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass

lazy from loky import cpu_count

from slotgame.errors import InputError
from slotgame.lab.process import Work, Worker, WorkerGoneError

REPORT_SECONDS = 0.1  # a job should report its progress about this often
_WORTH_SHARING = 2.0  # seconds of work left that repay starting other processes


@dataclass(frozen=True)
class Plan[T]:
    job: Callable[[int], Work[T]]  # makes the job of a given number, from 0
    jobs: int
    units: int  # of work, which the jobs' reports will add up to


def usable_cores() -> int:
    """Count the cores, allowing for a container's limits."""
    return int(cpu_count())


class _Crew[T]:
    """This process and its workers each take the next job whenever they are free."""

    def __init__(self, plan: Plan[T], cores: int | None, progress: Callable[[float], None]) -> None:
        self._plan, self._cores, self._progress = plan, cores, progress
        self._unstarted = iter(range(plan.jobs))
        self._handed_back: deque[int] = deque()
        self._outcomes: dict[int, T | InputError] = {}
        self._worked_here = 0
        self._worked_by: dict[Worker, int] = {}
        self._feeders: list[threading.Thread] = []
        self._news = threading.Event()
        self._started = time.perf_counter()

    def result(self, wanted: int) -> T:
        """Work, or wait, until that job is done."""
        while wanted not in self._outcomes:
            number = self._handed_back.popleft() if self._handed_back else self._next_job()
            if number is None:
                self._news.wait(REPORT_SECONDS)
                self._news.clear()
                self._report(0)
                continue
            try:
                self._outcomes[number] = self._plan.job(number)(self._report)
            except InputError as error:
                self._outcomes[number] = error
        outcome = self._outcomes.pop(wanted)
        if isinstance(outcome, InputError):
            raise outcome
        return outcome

    def close(self) -> None:
        for worker in self._worked_by:
            worker.kill()
        for feeder in self._feeders:
            feeder.join()
        for worker in self._worked_by:
            worker.close()

    def _next_job(self) -> int | None:
        return next(self._unstarted, None)

    def _report(self, units: int) -> None:
        self._worked_here += units
        done = self._worked_here + sum(self._worked_by.values())
        self._progress(min(done / self._plan.units, 1))  # a job may have had to start again
        elapsed = time.perf_counter() - self._started
        long_way_to_go = elapsed * (self._plan.units - done) > _WORTH_SHARING * done
        if self._cores != 1 and not self._feeders and elapsed > REPORT_SECONDS and long_way_to_go:
            self._cores = min(self._cores or usable_cores(), self._plan.jobs)
            for _ in range(self._cores - 1):
                self._start_worker()

    def _start_worker(self) -> None:
        worker = Worker()
        self._worked_by[worker] = 0
        feeder = threading.Thread(target=self._feed, args=(worker,), daemon=True)
        feeder.start()
        self._feeders.append(feeder)

    def _feed(self, worker: Worker) -> None:
        def report(units: int) -> None:
            self._worked_by[worker] += units

        while (number := self._next_job()) is not None:
            before = self._worked_by[worker]
            try:
                self._outcomes[number] = worker.run(self._plan.job(number), report)
            except InputError, WorkerGoneError:
                # A user's agent may fail only for being elsewhere, so it gets a try here.
                self._worked_by[worker] = before
                self._handed_back.append(number)
                return
            finally:
                self._news.set()


def finish_in_order[T](
    plan: Plan[T], cores: int | None, progress: Callable[[float], None]
) -> Generator[T]:
    """Yield each job's result, and tell `progress` the share done. Close this to end the workers.

    The order is kept, so that sums round alike and the same error is met on any number of cores.
    """
    crew = _Crew(plan, cores, progress)
    try:
        for number in range(plan.jobs):
            result = crew.result(number)
            if number == plan.jobs - 1:
                progress(1.0)
            yield result
    finally:
        crew.close()

"""Runs jobs that work in slices: here at first, and on every core once that is worth the start-up."""

from __future__ import annotations

import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import chain, islice
from typing import Protocol, Self, TypeVar

_SLICE = 0.1  # seconds between reports of progress
_WORTH_SHARING = 2.0  # seconds of work left that repay starting other processes


class Job(Protocol):
    finished: bool
    worked: int  # units of work done in the last slice

    def work(self, seconds: float) -> Self: ...


J = TypeVar("J", bound=Job)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl+C
    sys.stdout = sys.stderr  # an agent's prints must not land in the results


def _on_all_cores(jobs: Iterator[J], cores: int, report: Callable[[int], None]) -> Iterator[J]:
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(cores, initializer=_start_worker, env={"OPENBLAS_NUM_THREADS": "1"})
    window: deque[list[Future[J]]] = deque()  # each job's latest slice, in the order of the jobs
    running: dict[Future[J], list[Future[J]]] = {}

    def submit(job: J, place: list[Future[J]]) -> None:
        place[:] = [pool.submit(job.work, 3 * _SLICE)]
        running[place[0]] = place

    try:
        while True:
            for job in islice(jobs, 3 * cores - len(window)):
                window.append([])
                submit(job, window[-1])
            if not window:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                job, place = future.result(), running.pop(future)
                report(job.worked)
                if not job.finished:
                    submit(job, place)
            while window and window[0][0] not in running:
                yield window.popleft()[0].result()
    finally:
        pool.shutdown(kill_workers=True)


def finish_in_order(
    jobs: Iterator[J], count: int, total: int, cores: int | None, progress: Callable[[float], None]
) -> Iterator[J]:
    """Yield each of `count` jobs once it is finished. `progress` hears the share of `total` done.

    The order is kept so that sums round alike on any number of cores.
    """
    done, started = 0, time.perf_counter()

    def report(worked: int) -> None:
        nonlocal done
        done += worked
        progress(done / total)

    for number, job in enumerate(jobs):
        while not job.finished:
            elapsed = time.perf_counter() - started
            long_way_to_go = elapsed > _SLICE and elapsed * (total - done) > _WORTH_SHARING * done
            if cores != 1 and count - number > 1 and long_way_to_go:
                from loky import cpu_count

                cores = min(cores or cpu_count(), count - number)
                if cores > 1:
                    yield from _on_all_cores(chain([job], jobs), cores, report)
                    return
            report(job.work(_SLICE).worked)
        yield job

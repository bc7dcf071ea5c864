"""Runs jobs that work in slices: here at first, then on every core if that repays the start-up."""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from itertools import chain, islice
from pickle import PicklingError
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


def _on_all_cores(
    jobs: Iterator[J], cores: int, report: Callable[[int], None]
) -> Generator[J, None, list[J]]:
    """If a job cannot go to another process, stop, and return the jobs that were under way."""
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(cores, initializer=_start_worker, env={"OPENBLAS_NUM_THREADS": "1"})
    window: dict[int, J] = {}  # each job as its latest slice left it, in the order of the jobs
    running: dict[Future[J], int] = {}
    numbered = enumerate(jobs)

    def carry_on(number: int, job: J) -> None:
        window[number] = job
        if not job.finished:
            running[pool.submit(job.work, 3 * _SLICE)] = number

    try:
        while True:
            for number, job in islice(numbered, 3 * cores - len(window)):
                carry_on(number, job)
            if not window:
                return []
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                job = future.result()
                report(job.worked)
                carry_on(running.pop(future), job)
            while window and window[min(window)].finished:
                yield window.pop(min(window))
    except (PicklingError, BrokenExecutor):  # a user's agent may hold an open file, say
        return list(window.values())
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
                    unsent = yield from _on_all_cores(chain([job], jobs), cores, report)
                    for rest in chain(unsent, jobs):
                        while not rest.finished:
                            report(rest.work(_SLICE).worked)
                        yield rest
                    return
            report(job.work(_SLICE).worked)
        yield job

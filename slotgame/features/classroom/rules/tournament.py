"""Plays a folder of agents on the same tapes, each in a process of its own under a time limit."""

import os
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from slotgame.bandit.agents import AGENTS, Agent
from slotgame.bandit.deal import Deal
from slotgame.errors import AgentError, InputError
from slotgame.features.classroom.rules.submissions import Failure, Submission
from slotgame.lab.agent_file import agent_from_file
from slotgame.lab.process import Report, Worker, WorkerGoneError
from slotgame.lab.results import Difference, Result, Simulation
from slotgame.lab.simulator import default_runs, simulate
from slotgame.lab.workers import REPORT_SECONDS, usable_cores

_DEFAULT_PULLS = 100_000  # in all of an agent's games: about a second for a short function
_CLOCK_FACTOR = 10  # an agent that sleeps or waits gets this many time limits by the clock
_STARTED, _OUT_OF_TIME = 0, 1  # what a worker reports

type Played = tuple[Result, bool]  # and whether it would repeat


@dataclass(frozen=True)
class Tournament:
    simulation: Simulation  # of the students' agents and the yardsticks, the least regret first
    against: Result
    marked: dict[str, Submission]  # by the student's name
    failures: list[Failure]
    will_not_repeat: set[str]


def verdict(difference: Difference) -> str:
    """Judge a difference in regret by its 95% interval. One run has none."""
    if difference.high < 0:
        return "better"
    return "worse" if difference.low > 0 else "too close to call"


def usual_runs(deal: Deal) -> int:
    return max(min(_DEFAULT_PULLS // deal.pulls, default_runs(deal)), 1)


def _report_when_used(seconds: float, report: Report) -> None:
    end = time.process_time() + seconds
    while time.process_time() < end:
        time.sleep(REPORT_SECONDS)
    report(_OUT_OF_TIME)


def _play(deal: Deal, runs: int, seconds: float, work: Submission, report: Report) -> Played:
    """This runs in the worker. Its time is counted from here, so Python's start-up is free."""
    report(_STARTED)
    threading.Thread(target=_report_when_used, args=(seconds, report), daemon=True).start()
    os.chdir(work.file.parent)  # where its author ran it, and keeps any files that it opens
    agent = agent_from_file(work.student.name, work.file, work.agent, "it")
    unrepeatable: list[str] = []
    simulation = simulate(deal, [agent], runs, cores=1, will_not_repeat=unrepeatable.append)
    return simulation.best, not unrepeatable


@contextmanager
def _as_handed_in(work: Submission) -> Iterator[Submission]:
    """Put files that a download has renamed back together, so that they can import each other."""
    if not work.student.is_renamed:
        yield work._replace(file=work.file.absolute())
        return
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for file, name in work.student.files.items():
            try:
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, Path(folder, name))
            except OSError as error:
                raise InputError(f"cannot read {name}: {error.strerror}") from None
        yield work._replace(file=Path(folder, work.student.files[work.file]))


class _Referee:
    """It plays each submission in a worker, from any thread, and can end them all at once."""

    def __init__(self, deal: Deal, runs: int, seconds: float, at_once: int) -> None:
        self._job = partial(_play, deal, runs, seconds)
        self._seconds = seconds
        self._patience = seconds * _CLOCK_FACTOR * max(at_once / usable_cores(), 1)
        self._workers: set[Worker] = set()
        self._lock, self._stopped = threading.Lock(), False

    def play(self, work: Submission) -> Played | Failure:
        failure = partial(Failure, work.student.name, work.file, submission=work)
        try:
            with _as_handed_in(work) as runnable:
                return self._in_worker(runnable)
        except AgentError as error:
            reason = f"at pull {error.pull} of seed {error.seed}, {error.cause}"
            return failure(reason, seed=error.seed)
        except InputError as error:
            return failure(str(error))

    def _in_worker(self, work: Submission) -> Played:
        with self._lock:
            if self._stopped:
                raise InputError("the tournament was stopped")
            worker = Worker(silent=True)
            self._workers.add(worker)
        causes: list[str] = []

        def call_time(cause: str) -> None:
            causes.append(cause)
            worker.kill()

        def hear(news: int) -> None:
            if news == _STARTED:
                clock.start()
            else:
                call_time(f"it used up the time limit of {self._seconds:g} s of CPU time")

        waited = f"it was still running or waiting after {self._patience:g} s by the clock"
        clock = threading.Timer(self._patience, call_time, [waited])
        try:
            return worker.run(partial(self._job, work), hear)
        except WorkerGoneError:
            if causes:
                raise InputError(causes[0]) from None
            status = worker.close(patience=1)
            raise InputError(f"it exited or crashed, with status {status}") from None
        finally:
            clock.cancel()
            with self._lock:
                self._workers.remove(worker)
            worker.close()

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for worker in self._workers:
                worker.kill()


def hold_tournament(
    found: list[Submission | Failure],
    against: Agent,
    deal: Deal,
    runs: int,
    seconds: float,
    cores: int | None,
    progress: Callable[[float], None],
) -> Tournament:
    """Play each submission, for at most `seconds` of CPU time, and the yardsticks too."""
    submissions = [each for each in found if isinstance(each, Submission)]
    failures = [each for each in found if isinstance(each, Failure)]
    entrants = len(submissions) + 1  # the yardsticks count as one
    yardsticks = simulate(
        deal, [against, *AGENTS.values()], runs, cores, lambda share: progress(share / entrants)
    )
    at_once = min(cores or usable_cores(), entrants)
    referee = _Referee(deal, runs, seconds, at_once)
    with ThreadPoolExecutor(at_once) as threads:
        try:
            plays = [threads.submit(referee.play, submission) for submission in submissions]
            waiting = set(plays)
            while waiting:  # in short waits, since on Windows a long one is deaf to Ctrl+C
                waiting = wait(waiting, REPORT_SECONDS).not_done
                progress(1 - len(waiting) / entrants)
        finally:
            referee.stop()
    results, marked, will_not_repeat = list(yardsticks.results), {}, set()
    for submission, play in zip(submissions, plays, strict=True):
        outcome = play.result()
        if isinstance(outcome, Failure):
            failures.append(outcome)
            continue
        result, repeats = outcome
        results.append(result)
        marked[result.agent] = submission
        if not repeats:
            will_not_repeat.add(result.agent)
    results.sort(key=lambda result: result.regret)
    failures.sort(key=lambda failure: failure.name)
    simulation = replace(yardsticks, results=tuple(results))
    return Tournament(simulation, yardsticks.results[0], marked, failures, will_not_repeat)

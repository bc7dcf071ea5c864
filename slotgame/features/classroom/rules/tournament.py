"""Plays a folder of agents on the same tapes, each in a process of its own under a time limit."""

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.deal import Deal
from slotgame.errors import AgentError, InputError
from slotgame.features.classroom.rules.submissions import (
    AGENT_NAMES,
    Failure,
    Submission,
    find_submissions,
)
from slotgame.lab.agent_file import agent_from_file
from slotgame.lab.process import Report, Worker, WorkerGoneError
from slotgame.lab.results import Result, Simulation
from slotgame.lab.simulator import default_runs, simulate
from slotgame.lab.workers import REPORT_SECONDS, usable_cores

_DEFAULT_PULLS = 100_000  # in all of an agent's games: about a second for a short function


@dataclass(frozen=True)
class Tournament:
    simulation: Simulation  # of the folder's agents and the built-in ones, the least regret first
    files: dict[str, Path]  # by name, for the folder's agents
    failures: list[Failure]


def default_tournament_runs(deal: Deal) -> int:
    return max(min(_DEFAULT_PULLS // deal.pulls, default_runs(deal)), 1)


def _play(deal: Deal, runs: int, name: str, file: Path, report: Report) -> Result:
    """This runs in the worker. Its report starts the clock, so Python's start-up is not charged."""
    report(0)
    os.chdir(file.parent)  # where its author ran it, and keeps any files that it opens
    agent = agent_from_file(name, file, AGENT_NAMES, "it")
    return simulate(deal, [agent], runs, cores=1).best


class _Referee:
    """It plays each submission in a worker, from any thread, and can end them all at once."""

    def __init__(self, deal: Deal, runs: int, seconds: float) -> None:
        self._deal, self._runs, self._seconds = deal, runs, seconds
        self._workers: set[Worker] = set()
        self._lock, self._stopped = threading.Lock(), False

    def play(self, submission: Submission) -> Result | Failure:
        name, file = submission
        with self._lock:
            if self._stopped:
                return Failure(file, "the tournament was stopped")
            worker = Worker(silent=True)
            self._workers.add(worker)
        out_of_time = threading.Event()

        def call_time() -> None:
            out_of_time.set()
            worker.kill()

        clock = threading.Timer(self._seconds, call_time)
        job = partial(_play, self._deal, self._runs, name, file.absolute())
        try:
            return worker.run(job, lambda _: clock.start())
        except AgentError as error:
            return Failure(file, f"at pull {error.pull} of seed {error.seed}, {error.cause}")
        except InputError as error:
            return Failure(file, str(error))
        except WorkerGoneError:
            if out_of_time.is_set():
                return Failure(
                    file, f"it was still running at the time limit of {self._seconds:g} s"
                )
            return Failure(file, f"it exited or crashed, with status {worker.close(patience=1)}")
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
    folder: Path,
    deal: Deal,
    runs: int,
    seconds: float,
    cores: int | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> Tournament:
    """Play every agent under `folder`, each for at most `seconds`, and the built-in agents too."""
    submissions, failures = find_submissions(folder, taken=AGENTS)
    entrants = len(submissions) + 1  # the built-in agents count as one
    yardsticks = simulate(
        deal, [*AGENTS.values()], runs, cores, lambda share: progress(share / entrants)
    )
    results, referee = list(yardsticks.results), _Referee(deal, runs, seconds)
    with ThreadPoolExecutor(cores or usable_cores()) as threads:
        try:
            plays = [threads.submit(referee.play, submission) for submission in submissions]
            waiting = set(plays)
            while waiting:  # in short waits, since on Windows a long one is deaf to Ctrl+C
                waiting = wait(waiting, REPORT_SECONDS).not_done
                progress(1 - len(waiting) / entrants)
        finally:
            referee.stop()
    for outcome in (play.result() for play in plays):
        if isinstance(outcome, Failure):
            failures.append(outcome)
        else:
            results.append(outcome)
    results.sort(key=lambda result: result.regret)
    return Tournament(
        replace(yardsticks, results=tuple(results)), dict(submissions), sorted(failures)
    )

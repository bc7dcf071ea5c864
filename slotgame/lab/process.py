"""A worker: another Python process, which runs jobs for this one and cannot outlive it.

Jobs go down its standard input and reports come back up its standard output, both pickled. The
system closes that input when this process dies, however it dies, and the worker then exits.
"""

import copyreg
import operator
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import LazyImportType
from typing import IO, Any

lazy import cloudpickle

from slotgame.errors import InputError

type Report = Callable[[int], None]  # hears of units of work as they are done
type Work[T] = Callable[[Report], T]


class WorkerGoneError(Exception):
    """The worker ended before its job did."""


class Worker:
    """What its jobs print goes to our standard error, or nowhere if it is `silent`."""

    def __init__(self, silent: bool = False) -> None:
        settings = {
            "PYTHONPATH": os.pathsep.join(os.path.abspath(entry) for entry in sys.path),  # noqa: PTH100
            "PYTHONIOENCODING": "utf-8:backslashreplace",
            "OPENBLAS_NUM_THREADS": "1",
        }
        # In a group of its own it never gets the terminal's Ctrl+C, even while Python starts up.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if silent else None,
            env=os.environ | settings,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )

    def run[T](self, job: Work[T], report: Report) -> T:
        """Return the job's result, or raise its `InputError`."""
        jobs, replies = self._process.stdin, self._process.stdout
        assert jobs
        assert replies
        try:
            _send(jobs, cloudpickle.dumps(job))
            while True:
                kind, value = pickle.load(replies)
                if kind != "worked":
                    break
                report(value)
        except Exception as error:  # a job that will not pickle may raise anything
            raise WorkerGoneError from error
        if kind == "failed":
            raise value
        result: T = value
        return result

    def kill(self) -> None:
        """End the worker, and what it has started. Any thread may call this."""
        if self._process.returncode is not None:
            return
        with suppress(OSError):  # it has ended already
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)

    def close(self, patience: float = 0) -> int:
        """End the worker, unless it ends within `patience` seconds, and return its exit status."""
        with suppress(subprocess.TimeoutExpired):
            if patience:
                self._process.wait(patience)
        self.kill()
        with suppress(OSError), self._process:  # a job may be left unsent in the pipe
            pass
        return self._process.wait()


def _as_imported(name: LazyImportType) -> tuple[Any, ...]:
    """Pickle a lazy import, which a user's function may name, as the thing that it imports."""
    return operator.getitem, ([name.resolve()], 0)


copyreg.pickle(LazyImportType, _as_imported)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _listen(pipe: IO[bytes], jobs: queue.SimpleQueue[bytes]) -> None:
    try:
        while True:
            jobs.put(pickle.load(pipe))
    finally:
        os._exit(0)  # the parent has gone, and the job under way may never end


def serve() -> None:
    """Be a worker. The pipes are moved out of the way of what a user's agent reads or prints."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, jobs), daemon=True).start()

    def reply(kind: str, value: Any) -> None:
        _send(outgoing, (kind, value))

    try:
        while True:
            job = pickle.loads(jobs.get())
            try:
                reply("finished", job(lambda units: reply("worked", units)))
            except InputError as error:
                reply("failed", error)
    finally:
        os._exit(1)  # with no traceback, since it is for the parent to say what went wrong

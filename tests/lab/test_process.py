"""No worker outlives `simulate`, however that ends."""

import os
import signal
import subprocess
import sys
import time

import pytest

from slotgame.lab.process import Worker

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")


def simulating(tmp_path, **environment):
    (tmp_path / "my.py").write_text("print(end='loaded\\n')\nchoose = lambda view: view.mean")
    options = ["--agent", "my.py:choose", "--pulls", "1e6", "--runs", "1e5", "--cores", "2"]
    return subprocess.Popen(
        [sys.executable, "-m", "slotgame", "simulate", *options],
        cwd=tmp_path,
        env=os.environ | environment,
        stderr=subprocess.PIPE,
        start_new_session=True,
    )


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_die_with_their_parent(tmp_path, name):
    with simulating(tmp_path) as process:
        assert [process.stderr.readline() for _ in range(2)] == [b"loaded\n"] * 2
        process.send_signal(getattr(signal, name))
        assert process.communicate(timeout=20)[1] == b""  # a worker would hold the pipe open


def test_ctrl_c_while_a_worker_starts_prints_no_traceback(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/sitecustomize.py").write_text(
        "import sys, time\nif 'simulate' not in sys.orig_argv:\n"
        "    print('starting', file=sys.stderr, flush=True)\n    time.sleep(60)"
    )
    path = os.pathsep.join([str(tmp_path / "site"), *sys.path])
    with simulating(tmp_path, PYTHONPATH=path) as process:
        assert [process.stderr.readline() for _ in range(2)] == [b"loaded\n", b"starting\n"]
        time.sleep(0.1)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=20)[1].strip() == b""
        assert process.returncode == 130


def test_a_function_that_names_lazy_imports_runs_in_a_worker():
    script = {"__name__": "__main__"}
    source = "lazy import os\nlazy from math import isqrt\njob = lambda _: (os.getpid(), isqrt(9))"
    exec(source, script)
    worker = Worker()
    try:
        pid, root = worker.run(script["job"], print)
    finally:
        worker.close()
    assert root == 3
    assert pid != os.getpid()

"""The files that commands write."""

import os
import subprocess
import sys

import pytest

from slotgame.errors import InputError
from slotgame.storage.files import write_output

resource = pytest.importorskip("resource")
SIMULATE = "simulate --runs 5 --pulls 50 --seed 1"


@pytest.fixture
def no_room():
    """Call it, and no file can grow past 100 bytes, as under `ulimit -f`."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)

    def run(action):
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
        try:
            return action()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return run


@pytest.mark.parametrize(("option", "name"), [("--output", "old.json"), ("--plot", "old.svg")])
def test_a_write_that_fails_part_way_leaves_the_old_file(slotgame, tmp_path, no_room, option, name):
    assert slotgame(SIMULATE, option, name).status == 0
    (tmp_path / name).write_text("old")
    assert "File too large" in no_room(lambda: slotgame(SIMULATE, option, name)).err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]


@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize("old", [b"short", b"long" * 99])
def test_a_linked_file_is_written_whole_or_not_at_all_and_keeps_its_mode(
    tmp_path, no_room, link, old
):
    real, other = tmp_path / "real", tmp_path / "other"
    real.write_bytes(old)
    real.chmod(0o600)
    link(real, other)
    with pytest.raises(InputError, match="too large"):
        no_room(lambda: write_output(other, b"new" * 50))
    assert real.read_bytes() == old
    write_output(other, b"new" * 50)
    assert (real.read_bytes(), real.stat().st_mode & 0o777) == (b"new" * 50, 0o600)
    assert other.samefile(real)


def test_a_read_only_file_is_refused_and_one_in_a_read_only_folder_is_written(guarded_data):
    guarded_data.mkdir()
    (path := guarded_data / "out").write_text("old")
    path.chmod(0o444)
    with pytest.raises(InputError, match="Permission denied"):
        write_output(path, b"new")
    path.chmod(0o644)
    guarded_data.chmod(0o555)
    write_output(path, b"new")
    guarded_data.chmod(0o755)
    assert path.read_text() == "new"


def test_a_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_output(pipe, b"new")
        assert (reader.read(), pipe.is_fifo()) == (b"new", True)


def test_standard_output_by_name_reaches_the_file_that_is_open_there(tmp_path):
    command = [sys.executable, "-m", "slotgame", "advise", "1/2", "2/2", "--output", "/dev/stdout"]
    with (tmp_path / "log").open("w+") as log:
        subprocess.run(command, stdout=log, check=True)
        assert "ucb" in log.read()

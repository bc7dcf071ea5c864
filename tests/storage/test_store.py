import os
import shutil
import sys
from pathlib import Path

import pytest

from slotgame.errors import InputError
from slotgame.storage.folder import game_files
from slotgame.storage.game_file import GameFile, last_finished, resume_latest
from slotgame.storage.loading import load, load_all
from slotgame.storage.saved import encode
from tests.support import new_game, played, pulls_saved, saved

removes_open_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids it")


def pull(file, machines):
    for machine in machines:
        file.game.pull(machine)
    file.save()


def in_order_of_play(paths):
    for second, path in enumerate(paths):
        os.utime(path, (second, second))


def test_a_game_with_no_pulls_leaves_no_file(data):
    GameFile(new_game()).save()
    assert not data.exists()


def test_the_latest_unfinished_game_resumes_whatever_else_is_in_the_folder(data):
    games = [played(made=made, seed=seed) for seed, made in enumerate((1, 2, 3, 100, 100))]
    games[2].set_aside = True
    paths = [saved(game) for game in games]
    paths[-1].write_text("{")
    in_order_of_play(paths)
    assert resume_latest().path == paths[1]
    assert resume_latest((games[2].deal, True)).path == paths[2]
    assert resume_latest((games[3].deal, True)) is None
    assert last_finished().you.finished


def test_a_game_whose_machines_have_since_been_revealed_is_not_resumed_unasked():
    begun, finished = saved(played(made=3)), saved(played(minute=1))
    in_order_of_play([begun, finished])
    assert resume_latest() is None
    in_order_of_play([finished, begun])  # the player has chosen to go on with it
    assert resume_latest().path == begun


def test_two_terminals_never_hold_the_same_file():
    path = saved(played(made=5))
    first = resume_latest()
    assert resume_latest() is None
    with pytest.raises(InputError, match="another terminal"):
        GameFile.resume(str(path))
    first.close()
    assert resume_latest().path == path


def test_a_failed_write_leaves_the_last_good_file(monkeypatch, data):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    file = GameFile(played(made=5))
    file.save()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            pull(file, [0])
    assert load(file.path).you.made == 5
    assert {path.name for path in data.iterdir()} == {file.path.name, "locks"}
    file.save()
    assert load(file.path).you.made == 6


@removes_open_files
@pytest.mark.parametrize("removed", [".", "locks"])
def test_a_removed_folder_is_made_again_and_so_is_the_lock(data, removed):
    file = GameFile(played(made=3))
    file.save()
    shutil.rmtree(data / removed)
    pull(file, [0])
    assert pulls_saved() == [4]
    assert resume_latest() is None


@pytest.fixture
def two_terminals(data):
    """Both have one file open: the first at 3 pulls, and the second at 13."""
    first = GameFile(played(made=3))
    first.save()
    shutil.rmtree(data / "locks")
    second = resume_latest()
    pull(second, [1] * 10)
    return first, second


@removes_open_files
@pytest.mark.parametrize("second_has_quit", [False, True])
def test_with_the_locks_removed_neither_terminal_cuts_the_other(two_terminals, second_has_quit):
    first, second = two_terminals
    if second_has_quit:
        second.close()
    first.save()
    assert pulls_saved() == [13]
    pull(first, [0])
    assert pulls_saved() == [4, 13]
    pull(second, [1])
    pull(first, [0])
    assert pulls_saved() == [5, 14]


@removes_open_files
def test_a_game_that_one_terminal_finished_does_not_come_back_from_the_other(two_terminals):
    first, second = two_terminals
    pull(second, [1] * 87)
    pull(first, [0])
    first.close()
    second.close()
    in_order_of_play([second.path, first.path])
    assert resume_latest() is None
    with pytest.raises(InputError, match="has been finished"):
        GameFile.resume(str(first.path))
    assert pulls_saved() == [4, 100]


@pytest.mark.parametrize("content", [b"{", encode(played(made=2, seed=9))], ids=["cut", "other"])
def test_a_file_that_was_changed_during_play_is_left_alone(content):
    file = GameFile(played(made=3))
    file.save()
    changed = file.path
    changed.write_bytes(content)
    pull(file, [0])
    assert changed.read_bytes() == content
    assert load(file.path).you.made == 4


@pytest.mark.parametrize("keeps_locks", [False, True])
def test_a_game_resumed_from_a_read_only_folder_ends_in_its_own_file(guarded_data, keeps_locks):
    path = saved(played(made=3))
    shutil.rmtree(guarded_data / "locks")
    if keeps_locks:
        (guarded_data / "locks").mkdir()
    guarded_data.chmod(0o555)
    file = resume_latest()
    file.save()  # nothing is unsaved yet
    with pytest.raises(PermissionError):
        pull(file, [0])
    guarded_data.chmod(0o755)
    pull(file, [0] * 96)
    file.close()
    assert (file.path, pulls_saved()) == (path, [100])
    assert resume_latest() is None


def test_a_folder_of_mode_644_is_named_as_the_cause_and_a_game_can_still_begin(guarded_data):
    path = saved(played())
    guarded_data.chmod(0o644)
    assert resume_latest() is None
    with pytest.raises(InputError, match="Permission denied"):
        last_finished()
    assert "Permission denied" in str(load_all(game_files()).refused[str(path)])
    with pytest.raises(PermissionError):
        saved(played(seed=4))
    guarded_data.chmod(0o755)


def test_a_data_folder_under_an_unknown_user_is_no_crash(monkeypatch):
    monkeypatch.setenv("SLOTGAME_DATA_DIR", "~nobody9/games")
    assert pulls_saved() == []


@pytest.mark.parametrize("refusals", [2, 1_000])
def test_a_pull_is_saved_while_windows_refuses_to_replace_an_open_file(monkeypatch, data, refusals):
    replace, answers = Path.replace, iter(range(refusals))

    def replace_unless_open(draft, path):
        if next(answers, None) is not None:
            raise PermissionError(13, "Access denied")
        return replace(draft, path)

    file = GameFile(played(made=5))
    file.game.player = "a name that will get shorter"
    file.save()
    monkeypatch.setattr(Path, "replace", replace_unless_open)
    pull(file, [0])
    assert file.path.read_bytes() == encode(file.game)
    file.game.player = ""
    file.save()
    assert file.path.read_bytes() == encode(file.game)
    assert {path.name for path in data.iterdir()} == {file.path.name, "locks"}

"""One set of promises, for every kind of file that the app keeps."""

import os
import shutil
import sys
from collections.abc import Callable
from typing import NamedTuple

import pytest

from slotgame.features.go.store import GoFile
from slotgame.features.history.screen import HistoryScreen
from slotgame.features.match.screen import open_match
from slotgame.features.match.store import MatchFile, unfinished_match
from slotgame.features.puzzles.store import attempts_path
from slotgame.features.tour.store import kept_place
from slotgame.storage.folder import recall
from tests.features.go.support import saved_go
from tests.features.match.support import saved_match
from tests.support import new_game, played, pulls_saved, saved
from tests.ui.support import menu_key, press, running, text, top_page

LEAVE = ("n", menu_key("Quick game"))
removes_open_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids it")


def rounds_saved():
    file = MatchFile.resume(unfinished_match())
    file.close()
    return len(file.match.played)


def go_strength_saved():
    file = GoFile(seed=1)
    file.close()
    return file.game.strength


class Kind(NamedTuple):
    files: str  # a pattern, in the data folder
    before: Callable  # what an earlier run left
    opens: tuple
    changes: tuple
    is_shown: Callable  # whether the change is on the screen
    is_saved: Callable


KINDS = {
    "game": Kind(
        "*.json",
        lambda: saved(played(made=5, seed=8)),
        ("g", "enter"),
        ("1", "2"),
        lambda pilot: top_page(pilot).game.you.made == 7,
        lambda: pulls_saved() == [7],
    ),
    "match": Kind(
        "matches/*.json",
        lambda: saved_match(1, 99, like="greedy"),
        ("n", menu_key("Match")),
        ("1",),
        lambda pilot: len(top_page(pilot).match.played) == 2,
        lambda: rounds_saved() == 2,
    ),
    "puzzles": Kind(
        "puzzles/attempts.txt",
        lambda: write(attempts_path(), "2020-01-01 plain right daily 1\n"),
        ("n", menu_key("Puzzles"), "d"),
        ("1",),
        lambda pilot: (
            top_page(pilot).file.progress.daily(top_page(pilot)._daily.day)[0] is not None
        ),
        lambda: len(attempts_path().read_text().splitlines()) == 2,
    ),
    "go": Kind(
        "go/*.json",
        lambda: saved_go("D4 C3", advisor_shown=False),
        ("n", menu_key("Go")),
        ("o",),
        lambda pilot: top_page(pilot).state.game.strength == "steady",
        lambda: go_strength_saved() == "steady",
    ),
    "tour": Kind(
        "tour.txt",
        lambda: write(attempts_path().parents[1] / "tour.txt", "1"),
        ("n", menu_key("The tour")),
        ("]",),
        lambda pilot: top_page(pilot).topic == 2,
        lambda: kept_place() == 2,
    ),
    "preferences": Kind(
        "theme.txt",
        lambda: write(attempts_path().parents[1] / "theme.txt", "dark"),
        ("right",),
        ("t",),
        lambda pilot: pilot.app.theme == recall("theme") == "light",
        lambda: recall("theme") == "light",
    ),
}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)


def contents(data):
    files = [*data.rglob("*.json"), *data.rglob("*.txt")]
    return {file: file.read_bytes() for file in files}


@pytest.fixture(params=KINDS)
def kind(request):
    KINDS[request.param].before()
    return KINDS[request.param]


class Disk:
    is_full = False


@pytest.fixture
def disk(monkeypatch):
    def sync(descriptor):
        if disk.is_full:
            raise OSError(28, "No space left on device")

    disk = Disk()
    monkeypatch.setattr(os, "fsync", sync)
    return disk


async def test_what_a_full_disk_refused_is_read_again_and_is_saved_on_leaving(kind, disk):
    async with running(new_game(pulls=5)) as pilot:
        await press(pilot, *kind.opens)
        disk.is_full = True
        await change(pilot, kind)
        assert "not being saved: No space left" in text(pilot)
        await press(pilot, *LEAVE, *kind.opens)
        assert kind.is_shown(pilot)
        disk.is_full = False
    assert pilot.app.losses == []
    assert kind.is_saved()


async def test_what_can_never_be_saved_is_named_at_exit_and_the_old_file_stays(kind, disk, data):
    async with running(new_game(pulls=5)) as pilot:
        await press(pilot, *kind.opens)
        before, disk.is_full = contents(data), True
        await change(pilot, kind)
    assert "could not be saved: No space left" in pilot.app.losses[0]
    assert contents(data) == before


@removes_open_files
async def test_a_file_that_was_put_away_comes_back_when_the_folder_is_removed(kind, data):
    async with running(new_game(pulls=5)) as pilot:
        await press(pilot, *kind.opens)
        await change(pilot, kind)
        await press(pilot, *LEAVE)
        before = contents(data)
        shutil.rmtree(data)
        await press(pilot, *kind.opens)
        assert kind.is_shown(pilot)
        shutil.rmtree(data)
    assert kind.is_saved()
    assert contents(data).keys() == before.keys()


async def test_a_damaged_file_is_named_where_it_would_open_and_is_left_alone(kind, data):
    (path,) = data.glob(kind.files)
    path.write_bytes(damaged := b"\xff" + path.read_bytes()[:-3])
    async with running(new_game(pulls=5), size=(200, 24)) as pilot:
        seen = ""
        for key in (*kind.opens, *kind.changes):
            await press(pilot, key)
            seen += text(pilot)
    assert path.name in seen
    assert path.read_bytes().startswith(damaged)


async def change(pilot, kind):
    for key in kind.changes:
        await press(pilot, key)


def test_the_history_command_names_the_damaged_files_of_every_feature(slotgame, data):
    saved(played(pulls=5))
    causes = {"matches/a.json": "cut short", "go/b.json": "newer", "theme.txt": "no choice"}
    for name, content in zip(causes, ("{", '{"slotgame_go": 9}', "{"), strict=True):
        write(data / name, content)
    history = slotgame("history --format json").json
    skipped = {each["file"]: each["reason"] for each in history["skipped"]}
    assert all(cause in skipped[str(data / name)] for name, cause in causes.items())
    assert len(history["games"]) == 1


async def test_the_earlier_of_two_games_of_go_resumes_from_the_history():
    saved_go("D4 C3", advisor_shown=False)
    held = GoFile(seed=1)
    later = saved_go("A1 B2 C3 D4", advisor_shown=False)
    held.close()
    os.utime(held.path, (0, 0))
    async with running(new_game()) as pilot:
        await press(pilot, "n", menu_key("Go"))
        assert top_page(pilot).state.game == later.game
        for _ in range(2):  # the second time, it is open already
            await press(pilot, "n", menu_key("Your games"), "end", "enter")
            assert top_page(pilot).state.game == held.game


async def test_the_earlier_of_two_matches_resumes_from_the_history():
    earlier, _ = saved_match(1, seed=1), saved_match(1, seed=2)
    os.utime(earlier.path, (0, 0))
    async with running(HistoryScreen()) as pilot:
        await press(pilot, "end", "enter")
        assert top_page(pilot).match.seed == 1


async def test_a_match_whose_machines_were_revealed_meanwhile_is_a_repeat():
    file = saved_match(0, 29)
    deal = file.round.game.deal
    saved(played(seed=deal.seed, minute=10**8))
    async with running(open_match) as pilot:
        await press(pilot, "1")
        assert top_page(pilot).match.repeat

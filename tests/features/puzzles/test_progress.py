from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from slotgame.features.puzzles.rules.progress import Attempt, Progress
from slotgame.features.puzzles.rules.rounds import Practice
from slotgame.features.puzzles.rules.themes import Theme
from slotgame.features.puzzles.store import ProgressFile, attempts_path
from slotgame.storage.folder import game_files

DAY = date(2027, 1, 1)
RIGHT, WRONG = Attempt(DAY, Theme.PLAIN, True), Attempt(DAY, Theme.UNTRIED, False)


def answer(file, attempt):
    counts = file.add(attempt)
    file.save()
    return counts


def progress_after(attempts):
    progress = Progress()
    for attempt in attempts:
        progress.add(attempt)
    return progress


def write(data):
    attempts_path().parent.mkdir(parents=True)
    attempts_path().write_bytes(data)


@pytest.mark.parametrize(
    ("attempts", "difficulty", "steps"),
    [
        ([WRONG], 1, 0),
        ([RIGHT] * 3, 2, 0),
        ([RIGHT] * 3 + [WRONG], 1, 1),
        ([RIGHT] * 99, 5, 3),
        ([RIGHT] * 99 + [WRONG] * 2, 4, 2),
        ([RIGHT._replace(daily=place) for place in range(5)], 1, 0),
    ],
)
def test_the_difficulty_follows_the_answers(attempts, difficulty, steps):
    progress = progress_after(attempts)
    assert (progress.difficulty, progress.steps) == (difficulty, steps)


def test_a_weakness_is_forgotten_once_it_is_mended():
    slip = RIGHT._replace(right=False)
    assert progress_after([RIGHT]).weakest is None
    assert progress_after([RIGHT, slip, WRONG]).weakest is Theme.UNTRIED
    assert progress_after([WRONG] + [WRONG._replace(right=True)] * 10).weakest is None


def test_practice_is_at_the_solvers_difficulty_and_returns_to_their_weakest_theme():
    practice = Practice(1, progress_after([WRONG] + [RIGHT] * 6))
    puzzles = [practice.next() for _ in range(15)]
    assert {puzzle.difficulty for puzzle in puzzles} == {3}
    assert {puzzle.theme for puzzle in puzzles[4::5]} == {Theme.UNTRIED}


def test_progress_is_kept_apart_from_the_saved_games():
    file = ProgressFile()
    for attempt in WRONG, RIGHT, RIGHT, RIGHT:
        assert answer(file, attempt)
    for progress in file.progress, ProgressFile().progress:
        assert (progress.difficulty, progress.steps, progress.weakest) == (2, 0, Theme.UNTRIED)
    assert game_files() == []


def test_only_the_first_attempt_at_a_daily_puzzle_counts_whichever_terminal_makes_it():
    one, other = ProgressFile(), ProgressFile()
    assert answer(one, WRONG._replace(daily=1))
    assert not answer(other, WRONG._replace(daily=1, right=True))
    assert other.progress.daily(DAY) == [None, False, None, None, None]
    assert attempts_path().read_text() == "2027-01-01 untried wrong daily 2\n"


def test_two_terminals_lose_nothing():
    def solve(file):
        for _ in range(5):
            answer(file, RIGHT)

    with ThreadPoolExecutor() as pool:
        list(pool.map(solve, [ProgressFile(), ProgressFile()]))
    assert ProgressFile().progress.record(Theme.PLAIN) == (10, 10)


@pytest.mark.parametrize(
    "damage",
    [b"2027-01-01 pla", b"\xff\x00\xfe", b"2027-13-01 plain right\n", b"2027-01-01 other right\n"],
)
def test_damage_costs_only_its_line_and_is_never_overwritten(damage):
    before = b"2027-01-01 plain right\n" + damage
    write(before)
    file = ProgressFile()
    assert file.damaged_lines == 1
    answer(file, RIGHT)
    assert attempts_path().read_bytes().startswith(before)
    assert ProgressFile().progress.steps == 2


def test_a_file_saved_by_an_editor_reads_the_same():
    write(b"\xef\xbb\xbf2027-01-01  plain right \r\n\r\n2027-01-01 plain right")
    file = ProgressFile()
    assert (file.progress.steps, file.damaged_lines) == (2, 0)


def test_a_huge_file_is_refused_and_left_alone():
    write(b"x" * 10_000_001)
    file = ProgressFile()
    assert file.failure == "it is over 10 MB"
    with pytest.raises(OSError, match="over 10 MB"):
        answer(file, RIGHT)
    assert attempts_path().stat().st_size == 10_000_001


def test_progress_that_cannot_be_saved_lasts_until_it_can_be(data):
    data.write_text("a file, where the folder should be")
    file = ProgressFile()
    with pytest.raises(NotADirectoryError):
        answer(file, RIGHT)
    assert file.progress.steps == 1
    data.unlink()
    file.save()
    assert ProgressFile().progress.steps == 1

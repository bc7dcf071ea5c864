import json
import shutil
from dataclasses import replace

import pytest

from slotgame.features.go.rules.board import Board
from slotgame.features.go.rules.game import GoGame
from slotgame.features.go.store import GoFile
from slotgame.storage.folder import game_files
from tests.features.go.support import after, save, saved_go
from tests.terminal import SLOTGAME, Terminal


def reopened():
    file = GoFile(seed=99)
    file.close()
    return file


def test_an_unfinished_game_resumes_whole_and_is_no_slot_game():
    file = saved_go("D4 C3 pass", strength="strong", advisor_shown=False)
    assert reopened().game == file.game
    assert game_files() == []


def test_a_finished_game_hands_on_its_settings_and_its_file():
    file = saved_go("D4 resign", strength="steady")
    assert reopened().game == GoGame(99, Board(), "steady")
    assert reopened().path == file.path


def test_a_file_that_an_editor_has_saved_opens():
    file = saved_go("D4 C3")
    text = json.dumps(json.loads(file.path.read_text()), indent=4).replace("D4", "d4")
    file.path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert reopened().game == file.game


DAMAGE = {
    "cut short": lambda data: data[:30],
    "D4 cannot be played": lambda data: data.replace(b"C3", b"D4"),
    "not 'Z9'": lambda data: data.replace(b"C3", b"Z9"),
    "its strength": lambda data: data.replace(b"gentle", b"mighty"),
    "damaged": lambda data: data.replace(b'"seed":', b'"seed":-'),
    "newer": lambda data: b'{"slotgame_go": 2}',
    "over 10 MB": lambda data: data + b" " * 10_000_001,
    "not UTF-8": lambda data: data.decode().encode("utf-16"),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_file_is_named_and_left_alone(cause):
    path = saved_go("D4 C3").path
    damaged = DAMAGE[cause](path.read_bytes())
    path.write_bytes(damaged)
    file = GoFile(seed=5)
    assert [(named, cause in why) for named, why in file.unreadable] == [(path, True)]
    save(file, replace(file.game, board=after(Board(), "A1")))
    file.close()
    assert path.read_bytes() == damaged
    assert reopened().game == file.game


def test_two_terminals_never_share_a_file():
    saved_go("D4 C3")
    first, second = GoFile(seed=1), GoFile(seed=2)
    assert (len(first.game.board.moves), second.game.board.moves) == (2, ())
    for file in second, first:
        save(file, file.game.play(0))
        file.close()
    both = GoFile(seed=3), GoFile(seed=4)
    assert {file.game for file in both} == {first.game, second.game}


def test_a_game_whose_folder_was_removed_does_not_overwrite_the_next(data):
    saved_go("D4 C3")
    first = GoFile(seed=1)
    shutil.rmtree(data, ignore_errors=True)
    second = saved_go("A1 B2")
    save(first, first.game.play(0))
    assert first.path != second.path


def test_a_killed_game_resumes():
    with Terminal(SLOTGAME, "go", "--no-animation") as terminal:
        terminal.wait_for("Your move")
        terminal.send("\r")
        terminal.wait_for("White played")
        headline = next(row for row in terminal.text.split("\n") if "White played" in row)
    with Terminal(SLOTGAME, "go") as terminal:
        terminal.wait_for(headline[headline.index("White played") :].strip())

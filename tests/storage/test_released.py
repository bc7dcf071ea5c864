"""The data folders that release 2.0.0 wrote. Never regenerate them."""

import shutil
from datetime import date
from pathlib import Path

import pytest

from slotgame.features.go.rules.points import move_name
from slotgame.features.go.store import GoFile
from slotgame.features.match.store import MatchFile, rivals_beaten, unfinished_match
from slotgame.features.puzzles.store import ProgressFile
from slotgame.features.tour.store import kept_place
from slotgame.features.tour.words import CONTENTS
from slotgame.storage.folder import game_files, recall
from slotgame.storage.loading import load, load_all
from slotgame.storage.saved import encode

RELEASED = Path(__file__).parent / "release-2.0.0"
DAY = date(2027, 1, 6)


def closed(file):
    file.close()
    return file


@pytest.mark.parametrize(("state", "games"), [("unfinished", 3), ("finished", 11)])
def test_every_game_opens_and_would_be_written_as_it_was(data, state, games):
    shutil.copytree(RELEASED / state, data)
    assert len(load_all(game_files()).games) == games
    for path in data.glob("*.json"):
        assert encode(load(path)).strip() == path.read_bytes().strip()


def test_all_that_was_unfinished_goes_on_from_where_it_was(data):
    shutil.copytree(RELEASED / "unfinished", data)
    game = load(data / "20270106-065151-2bd79623.json")
    assert (game.you.made, game.you.coins(4)) == (4, pytest.approx(-0.79))
    file = closed(MatchFile.resume(unfinished_match("ucb1", 1)))
    assert len(file.match.played) == 1
    assert closed(file.open_round(advisor_shown=True)).game.you.made == 5
    assert ProgressFile().progress.daily(DAY) == [False, True, None, None, None]
    go = closed(GoFile(seed=1)).game
    assert (go.seed, [*map(move_name, go.board.moves)]) == (4676775, ["D4", "G2"])
    assert CONTENTS[kept_place()].title == "The benefit of the doubt"


def test_all_that_was_finished_keeps_its_result(data):
    shutil.copytree(RELEASED / "finished", data)
    assert load(data / "20270106-065205-1fc79e53.json").final_lead == pytest.approx(0.38 + 2.69)
    (path,) = data.glob("matches/*.json")
    match = closed(MatchFile.resume(path)).match
    assert (match.over, match.lead, rivals_beaten()) == (True, 47, {"ucb1"})
    assert ProgressFile().progress.daily(DAY) == [False, True, True, False, False]
    go = closed(GoFile(seed=1))
    assert (go.path.name, go.unreadable, go.game.board.moves) == ("game-1.json", [], ())
    choices = [recall(name) for name in ("theme", "drawing", "name", "tour")]
    assert choices == ["light", "ascii", "Zoë 山田", "1"]

import os

import pytest

from slotgame.errors import InputError
from slotgame.storage.history import read_history, series
from slotgame.storage.loading import load
from slotgame.storage.store import GameFile, hand_in, last_finished, resume_latest
from tests.support import new_game, played, saved


def test_a_game_with_no_pulls_leaves_no_file(data):
    GameFile(new_game()).save()
    assert not data.exists()


def test_the_latest_unfinished_game_resumes_whatever_else_is_in_the_folder(data):
    aside = played(made=3)
    aside.set_aside = True
    paths = [saved(game) for game in (played(made=1), played(made=2), aside, played(), played())]
    paths[-1].write_text("{")
    for second, path in enumerate(paths):
        os.utime(path, (second, second))
    assert resume_latest().path == paths[1]
    assert last_finished().you.finished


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
    file.game.pull(0, True)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="No space"):
            file.save()
    assert load(file.path).you.made == 5
    assert {path.name for path in data.iterdir()} == {file.path.name, "locks"}
    file.save()
    assert load(file.path).you.made == 6


@pytest.mark.parametrize(
    ("player", "stem"), [("山田 太郎", "山田-太郎"), ("../../x", "x"), ("=", "player")]
)
def test_a_game_is_handed_in_under_a_safe_name_and_never_replaces_another(tmp_path, player, stem):
    one, other = played(), played("greedy")
    one.player = other.player = player
    paths = [hand_in(game, tmp_path) for game in (one, other, one)]
    assert paths == [tmp_path / f"slotgame-{stem}{end}.json" for end in ("", "-2", "")]
    assert load(paths[0]).player == player


def test_the_record_is_kept_by_rival_and_advisor_with_a_running_margin():
    games = [played(seed=n, minute=n, advised=n < 4) for n in range(6)]
    for game in (*games, played(rival="greedy", minute=6), played(made=9, minute=7)):
        saved(game)
    margins = [game.you.coins(100) - game.rival.coins(100) for game in games]
    entries, records, refused = read_history()
    assert [entry.pulls_made for entry in entries] == [9] + [100] * 7
    assert [(r.rival, r.advisor) for r in records] == [
        ("ucb", True),
        ("ucb", False),
        ("greedy", True),
    ]
    assert records[0].running == [sum(margins[:n]) for n in range(5)]
    assert records[0].won == sum(margin > 0 for margin in margins[:4])
    assert records[0].lost == sum(margin < 0 for margin in margins[:4])
    assert records[1].margin == sum(margins[4:])
    assert series(games[-1]) == margins
    assert not refused


def test_only_the_first_play_of_dealt_machines_of_this_size_counts_toward_ten_halls():
    kinds = [{"seed": 1}, {"seed": 1}, {"seed": 2, "pulls": 4}, {"means": "1,0,0,0,0"}, {"seed": 5}]
    games = [played(minute=minute, **kind) for minute, kind in enumerate(kinds)]
    lengths = []
    for game in games:
        saved(game)
        lengths.append(len(series(game)))
    assert lengths == [1, 0, 1, 0, 2]

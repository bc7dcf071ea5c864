import sys

import pytest

from slotgame.features.classroom.store import gather, hand_in
from slotgame.storage.loading import load
from tests.support import played, saved
from tests.ui.support import press, running, text


@pytest.mark.parametrize(
    ("player", "stem"),
    [
        ("山田 太郎", "山田-太郎"),
        ("राम किशोर", "राम-किशोर"),
        ("สมศักดิ์", "สมศักดิ์"),
        ("Jose\N{COMBINING ACUTE ACCENT}", "José"),
        ("../../x", "x"),
        ("=", "player"),
        ("\N{HEAVY BLACK HEART}\N{VARIATION SELECTOR-16}", "player"),
        ("x" * 300, "x" * 40),
    ],
)
def test_a_game_is_handed_in_under_a_safe_name_and_never_replaces_another(tmp_path, player, stem):
    one, other = played([0], pulls=1), played([1], pulls=1)
    one.player = other.player = player
    paths = [hand_in(game, tmp_path) for game in (one, other, one)]
    assert paths == [tmp_path / f"slotgame-{stem}{end}.json" for end in ("", "-2", "")]
    assert load(paths[0]).player == player


@pytest.mark.parametrize(("player", "stem"), [("José Núñez", "Jose-Nunez"), ("山田", "player")])
def test_a_name_that_the_file_system_cannot_hold_is_kept_inside(
    tmp_path, monkeypatch, player, stem
):
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "ascii")
    game = played([0], pulls=1)
    game.player = player
    path = hand_in(game, tmp_path)
    assert (path.name, load(path).player) == (f"slotgame-{stem}.json", player)


async def test_the_review_hands_in_and_the_name_is_remembered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(played("ucb1")) as pilot:
        await press(pilot, "e", *"[/x]", "enter")
        assert "Saved as slotgame-x.json" in text(pilot)
        assert load(tmp_path / "slotgame-x.json").player == "[/x]"
        await press(pilot, "p")
        assert pilot.app.file.game.player == "[/x]"


def test_what_may_not_be_read_is_named(guarded_data):
    path = saved(played())
    for mode, named in (0o644, path), (0o000, guarded_data):
        guarded_data.chmod(mode)
        assert "Permission denied" in gather([guarded_data])[1][str(named)]
    guarded_data.chmod(0o755)

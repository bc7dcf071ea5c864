"""A picture of every screen state. docs/extending.md says how to update them."""

from functools import partial

import pytest

from slotgame.play import ending, stay
from slotgame.play.review import replay_first
from slotgame.storage.folder import data_folder
from slotgame.ui.cabinets.floor import Motion
from tests.support import new_game, played
from tests.ui.support import Clock, Scene, app_for, scenes_test, settle, text, until


def unsaved():
    data_folder().write_text("a file, where the folder should be")
    return midgame()


def replay(**options):
    return lambda: replay_first(played("epsilon-greedy", seed=8, **options))


midgame = partial(played, made=37, seed=8)

SCENES = {
    "start": Scene(new_game, shows="press 1 to 5"),
    "play": Scene(midgame, "space", "pull 38/100"),
    "spin": Scene(midgame, "space", "· · ·", Motion(0.15, 1)),
    "light": Scene(midgame, "space t", "62 pulls left"),
    "unaided": Scene(midgame, "space a", "Your lead"),
    "unsaved": Scene(unsaved, "space", "not being saved"),
    "2-machines": Scene(partial(midgame, machines=2), "space", "1-2 pull"),
    "10-machines": Scene(partial(midgame, machines=10), "space", "0-9 pull"),
    "20-machines": Scene(partial(midgame, machines=20), "space", "pull 38/100"),
    "remark": Scene(partial(played, made=31, seed=8), "space", "ucb: "),
    "stay-offered": Scene(partial(played, "gittins", made=20, seed=8), "enter", "Press s"),
    "stay-stopped": Scene(partial(played, [1, 1, 1, 0], means="0.5,0.6", seed=27), "s", "Stopped"),
    "maths": Scene(midgame, "m right", "KL bound"),
    "won": Scene(partial(played, "gittins", seed=1), shows="None of your pulls"),
    "lost": Scene(partial(played, "greedy", seed=7), shows="that skipped machine"),
    "lucky": Scene(partial(played, seed=474), "", "but by luck"),
    "long-result": Scene(partial(played, machines=10, pulls=300), shows="won by about"),
    "details": Scene(partial(played, "greedy", seed=7), "tab", "on these machines"),
    "coach": Scene(partial(played, [0, 1, 2, 3], seed=5278927), "space", "Coach: "),
    "share": Scene(played, "c", "slotgame play 0000-8Q2G-7DXE"),
    "replay": Scene(replay(), "] ]", "At pull 14, machine"),
    "jackpot": Scene(partial(midgame, hall="jackpot"), "space", "PAYS"),
    "jackpot-win": Scene(
        partial(played, "thompson", 35, hall="jackpot"), "", "pull 35/100", Motion(0.8, 5)
    ),
    "jackpot-result": Scene(partial(played, hall="jackpot"), shows="Who won?"),
    "drift": Scene(partial(played, "ucb", 40, hall="drift"), "space", "last paid"),
    "drift-review": Scene(partial(played, "gittins", hall="drift"), shows="a sample of your pulls"),
    "normal": Scene(partial(played, made=37, hall="normal"), "space", "pull 38/1,000"),
    "normal-result": Scene(partial(played, hall="normal", pulls=60), shows="won by about"),
    "pachislot": Scene(partial(played, made=9, hall="pachislot"), "space", "BIG"),
    "pachislot-maths": Scene(partial(played, made=9, hall="pachislot"), "m", "each setting"),
    "pachislot-result": Scene(partial(played, hall="pachislot"), shows="gittins by"),
    "pachislot-replay": Scene(replay(hall="pachislot"), "down down", "sitting 8/40"),
}
test_scene = scenes_test(
    SCENES,
    "start-80x24 play-60x18 play-80x24 play-120x40 light-80x24 unaided-80x24 "
    "20-machines-80x24 jackpot-win-80x24 pachislot-80x24 pachislot-120x40 maths-80x24 "
    "lost-80x24 drift-80x24 drift-review-80x24 details-80x24 lost-120x40 replay-80x24 "
    "replay-120x40 share-80x24",
)


def test_too_small(snap_compare):
    assert snap_compare(app_for(new_game()), terminal_size=(40, 10), run_before=settle)


def test_staying(snap_compare, monkeypatch):
    monkeypatch.setattr(stay, "PULLS_A_SECOND", 0.001)  # so that it makes only its first pull

    async def start(pilot):
        await pilot.press("s")
        await until(pilot, lambda: "Staying" in text(pilot) and "39/100" in text(pilot))

    app = app_for(played("gittins", made=38, seed=8), animated=True)
    assert snap_compare(app, run_before=start, has_snapshot=False)


@pytest.mark.parametrize(("age", "shows"), [(0.75, "coins a pull"), (2.0, "was best")])
def test_reveal(snap_compare, monkeypatch, age, shows):
    monkeypatch.setattr(ending, "time", clock := Clock())

    async def wait(pilot):
        await until(pilot, lambda: "Game over" in text(pilot))
        clock.now += age
        await until(pilot, lambda: shows in text(pilot))

    app = app_for(played("gittins", seed=8), animated=True)
    assert snap_compare(app, run_before=wait, has_snapshot=age > 1)

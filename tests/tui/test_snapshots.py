"""A picture of every screen state. docs/architecture.md says how to update them."""

from functools import partial
from typing import NamedTuple

import pytest
from textual.widgets import Input

from slotgame.lab.own_agent import own_agent
from slotgame.storage.folder import data_folder
from slotgame.tui.parts.floor import Motion
from slotgame.tui.screens.history import HistoryScreen
from slotgame.tui.screens.replay import ReplayScreen
from tests.support import new_game, played, saved
from tests.tui.support import all_text, app_for, press, settle, watching


class Scene(NamedTuple):
    first: object  # makes the game or the screen to open
    keys: str = ""
    shows: str = ""  # checked before the picture is
    motion: Motion | None = None


def history():
    for n in range(14):
        saved(played(seed=n, minute=n, advised=n % 3 > 0, rival="gittins" if n > 10 else None))
    saved(played(made=12, minute=20, hall="jackpot"))
    (data_folder() / "broken.json").write_text("{")
    return HistoryScreen()


def unsaved():
    data_folder().write_text("a file, where the folder should be")
    return midgame()


def replay(**options):
    return lambda: ReplayScreen(played("epsilon-greedy", seed=8, **options))


def failing(view):
    return view.mean if view.total < 20 else None


midgame = partial(played, made=37, seed=8)
race = partial(watching, "ucb", "thompson", "greedy", "gittins", seed=8)
long_run = partial(watching, "ucb", "greedy", preset="auer-11", pulls=20_000, seed=7)

SCENES = {
    "start": Scene(new_game, shows="press 1 to 5"),
    "play": Scene(midgame, "space", "P(best)"),
    "spin": Scene(midgame, "space", "· · ·", Motion(0.15, 1)),
    "light": Scene(midgame, "space t", "62 pulls left"),
    "unaided": Scene(midgame, "space a", "Your lead"),
    "unsaved": Scene(unsaved, "space", "not being saved"),
    "2-machines": Scene(partial(midgame, machines=2), "space", "1-2/enter"),
    "10-machines": Scene(partial(midgame, machines=10), "space", "0-9/enter"),
    "20-machines": Scene(partial(midgame, machines=20), "space", "pull 38/100"),
    "maths": Scene(midgame, "m right", "KL bound"),
    "help": Scene(new_game, "?", "bandit problem"),
    "menu": Scene(new_game, "n", "Daily hall"),
    "custom-game": Scene(new_game, "n c", "a challenge code sets"),
    "won": Scene(partial(played, "gittins", seed=1), shows="Not one mistake"),
    "lost": Scene(partial(played, "greedy", seed=7), shows="skipping machine"),
    "lucky": Scene(partial(played, seed=474), "right", "but by luck"),
    "long-result": Scene(partial(played, machines=10, pulls=300), shows="gave up about"),
    "share": Scene(played, "s", "slotgame play 0000-8Q2G-7DXE"),
    "hand-in": Scene(played, "e", "your name"),
    "replay": Scene(replay(), "] ]", "At pull 14, machine"),
    "history": Scene(history, "down", "Your level over"),
    "no-history": Scene(HistoryScreen, shows="No games yet"),
    "watch": Scene(partial(watching, "ucb", seed=8), "down down right s", "ucb pulls"),
    "watch-end": Scene(partial(watching, "ucb", seed=8), "end", "new hall"),
    "watch-failed": Scene(partial(watching, own_agent("my.py:choose", failing)), "end", "failed"),
    "agents": Scene(race, "a", "[✓] thompson"),
    "race": Scene(race, "end up", "share of pulls"),
    "race-log": Scene(race, "end x", "log scale"),
    "long-run": Scene(long_run, "end", "Lai–Robbins"),
    "jackpot": Scene(partial(midgame, hall="jackpot"), "space", "PAYS"),
    "jackpot-win": Scene(
        partial(played, "thompson", 35, hall="jackpot"), "", "pull 35/100", Motion(0.8, 5)
    ),
    "jackpot-result": Scene(partial(played, hall="jackpot"), shows="ladder"),
    "normal": Scene(partial(played, made=37, hall="normal"), "space", "pull 38/1,000"),
    "normal-result": Scene(partial(played, hall="normal", pulls=60), shows="gave up about"),
    "pachislot": Scene(partial(played, made=9, hall="pachislot"), "space", "BIG"),
    "pachislot-maths": Scene(partial(played, made=9, hall="pachislot"), "m", "each setting"),
    "pachislot-result": Scene(partial(played, hall="pachislot"), shows="gittins by"),
    "pachislot-replay": Scene(replay(hall="pachislot"), "down down", "sitting 8/40"),
}


async def stage(scene, pilot):
    await settle(pilot)
    for key in scene.keys.split():
        await press(pilot, key)
    screen = pilot.app.screen
    for box in screen.query(Input):
        box.cursor_blink = False
    if scene.motion:
        screen.animation.motion = scene.motion
        screen.redraw()
        await settle(pilot)
    assert scene.shows
    assert scene.shows in all_text(pilot)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])
@pytest.mark.parametrize("name", SCENES)
def test_screen(snap_compare, name, size):
    scene = SCENES[name]
    assert snap_compare(
        app_for(scene.first()), terminal_size=size, run_before=partial(stage, scene)
    )


def test_too_small(snap_compare):
    assert snap_compare(app_for(new_game()), terminal_size=(40, 10), run_before=settle)

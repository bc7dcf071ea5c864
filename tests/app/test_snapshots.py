from tests.support import new_game
from tests.ui.support import Scene, menu_key, scenes_test

SCENES = {
    "help": Scene(new_game, "?", "bandit problem"),
    "menu": Scene(new_game, "n", "Daily game"),
    "custom-game": Scene(new_game, f"n {menu_key('Custom game')}", "a challenge code sets"),
}
test_scene = scenes_test(SCENES, "help-80x24 menu-80x24 custom-game-80x24")

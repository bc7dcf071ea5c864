from tests.support import played
from tests.ui.support import Scene, scenes_test

SCENES = {
    "hand-in": Scene(played, "e", "your name"),
}
test_scene = scenes_test(SCENES, "hand-in-80x24")

from slotgame.features.history.screen import HistoryScreen
from slotgame.storage.folder import data_folder
from tests.support import played, saved
from tests.ui.support import Scene, scenes_test


def history():
    for n in range(14):
        saved(played(seed=n, minute=n, advised=n % 3 > 0, rival="gittins" if n > 10 else None))
    saved(played(made=12, minute=20, hall="jackpot"))
    (data_folder() / "broken.json").write_text("{")
    return HistoryScreen()


SCENES = {
    "history": Scene(history, "down", "Your level over"),
    "no-history": Scene(HistoryScreen, shows="No games yet"),
}
test_scene = scenes_test(SCENES, "history-80x24 history-120x40")

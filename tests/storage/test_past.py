from datetime import UTC, date, datetime

from slotgame.features.history.store import read_history
from slotgame.game.codes import daily
from slotgame.storage.game_file import GameFile
from slotgame.storage.loading import load
from slotgame.storage.past import daily_streak, is_repeat
from tests.support import played, saved


def test_the_streak_counts_days_in_a_row_whose_daily_game_was_finished_on_the_day(monkeypatch):
    def play_daily(game_of, on, pulls=100):
        seed = daily(date(2027, 3, game_of)).deal.seed
        game = played([0] * pulls, seed=seed, advisor_allowed=False, advised=False)
        game.started = datetime(2027, 3, on, 23, 59, tzinfo=UTC)
        saved(game)

    for day in 1, 3, 4, 4, 5:
        play_daily(day, on=day)
    play_daily(2, on=3)
    play_daily(6, on=6, pulls=99)

    def streak_on(day):
        monkeypatch.setattr("slotgame.game.codes.today", lambda: date(2027, 3, day))
        return daily_streak()

    assert [streak_on(day) for day in range(1, 8)] == [1, 1, 1, 2, 3, 3, 0]


def test_a_first_try_that_ends_after_its_repeat_is_a_repeat_too():
    begun = saved(played(made=5, pulls=10))
    saved(played(pulls=10, minute=1))
    file = GameFile.resume(str(begun))
    for _ in range(5):
        file.game.pull(0)
    file.save()
    file.close()
    assert is_repeat(load(begun))
    history = read_history()
    assert ([entry.repeat for entry in history.entries], history.records) == ([True, True], [])


def test_a_first_try_that_ends_before_its_repeat_still_counts():
    first = GameFile(played(made=9, pulls=10))
    first.save()
    saved(played(made=5, pulls=10, minute=1))
    first.game.pull(0)
    first.save()
    saved(played(pulls=10, minute=2))
    first.save()
    assert [entry.repeat for entry in read_history().entries] == [True, True, False]

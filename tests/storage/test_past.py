from datetime import UTC, date, datetime

from slotgame.game.codes import daily
from slotgame.storage.past import daily_streak
from tests.support import played, saved


def test_the_streak_counts_days_in_a_row_whose_daily_hall_was_finished_on_the_day():
    def play_daily(hall_of, on, pulls=100):
        seed = daily(date(2027, 3, hall_of)).deal.seed
        game = played([0] * pulls, seed=seed, advisor_allowed=False, advised=False)
        game.started = datetime(2027, 3, on, 23, 59, tzinfo=UTC)
        saved(game)

    for day in 1, 3, 4, 4, 5:
        play_daily(day, on=day)
    play_daily(2, on=3)
    play_daily(6, on=6, pulls=99)
    streaks = [daily_streak(date(2027, 3, day)) for day in range(1, 8)]
    assert streaks == [1, 1, 1, 2, 3, 3, 0]

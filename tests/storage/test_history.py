import json
from datetime import UTC, date, datetime

import pytest

from slotgame.game.codes import daily
from slotgame.storage.history import daily_streak, is_repeat, read_history
from tests.support import played, saved


def test_the_record_is_kept_by_rival_and_advisor_with_a_running_margin():
    games = [played(seed=n, minute=n, advised=n < 4) for n in range(6)]
    for game in (*games, played(rival="greedy", seed=6, minute=6), played(made=9, minute=7)):
        saved(game)
    margins = [game.you.coins(100) - game.rival.coins(100) for game in games]
    history = read_history()
    records = history.records
    assert [entry.pulls_made for entry in history.entries] == [9] + [100] * 7
    assert [(r.rival, r.advisor) for r in records] == [
        ("ucb", True),
        ("ucb", False),
        ("greedy", True),
    ]
    assert records[0].running == [sum(margins[:n]) for n in range(5)]
    assert records[0].won == sum(margin > 0 for margin in margins[:4])
    assert records[0].lost == sum(margin < 0 for margin in margins[:4])
    assert records[1].margin == sum(margins[4:])
    assert not history.refused


@pytest.mark.parametrize(
    ("earlier", "repeat"),
    [
        ({}, True),
        ({"made": 5}, True),
        ({"rival": "greedy"}, True),
        ({"pulls": 30, "machines": 6}, True),
        ({"seed": 33}, False),
        ({"hall": "jackpot"}, False),
        ({"means": "1,0,0,0,0"}, False),
    ],
)
def test_a_game_on_machines_already_played_is_a_repeat_and_is_not_counted(earlier, repeat):
    first, second = played(**{"pulls": 20} | earlier), played(pulls=20, minute=1)
    path = saved(first)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2))
    saved(second)
    assert (is_repeat(first), is_repeat(second)) == (False, repeat)
    history = read_history()
    assert [entry.repeat for entry in history.entries] == [repeat, False]
    counted = [game for game in (first, second) if game.you.finished and not is_repeat(game)]
    assert sum(r.won + r.tied + r.lost for r in history.records) == len(counted)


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

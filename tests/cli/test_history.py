import csv
import json
from datetime import UTC, datetime

from slotgame.game.codes import daily
from tests.support import played, saved


def test_history_lists_games_newest_first_in_every_format(slotgame, data):
    assert slotgame("history --format json").json["games"] == []
    done, begun = saved(played("gittins")), saved(played("gittins", made=4, minute=1))
    (data / "cut.json").write_text("{")
    games = slotgame("history --format json").json["games"]
    assert [(game["file"], game["finished"], game["pulls_made"]) for game in games] == [
        (str(begun), False, 4),
        (str(done), True, 100),
    ]
    rows = csv.DictReader(slotgame("history --format csv").out.splitlines())
    assert [int(row["coins"]) for row in rows] == [game["coins"] for game in games]
    _, table, warnings = slotgame("history")
    assert "ucb    classic  with       0     0     1      -2" in table
    assert "cut.json: it is cut short" in warnings


def test_a_game_from_year_1_is_named_and_the_others_are_listed(slotgame):
    odd = saved(played(seed=4))
    saved(played())
    odd.write_text(
        json.dumps(json.loads(odd.read_text()) | {"started": "0001-01-01T00:00:00+09:00"})
    )
    status, table, warnings = slotgame("history")
    assert (status, table.count("classic 5×100")) == (0, 1)
    assert f"{odd.name}: its start, 0001-01-01," in warnings


def test_the_daily_hall_is_named_and_its_second_try_is_marked(slotgame):
    for hour in 1, 2:
        started = datetime(2020, 5, 6, hour, tzinfo=UTC)
        game = played(seed=daily(started.date()).deal.seed, advisor_allowed=False, advised=False)
        game.started = started
        saved(game)
    second, first = (line for line in slotgame("history").out.splitlines() if "2020-05-06" in line)
    assert "daily hall" in first
    assert (first.endswith("repeat"), second.endswith("repeat")) == (False, True)
    document = slotgame("history --format json").json
    assert [(g["daily"], g["repeat"]) for g in document["games"]] == [(True, True), (True, False)]
    assert [r["won"] + r["tied"] + r["lost"] for r in document["records"]] == [1]

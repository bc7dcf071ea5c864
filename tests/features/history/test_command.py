import csv
import json
import re
import statistics
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from slotgame.game.codes import daily
from tests.support import every_hall, played, saved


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
    assert "ucb    classic  with       0     0     1    -2" in table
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


def test_the_daily_game_is_named_and_its_second_try_is_marked(slotgame):
    for hour in 1, 2:
        started = datetime(2020, 5, 6, hour, tzinfo=UTC)
        game = played(seed=daily(started.date()).deal.seed, advisor_allowed=False, advised=False)
        game.started = started
        saved(game)
    second, first = (line for line in slotgame("history").out.splitlines() if "2020-05-06" in line)
    assert "daily game" in first
    assert ("repeat" in first, "repeat" in second) == (False, True)
    document = slotgame("history --format json").json
    assert [(g["daily"], g["repeat"]) for g in document["games"]] == [(True, True), (True, False)]
    assert [r["won"] + r["tied"] + r["lost"] for r in document["records"]] == [1]


def test_the_level_stands_among_the_agents_once_there_are_five_games(slotgame):
    for n in range(5):
        assert slotgame("history --format json").json["level"] is None
        saved(played("ucb", seed=n, minute=n, pulls=30, advised=n < 2))
    document = slotgame("history --format json").json
    level, cost = document["level"], [game["given_up"] for game in document["games"]]
    assert (level["games"], level["pulls"]) == (5, 30)
    assert level["you"]["given_up"] == pytest.approx(statistics.mean(cost))
    assert level["you"]["given_up_se"] == pytest.approx(statistics.stdev(cost) / 5**0.5)
    table = slotgame("history").out
    assert "latest 5 games (2 with the advisor)" in table
    assert re.search(rf"perfect play +100\s+YOU +{level['you']['level']:.0f}  ± \d+\s+ucb", table)


@every_hall
def test_coins_are_exact_and_whole_coins_are_integers(slotgame, hall):
    games = [played("random", hall=hall, seed=n, minute=n, pulls=7) for n in range(3)]
    decimals = games[0].deal.hall.display.coin_decimals
    files = [json.loads(saved(game).read_text(), parse_float=Decimal) for game in games]
    coins = [sum(file["pulls"]["outcome"]["coins"]) for file in files]
    assert {file["slotgame"] for file in files} == {2 if decimals else 1}
    document = json.loads(slotgame("history --format json").out, parse_float=Decimal)
    assert [game["coins"] for game in document["games"]] == coins[::-1]
    lead = document["records"][0]["margin"]
    assert lead == sum(coins) - sum(file["rival"]["coins"] for file in files)
    assert {type(lead), type(document["games"][0]["coins"])} == {Decimal if decimals else int}
    assert all(value == round(value, decimals) for value in coins)

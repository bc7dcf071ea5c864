import json

import pytest

from slotgame.bandit.halls import HALLS
from slotgame.features.history import store
from slotgame.features.history.rules import measure_level
from slotgame.features.history.store import read_history
from slotgame.features.history.words import games_table
from slotgame.game.review import Review
from slotgame.storage.past import is_repeat
from tests.support import every_hall, played, saved


@every_hall
def test_a_player_who_pulls_like_an_agent_has_that_agents_level(hall):
    for n in range(5):
        saved(played("ucb", hall=hall, seed=n, minute=n, pulls=20))
    level = measure_level(read_history().entries)
    agents = {average.name: average for average in level.agents}
    assert level.you[1:] == pytest.approx(agents["ucb"][1:], rel=1e-3)
    assert 0 < level.you.given_up < agents["random"].given_up


def test_the_level_counts_the_latest_twenty_first_tries_of_the_kind_most_played():
    kinds = [
        *({"seed": n} for n in range(22)),
        {"seed": 21},
        {"seed": 30, "means": "1,0,0,0,0"},
        {"seed": 31, "machines": 3},
        {"seed": 32, "hall": "pachislot", "machines": 5},
        {"seed": 33, "made": 4},
    ]
    for minute, kind in enumerate(kinds):
        saved(played("random", minute=minute, pulls=10, **kind))
    entries = read_history().entries
    level = measure_level(entries)
    assert (str(level.kind), level.games) == ("classic, 5 machines, 10 pulls", 20)
    assert level.you.given_up == pytest.approx(sum(e.given_up for e in entries[5:25]) / 20)


@pytest.mark.parametrize(("limit", "value"), [("PRICED_GAMES", 2), ("PRICED_PULLS", 25)])
def test_only_the_latest_finished_games_are_priced(monkeypatch, limit, value):
    monkeypatch.setattr(store, limit, value)
    for n, made in enumerate((10, 10, 10, 4)):
        saved(played(made=made, seed=n, minute=n, pulls=10))
    assert [e.given_up is not None for e in read_history().entries] == [False, True, True, False]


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


def test_a_hall_of_a_match_is_listed_as_one():
    path = saved(played())
    path.rename(path.with_name("20270101-000000-match-0a1b2c3d-01.json"))
    assert games_table(read_history().entries).rows[0][1] == "match 5×100"


def test_the_history_lists_the_lead_and_the_cost_that_the_review_gave():
    games = [played(seed=n, minute=-n, hall=hall, pulls=30) for n, hall in enumerate(HALLS)]
    for game in games:
        saved(game)
    for game, past in zip(games, read_history().entries, strict=True):
        assert past.margin == game.margin
        if past.given_up is not None:
            assert past.given_up == pytest.approx(Review.of(game).you.given_up, abs=1e-4)

import json

import numpy as np
import pytest

from slotgame.bandit.halls import HALLS
from slotgame.features.history import store
from slotgame.features.history.rules import Skill, measure_level
from slotgame.features.history.store import read_history
from slotgame.features.history.words import games_table
from slotgame.game.review import Review
from slotgame.storage.past import is_repeat
from tests.benchmarks.level import PLAYERS, level_after_ten_games
from tests.support import every_priced_hall, played, saved


@every_priced_hall
def test_a_player_who_pulls_like_ucb_has_its_level(hall):
    for n in range(5):
        saved(played("ucb", hall=hall, seed=n, minute=n, pulls=20))
    level = measure_level(read_history().entries)
    assert level.you.level == pytest.approx(level.ucb.level, rel=1e-3)
    assert level.you.cost.mean > 0


def test_the_level_counts_the_latest_twenty_first_tries_of_any_hall_with_costs():
    counted = [*({"seed": n} for n in range(20)), {"seed": 31, "machines": 3}, {"hall": "jackpot"}]
    others = [{"seed": 19}, {"seed": 30, "means": "1,0,0,0,0"}, {"hall": "drift"}, {"made": 4}]
    for minute, kind in enumerate(counted + others):
        saved(played("random", minute=minute, pulls=10, **kind))
    entries = read_history().entries
    assert measure_level(entries).games == entries[4:24]


def test_the_level_is_the_share_of_the_blind_cost_that_was_saved_with_halls_on_one_scale():
    skill = Skill.of("you", np.array([1.0, 30]), np.array([10.0, 100]), np.array([1.0, 10]))
    assert skill.level == pytest.approx((80, 10))
    assert Skill.of("you", np.array([9.0, 9]), np.ones(2), np.ones(2)).level.mean == 0


def test_ten_games_put_four_players_in_their_order():
    for first_seed in 0, 10, 20:
        levels = [level_after_ten_games(agent, first_seed) for agent in PLAYERS]
        assert min(np.diff(levels)) > 3
        assert (levels[0], levels[-1]) == pytest.approx((0, 100), abs=6)


@pytest.mark.parametrize(("limit", "value"), [("PRICED_GAMES", 2), ("PRICED_PULLS", 25)])
def test_only_the_latest_finished_games_are_priced(monkeypatch, limit, value):
    monkeypatch.setattr(store, limit, value)
    for n, made in enumerate((10, 10, 10, 4)):
        saved(played(made=made, seed=n, minute=n, pulls=10))
    assert [e.cost is not None for e in read_history().entries] == [False, True, True, False]


def test_the_record_is_kept_by_rival_and_advisor_with_a_running_lead():
    games = [played(seed=n, minute=n, advised=n < 4) for n in range(6)]
    for game in (*games, played(rival="greedy", seed=6, minute=6), played(made=9, minute=7)):
        saved(game)
    leads = [game.you.coins(100) - game.rival.coins(100) for game in games]
    history = read_history()
    records = history.records
    assert [entry.pulls_made for entry in history.entries] == [9] + [100] * 7
    assert [(r.rival, r.advisor) for r in records] == [
        ("ucb", True),
        ("ucb", False),
        ("greedy", True),
    ]
    running = [entry.running_lead for entry in history.entries[::-1][:4]]
    assert running == [sum(leads[:n]) for n in range(1, 5)]
    assert records[0].lead == running[-1]
    assert records[0].won == sum(lead > 0 for lead in leads[:4])
    assert records[0].lost == sum(lead < 0 for lead in leads[:4])
    assert records[1].lead == sum(leads[4:])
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


def test_a_round_of_a_match_is_listed_as_one():
    path = saved(played())
    path.rename(path.with_name("20270101-000000-match-0a1b2c3d-01.json"))
    assert games_table(read_history().entries).rows[0][1] == "match 5×100"


def test_the_history_lists_the_lead_and_the_cost_that_the_review_gave():
    games = [played(seed=n, minute=-n, hall=hall, pulls=30) for n, hall in enumerate(HALLS)]
    for game in games:
        saved(game)
    for game, past in zip(games, read_history().entries, strict=True):
        assert past.lead == game.final_lead
        if past.cost is not None:
            assert past.cost == pytest.approx(Review.of(game).you.cost, abs=1e-4)

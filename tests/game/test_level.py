import pytest

from slotgame.game.level import measure_level
from slotgame.storage import history
from slotgame.storage.history import read_history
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
    monkeypatch.setattr(history, limit, value)
    for n, made in enumerate((10, 10, 10, 4)):
        saved(played(made=made, seed=n, minute=n, pulls=10))
    assert [e.given_up is not None for e in read_history().entries] == [False, True, True, False]

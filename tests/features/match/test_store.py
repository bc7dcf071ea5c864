import json

import pytest

from slotgame.errors import InputError
from slotgame.features.match.store import MatchFile, match_of, rivals_beaten, unfinished_match
from slotgame.lab.own_agent import own_agent
from slotgame.storage.loading import load
from tests.features.match.support import finished_match, saved_match
from tests.support import played, saved


def resumed(path):
    file = MatchFile.resume(path)
    file.close()
    return file


@pytest.mark.parametrize(("rounds", "more_pulls"), [(0, 1), (2, 0), (2, 7), (10, 0)])
def test_a_match_resumes_from_wherever_it_was_cut_off(rounds, more_pulls):
    before = saved_match(rounds, more_pulls)
    after = resumed(unfinished_match())
    assert after.match.leads == before.match.leads
    assert len(after.match.played) == rounds
    assert after.round_has_begun == bool(more_pulls)


def test_the_rounds_are_ordinary_games_of_the_first_format(data):
    file = saved_match(3)
    rounds = sorted(data.glob("*.json"))
    assert [load(path).final_lead for path in rounds] == file.match.leads
    for path in data.glob("*.json"):
        assert json.loads(path.read_text())["slotgame"] == 1
        assert match_of(path) == file.path


def test_a_match_is_held_by_one_terminal_at_a_time():
    path = saved_match(1).path
    first = MatchFile.resume(path)
    with pytest.raises(InputError, match="another terminal"):
        MatchFile.resume(path)
    first.close()
    assert len(resumed(path).match.played) == 1


def test_a_rival_or_a_seed_finds_only_its_own_match():
    older, newer = saved_match(0, 1, seed=1, rival="imed"), saved_match(0, 1, seed=2)
    assert unfinished_match() == unfinished_match("ucb", 2) == newer.path
    assert unfinished_match("imed") == unfinished_match(seed=1) == older.path
    assert unfinished_match("imed", 2) is None


def test_a_win_beats_the_rival_unless_the_machines_were_known():
    lost = finished_match(like="random", rival="ucb1")
    again = finished_match(rival="ucb1")
    assert lost.lead < 0 < again.lead
    assert (again.repeat, again.next_rival, rivals_beaten()) == (True, None, set())
    assert finished_match(rival="ucb1", seed=2).next_rival == "thompson"
    assert rivals_beaten() == {"ucb1"}
    assert unfinished_match() is None


def test_a_saved_match_never_loads_a_users_file(tmp_path):
    source, trace = tmp_path / "my.py", tmp_path / "ran"
    source.write_text(f"open({str(trace)!r}, 'w')\ndef choose(view): return view.mean")
    agent = own_agent(f"{source}:choose", lambda view: view.mean)
    before = saved_match(1, rival=agent)
    after = resumed(before.path).match
    assert (after.leads, after.rival) == (before.match.leads, None)
    assert after.deal_next().rival.name == "ucb"
    assert not trace.exists()


def test_a_damaged_round_is_named_and_left_as_it_is(data):
    path = saved_match(2).path
    second = data / f"{path.stem}-02.json"
    second.write_text("{")
    for _ in range(2):  # the first try must let go of the lock
        with pytest.raises(InputError, match=r"-02\.json.*cut short"):
            MatchFile.resume(path)
    assert second.read_text() == "{"


def test_a_damaged_match_does_not_hide_the_others(data):
    path = saved_match(1).path
    (data / "matches" / "broken.json").write_text("{")
    assert unfinished_match() == path


def test_another_game_in_a_rounds_place_is_refused(data):
    path = saved_match(2).path
    saved(played()).replace(data / f"{path.stem}-02.json")
    with pytest.raises(InputError, match="is not one of its rounds"):
        MatchFile.resume(path)

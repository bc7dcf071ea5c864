import json
from pathlib import Path

import pytest

from slotgame.errors import InputError
from slotgame.game.game import Game
from slotgame.lab.own_agent import own_agent
from slotgame.storage.loading import load, load_all
from slotgame.storage.saved import encode
from tests.support import every_hall, new_game, played, saved

# Files that a release wrote. Never regenerate them.
KEPT = Path(__file__).parent / "format-1"


@pytest.mark.parametrize(
    ("name", "made", "coins", "rival", "rival_coins"),
    [
        ("classic", 12, 6, "ucb", 5),
        ("jackpot", 9, 7, "thompson", 24),
        ("pachislot", 6, 149, "gittins", -38),
    ],
)
def test_a_file_of_format_1_opens_whole(name, made, coins, rival, rival_coins):
    game = load(KEPT / f"{name}.json")
    assert (game.deal.hall.name, game.you.made, game.you.coins(made)) == (name, made, coins)
    assert (game.rival.name, game.rival.coins(game.deal.pulls)) == (rival, rival_coins)
    assert encode(game) == (KEPT / f"{name}.json").read_bytes()


@every_hall
def test_a_game_comes_back_as_it_was_saved(hall):
    game = played(made=17, hall=hall, rival="thompson")
    game.player, game.variance, game.advised[3] = "山田 [/x]", 0.5, False
    back = load(saved(game))
    for name in ("deal", "player", "variance", "advised", "started", "advisor_allowed"):
        assert getattr(back, name) == getattr(game, name)
    assert back.you.machines.tolist() == game.you.machines.tolist()
    assert back.rival.machines.tolist() == game.rival.machines.tolist()


def test_the_largest_seed_and_fixed_means_survive():
    game = played(seed=2**64 - 1, means="0.1,0.7000000000000001")
    assert load(saved(game)).deal == game.deal


@pytest.mark.parametrize("error", [0.01, -0.01, 0.001])
def test_hundredths_of_a_coin_are_checked_exactly(error):
    path = saved(played(hall="normal", pulls=50, means="-1,0.5"))
    document = json.loads(data := path.read_bytes())
    assert min(document["pulls"]["outcome"]["coins"]) < 0
    assert encode(load(path)) == data
    path.write_bytes(set_last("pulls", "outcome", "coins", to=lambda coins: coins + error)(data))
    with pytest.raises(InputError, match="from pull 50"):
        load(path)
    document["rival"]["coins"] += error
    path.write_text(json.dumps(document))
    with pytest.raises(InputError, match="rival's coins"):
        load(path)


def reindented(text):
    return json.dumps(json.loads(text), indent="\t", sort_keys=True)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: reindented(text).replace("\n", "\r\n"),
        lambda text: "\n" + text.strip(),
        lambda text: json.dumps(json.loads(text, parse_int=float)),
    ],
)
def test_a_game_that_an_editor_saved_again_opens_alike(resave):
    path = saved(played())
    before = path.read_bytes()
    path.write_bytes(resave(before.decode()).encode())
    assert encode(load(path)) == before


def edited(change):
    def edit(data):
        document = json.loads(data)
        change(document)
        return json.dumps(document).encode()

    return edit


def set_last(*keys, to):
    def change(document):
        for key in keys:
            document = document[key]
        document[-1] = to(document[-1])

    return edited(change)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-40], "cut short"),
        (lambda data: b"", "cut short"),
        (lambda data: b"[" * 100_000, "not JSON"),
        (lambda data: data + b" " * 10_000_000, "over 10 MB"),
        (lambda data: data.decode().encode("utf-16"), "not UTF-8"),
        (lambda data: b"[1, 2]", "not a saved game"),
        (lambda data: b'{"slotgame": 3}', "format 3"),
        (edited(lambda game: game.update(slotgame=3)), "format 3"),
        (edited(lambda game: game.update(started="0001-01-01T00:00:00+09:00")), "0001-01-01"),
        (edited(lambda game: game.update(started="9999-12-31T23:59:59-09:00")), "9999-12-31"),
        (set_last("pulls", "outcome", "coins", to=lambda coins: coins + 0.25), "from pull 100"),
        (edited(lambda game: game.pop("pulls")), "damaged"),
        (edited(lambda game: game["deal"].update(seed=4)), "do not match its seed"),
        (edited(lambda game: game["deal"].update(seed=2**64)), "seed is over"),
        (edited(lambda game: game["deal"].update(pulls=10**9)), "10,000"),
        (edited(lambda game: game["deal"].update(hall="casino")), "casino"),
        (edited(lambda game: game["rival"].update(coins=0)), "rival's coins"),
        (edited(lambda game: game["pulls"]["advisor"].pop()), "differ in length"),
        (set_last("pulls", "outcome", "coins", to=lambda coins: 1 - coins), "from pull 100"),
        (set_last("pulls", "outcome", "coins", to=lambda coins: 10**30), "from pull 100"),
        (set_last("pulls", "machine", to=lambda machine: 6), "from pull 100"),
        (set_last("pulls", "machine", to=lambda machine: -1), "from pull 100"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause_and_left_alone_while_others_load(spoil, cause):
    good, bad = saved(played()), saved(played())
    bad.write_bytes(spoiled := spoil(bad.read_bytes()))
    games, refused = load_all([bad, good])
    assert list(games) == [str(good)]
    assert cause in str(refused[str(bad)])
    with pytest.raises(InputError, match=bad.name):
        load(bad)
    assert bad.read_bytes() == spoiled


@pytest.mark.parametrize("rival_finished", [True, False])
def test_a_saved_game_never_runs_the_file_that_it_names(tmp_path, rival_finished):
    trap = tmp_path / "trap.py"
    trap.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    game = Game.new(new_game().deal, own_agent(f"{trap}:choose", lambda view: -view.mean))
    if rival_finished:
        game.finish_rival()
    game.pull(0)
    back = load(saved(game))
    back.finish_rival()
    assert back.rival.name == (game.rival.name if rival_finished else "ucb")
    assert not (tmp_path / "ran").exists()


def test_a_file_of_format_2_opens_whole():
    path = KEPT.with_name("format-2") / "normal.json"
    game = load(path)
    assert (game.you.made, game.you.coins(9), game.rival.coins(12)) == (9, 9.59, 14.94)
    assert encode(game) == path.read_bytes()

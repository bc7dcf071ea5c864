import numpy as np
import pytest

from slotgame.bandit.agents import ucb_index
from slotgame.features.go.rules import search
from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.playouts import random_game
from slotgame.features.go.rules.points import PASS, move_name, read_move
from slotgame.features.go.rules.search import Search, share_out
from slotgame.features.go.rules.snapshot import LEADERS, VARIANCE
from tests.features.go.support import after, diagram, uct_beats_even_spread

# Whoever plays B7 decides whether White's corner lives, and with it the game.
VITAL_POINT = "...OXXX OOOOX.X XXXXXXX X.XXXXX XXXXXXX OOOOOOO O.O.O.O"


@pytest.fixture(scope="module")
def opening():
    finished = Search(after(Board(), "A1"), 6_000, seed=1)
    finished.run()
    return finished


def test_sharing_out_a_batch_equals_choosing_by_ucb_one_pull_at_a_time():
    pulls, wins = np.array([40.0, 9, 3, 25]), np.array([30.0, 4, 1, 16])
    counted = pulls.copy()
    for _ in range(50):
        counted[np.argmax(ucb_index(wins / pulls, counted**-0.5, pulls.sum(), VARIANCE))] += 1
    assert share_out(pulls, wins / pulls, 50).tolist() == (counted - pulls).tolist()
    assert share_out(np.array([5.0, 0, 0]), np.ones(3), 2).tolist() == [0, 1, 1]


@pytest.mark.parametrize("turn", Colour)
def test_it_finds_the_point_that_decides_life_and_death(turn):
    found = Search(diagram(VITAL_POINT, turn), 500, seed=0).run()
    assert move_name(found.choice) == "B7"
    assert found.win_rate > 0.8


def test_a_seed_and_a_playout_count_repeat_a_search():
    first, again, other = (Search(Board(), 300, seed).run() for seed in (1, 1, 2))
    assert first == again != other
    assert first.total == 300


def test_the_advisors_table_shows_the_ucb_that_the_search_uses(opening):
    found = opening.snapshot()
    pulls, wins = np.array(found.pulls[:LEADERS]), np.array(found.wins[:LEADERS])
    bonus = np.sqrt(VARIANCE / pulls * np.log(6_000))
    assert found.advice.ucb == pytest.approx(wins / pulls + bonus)
    assert found.advice.p_best.sum() == pytest.approx(1)
    assert list(found.pulls) == sorted(found.pulls, reverse=True)


def test_the_replies_to_a_move_are_machines_of_the_other_player(opening):
    found = opening.snapshot()
    replies = opening.snapshot(found.choice)
    assert replies.board == found.board.play(found.choice)
    pulls, wins = found.pulls[found.advice.pick], found.wins[found.advice.pick]
    assert pulls / 3 < replies.total < pulls
    their_mean, our_mean = sum(replies.wins) / replies.total, wins / pulls
    assert our_mean > 0.6
    assert their_mean == pytest.approx(1 - our_mean, abs=0.07)


def test_a_board_beyond_the_tree_has_moves_but_no_pulls(opening):
    beyond = opening.snapshot(*map(read_move, ["G7", "G1", "A7"]))
    assert (len(beyond.moves), beyond.total) == (45, 0)


def test_a_full_tree_stops_growing_and_the_search_goes_on(monkeypatch):
    monkeypatch.setattr(search, "MOST_MACHINES", 200)
    small = Search(Board(), 6_000, seed=0)
    found = small.run()
    assert found.total == 6_000
    assert sum(small.snapshot(move).total > 0 for move in found.moves) == 3  # of 48 each


def test_with_no_move_left_it_passes():
    full = diagram("X.X.XXX " + "XXXXXXX " * 6)
    assert Search(full, 100, seed=0).run().moves == (PASS,)
    assert Search(full.play(PASS), 100, seed=0).run().wins == (0,)


def test_a_random_game_is_played_to_its_end_from_a_chosen_move():
    start = after(Board(), "D4")
    game = random_game(start.play(read_move("C3")), seed=3)
    assert game.is_over
    assert game.moves[:2] == (read_move("D4"), read_move("C3"))
    assert game.undo().sensible_moves() == []
    assert game != random_game(start.play(read_move("C3")), seed=4)


# In each, Black's best move against random replies has a refutation, and a better move exists.
FIGHTS = [
    ".XXXX.X XXOOXXX OO.XOOX OOXOOOO X.X.XOO OOXOOX. O.O.O.O",
    "OOXX.X. ....X.X .XXO.OO OX.OOXO OOOXXXO X.XXOO. OOXX..O",
]


def test_with_equal_playouts_uct_wins_a_fight_from_either_side_against_an_even_spread():
    """Equal players would win half of these games. The benchmarks play whole ones."""
    wins = [
        uct_beats_even_spread(diagram(fight), uct, 4_000, number)
        for fight in FIGHTS
        for uct in Colour
        for number in range(4)
    ]
    assert sum(wins) >= 13, wins


def test_tied_machines_are_pulled_in_order_on_every_kind_of_cpu():
    assert share_out(np.zeros(40), np.full(40, 0.5), 25).tolist() == [1] * 25 + [0] * 15

from collections import Counter

import numpy as np
import pytest

from slotgame.features.go.rules.board import Board, Colour, Illegal
from slotgame.features.go.rules.playouts import Playouts, pick_one
from slotgame.features.go.rules.points import PASS, POINTS, points_in, read_move, sensible_points
from tests.features.go.support import area_lead, diagram, marked


def test_each_point_is_picked_equally_often():
    points = [0, 1, 6, 8, 27, 28, 29, 54]
    choices = np.full(40_000, sum(1 << point for point in points), np.uint64)
    counts = Counter(pick_one(choices, np.random.default_rng(0)).tolist())
    assert counts == {1 << point: pytest.approx(5_000, abs=250) for point in points}
    assert not pick_one(np.zeros(9, np.uint64), np.random.default_rng(0)).any()


def test_a_player_fills_its_false_eyes_and_never_its_true_ones():
    text = "eX.X.X. XXXXOXX ...X... .XXX.XO .XeXX.X .XXO.XO ......."
    position = diagram(text.replace("e", ".")).position
    true_eyes = marked(text, "e") | 1 << read_move("C7") | 1 << read_move("G7")
    assert sensible_points(*position) == position.empty ^ true_eyes


def test_batched_games_keep_the_rules_and_pass_only_when_out_of_moves():
    """Every move of every game is replayed by the one-game rules."""
    count, flight = 150, Playouts(np.random.default_rng(1))
    first_moves = np.resize([*POINTS, PASS], count)
    flight.start([Board()], np.array([count]), first_moves, np.arange(count))
    games, leads = dict.fromkeys(range(count), Board()), {}
    while len(flight):
        flight.try_a_move()
        for row, ticket in enumerate(flight.tickets.tolist()):
            game = games.get(ticket)
            if game is None or flight.black_to_move[row] == (game.turn is Colour.BLACK):
                continue
            own = game.position.stones(game.turn)
            move = next(points_in(int(flight.other[row]) & ~own), PASS)
            if game.why_illegal(move) is Illegal.SUPERKO:  # which playouts do not check
                del games[ticket]
                continue
            if not game.moves:
                assert move == first_moves[ticket]
            elif move == PASS:
                assert not game.sensible_moves()
            game = games[ticket] = game.play(move)
            assert game.position.stones(game.turn) == flight.own[row]
        leads.update(zip(*flight.collect(), strict=True))
    assert len(games) > 0.9 * count
    assert all(game.is_over and area_lead(game) == leads[n] for n, game in games.items())

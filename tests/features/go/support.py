"""Diagrams, whole games, and two simple players."""

from dataclasses import replace

import numpy as np

from slotgame.features.go.rules.board import KOMI, Board, Colour, Stones
from slotgame.features.go.rules.playouts import Playouts
from slotgame.features.go.rules.points import (
    PASS,
    POINTS,
    connected,
    groups,
    neighbours,
    read_move,
    row_and_column,
)
from slotgame.features.go.rules.scoring import score_as_it_stands
from slotgame.features.go.rules.search import Search, candidate_moves
from slotgame.features.go.rules.snapshot import Snapshot
from slotgame.features.go.store import GoFile


def diagram(text, turn=Colour.BLACK, komi=KOMI):
    """A board from its rows, top first: X is Black and O is White. Lower case marks dead stones."""
    marks = "".join(text.split()).upper()
    position = Stones(marked(marks, "X"), marked(marks, "O"))
    return Board(komi, turn=turn, positions=(position,))


def area_lead(board):
    """Black's area less White's, with every stone counted as alive, and before komi."""
    return score_as_it_stands(board).lead + board.komi


def marked(text, marks):
    points = zip(POINTS, "".join(text.split()), strict=True)
    return sum(1 << point for point, mark in points if mark in marks)


def after(game, names):
    for name in names.split():
        game = game.play(read_move(name))
    return game


def play_game(black, white):
    game = Board()
    while not game.is_over:
        game = game.play((black if game.turn is Colour.BLACK else white)(game))
    return game


def even_spread(game, playouts, seed):
    """A search with no ucb and no tree: the playouts are dealt out to the moves in turn."""
    rng = np.random.default_rng(seed)
    moves = rng.permutation(candidate_moves(game))
    each = playouts // len(moves) + 1  # rounded in its favour
    tickets = np.repeat(np.arange(len(moves)), each)
    flight, wins = Playouts(rng), np.zeros(len(moves))
    flight.start([game], np.array([len(tickets)]), moves[tickets], tickets)
    while len(flight):
        for _ in range(32):
            flight.try_a_move()
        ended, leads = flight.collect()
        np.add.at(wins, ended, (leads > game.komi) == (game.turn is Colour.BLACK))
    return Snapshot.of(game, moves.tolist(), [each] * len(moves), wins.tolist())


def uct_beats_even_spread(game, uct, playouts, number):
    """Plays on, with UCT as the colour `uct`, until both searches agree on who has won."""
    uct_chances = [0.5, 0.5]  # as each side last saw them
    while not game.is_over:
        seed = 1_000 * number + len(game.moves)
        if game.turn is uct:
            found = Search(game, playouts, seed).run()
            uct_chances[0] = found.win_rate
        else:
            found = even_spread(game, playouts, seed)
            uct_chances[1] = 1 - found.win_rate
        if min(uct_chances) > 0.85 or max(uct_chances) < 0.15:
            return uct_chances[0] > 0.5
        game = game.play(found.choice)
    return (area_lead(game) > game.komi) == (uct is Colour.BLACK)


def beginner(game, rng):
    """A stand-in for someone who has just learnt the rules, and looks no further than one move.

    It captures, runs from atari and avoids it, and plays near its own stones and off the edge.
    It stays out of its own small territories, and passes when nothing else is left.
    """
    position, turn = game.position, game.turn
    own, other = position.as_seen_by(turn)
    in_atari = sum(g for g in groups(own) if (neighbours(g) & position.empty).bit_count() == 1)
    territory = position.area(turn) if other else 0

    def appeal(move):
        then = game.play(move)
        group = connected(1 << move, then.position.stones(turn))
        if not then.just_captured and (neighbours(group) & then.position.empty).bit_count() == 1:
            return 0
        if then.just_captured or group & in_atari:
            return 10 + then.just_captured.bit_count() + (group & in_atari).bit_count()
        if territory >> move & 1:
            return 0
        off_edge = all(0 < line < 6 for line in row_and_column(move))
        near_own = bool(neighbours(neighbours(1 << move) | 1 << move) & own)
        return 1 + 2 * off_edge + near_own + rng.random()

    appeals = {move: appeal(move) for move in candidate_moves(game) if move != PASS}
    return max(appeals, key=appeals.get) if any(appeals.values()) else PASS


def save(file, game):
    file.game = game
    file.save()


def legal_points(board):
    return [point for point in POINTS if board.why_illegal(point) is None]


def saved_go(names="", **settings):
    """A closed file of a game after these moves, which the screen will then resume."""
    file = GoFile(seed=1)
    save(file, replace(file.game, seed=1, board=after(Board(), names), **settings))
    file.close()
    return file


# Each with Black's area less White's.
SEKIS = {
    "seki with no eye": (".XXX.OX OOOOOOX XXXXXXX X.X.X.X XXXXXXX OOOOOOO O.O.O.O", 5),
    "seki with an eye each": (".X.O.OX XXOOOOX OOXXXXX .OX.X.X OOXXXXX .OXX.XX OOXXXXX", 14),
    "seki of four stones against five": (
        ".X.O.OX XXXOOOX OOOXXXX OOOXX.X O.OXXXX OOOXX.X O.OXXXX",
        6,
    ),
}
# Black can make only one eye, but White must give up stones to show it.
ONE_EYE = ".O.O.O. OOOOOOO XXXXXXX XXXXXXX XXXXXXX X.OO.XX XXXXXXX"
# Black's wall is on D and White's on E. White has a doomed stone on B4.
WALLS = "D1 E1 D2 E2 D3 E3 D4 E4 D5 E5 D6 E6 D7 E7 pass B4"
# The same, but Black has bent the wall to win, and White has passed.
WON = "E1 F1 E2 F2 E3 F3 E4 F4 E5 F5 E6 F6 E7 F7 B6 B4 C3 G4 B2 pass"
# White has passed again, and its stone on A4 provably cannot live.
SETTLED = (
    "E1 F1 E2 F2 E3 F3 E4 F4 E5 F5 E6 F6 E7 F7 D4 A4 C4 pass B4 pass B5 pass B6 pass A6 pass "
    "B3 pass B2 pass A2 pass B7 pass B1 pass"
)
KO = "C4 D4 D5 E5 D3 E3 A1 F4 E4 G7 A2 D4"

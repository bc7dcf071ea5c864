"""The players of the Go benchmarks: our engine, OpenSpiel and GNU Go."""

import subprocess
import time
from contextlib import contextmanager

from slotgame.features.go.rules.board import KOMI
from slotgame.features.go.rules.player import choose_move, search_for
from slotgame.features.go.rules.points import PASS, RESIGN, SIZE, move_name, point_at
from tests.benchmarks import peers

SECONDS = 0.5  # of CPU time, for a move
LOSING, WINNING = 0.3, 0.9  # the two programs' win rates, in a game that is decided
# OpenSpiel numbers the points from A1, row by row, and then pass.
MOVES = [*(point_at(row, column) for row in reversed(range(SIZE)) for column in range(SIZE)), PASS]


def spiel_actions(game):
    return [MOVES.index(move) for move in game.moves]


def spiel_search(game, playouts, seed):
    rules = {"board_size": SIZE, "komi": game.komi}
    if len(game.moves) > 60:  # its games stop at move 98, which also keeps its playouts short
        rules["max_game_length"] = len(game.moves) + 40
    return peers.ask(peers.spiel_search, rules, spiel_actions(game), playouts, seed)


class OurEngine:
    """It chooses as `slotgame go --gtp` does, on a clock of CPU time."""

    def __init__(self, seed):
        self.seed, self.times, self.win_rate = 1_000 * seed, [], 0.5

    def __call__(self, game):
        began = time.process_time()
        found = search_for(game, SECONDS, self.seed + len(game.moves), time.process_time)
        move, self.win_rate = choose_move(found), found.win_rate
        self.times.append(time.process_time() - began)
        return move


class OpenSpiel:
    """Its own clock is the wall's, so it gets the playouts that fill SECONDS at its latest rate."""

    def __init__(self, seed):
        self.seed, self.times, self.win_rate, self.rate = 1_000 * seed, [], 0.5, 20_000

    def __call__(self, game):
        playouts = int(self.rate * SECONDS)
        found = spiel_search(game, playouts, self.seed + len(game.moves))
        if found["playouts"] == playouts:  # it stops early once it has solved the position
            self.rate = playouts / found["seconds"]
            self.times.append(found["seconds"])
        self.win_rate = found["win_rate"]
        moves = (MOVES[action] for action in found["actions"])
        return next(move for move in moves if game.why_illegal(move) is None)


def resigning(player, opponent):
    """The player, but it resigns once both programs agree that it has lost."""

    def choose(game):
        move = player(game)
        return RESIGN if player.win_rate < LOSING and opponent.win_rate > WINNING else move

    return choose


@contextmanager
def gnu_go(seed):
    """A function that asks GNU Go, at its default level of 10, about a game."""
    command = f"gnugo --mode gtp --boardsize {SIZE} --komi {KOMI} --seed {seed + 1}"
    rules = "--chinese-rules --positional-superko"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command.split(), *rules.split()], **pipes) as process:

        def send(line):
            print(line, file=process.stdin, flush=True)
            response = "".join(iter(process.stdout.readline, "\n"))
            assert response.startswith("="), (line, response)
            return response[1:].strip()

        def ask(game, question):
            send("clear_board")
            for number, move in enumerate(game.moves):
                send(f"play {'bw'[number % 2]} {move_name(move)}")
            return send(question)

        yield ask


def gnu_go_lead(ask, game):
    answer = ask(game, "final_score")
    return float(answer[2:]) if answer.startswith("B") else -float(answer[2:])

"""Go beside two other programs: OpenSpiel (see `peers`) and GNU Go (`gnugo`)."""

import random
import time
import tracemalloc
from collections import Counter
from itertools import product

import numpy as np

from slotgame.features.go.rules.board import KOMI, Board, Colour, Illegal
from slotgame.features.go.rules.player import (
    STRENGTHS,
    choose_move,
    start_search,
    stones_to_capture,
)
from slotgame.features.go.rules.points import PASS, POINTS, SIZE, move_name, neighbours, read_move
from slotgame.features.go.rules.scoring import score, winner
from slotgame.features.go.rules.search import Search, candidate_moves
from tests.benchmarks import go_screen, peers
from tests.benchmarks.go_players import (
    MOVES,
    SECONDS,
    OpenSpiel,
    OurEngine,
    gnu_go,
    gnu_go_lead,
    resigning,
    spiel_actions,
    spiel_search,
)
from tests.features.go.support import area_lead, beginner, play_game, uct_beats_even_spread


def game_as(number, ours, theirs):
    """Plays a game, as Black when `number` is even. Returns it and our colour."""
    if number % 2 == 0:
        return play_game(ours, theirs), Colour.BLACK
    return play_game(theirs, ours), Colour.WHITE


def go_rules(games=2_000):
    print("Random games beside OpenSpiel: legal moves and stones at every move, then the score")
    rng, counts = random.Random(0), Counter()
    bits = np.array([1 << move for move in MOVES[:-1]])
    rules = {"board_size": SIZE, "komi": KOMI, "max_game_length": 1_000}
    for number in range(games):
        game, all_reasons = Board(), []
        while not game.is_over:
            all_reasons.append(reasons := {point: game.why_illegal(point) for point in POINTS})
            legal = [point for point, reason in reasons.items() if reason is None]
            # Every other game fills eyes too and stops early, which leaves ragged areas to count.
            moves = [*legal, PASS, PASS] if number % 2 else candidate_moves(game)
            game = game.play(rng.choice(moves if len(game.moves) < 150 else [PASS]))
            counts.update(reason.name for reason in set(reasons.values()) if reason)
            counts.update(moves=1, captured=game.just_captured.bit_count())
        actions = spiel_actions(game)
        moments = peers.ask(peers.spiel_referee, rules, actions)
        for reasons, position, moment in zip(all_reasons, game.positions[1:], moments, strict=True):
            allowed, ending = ({MOVES[action] for action in each} - {PASS} for each in moment[:2])
            # OpenSpiel lets a longer repetition be played, and then ends the game.
            repeats = {point for point in allowed if reasons[point] is Illegal.SUPERKO}
            assert {point for point in POINTS if not reasons[point]} == allowed - repeats, game
            assert repeats <= ending, game
            planes = np.reshape(moment[2], (4, -1)).astype(bool)
            assert (bits[planes[0]].sum(), bits[planes[1]].sum()) == position, game
        for offset, result in (-0.5, 1), (0.5, -1):  # it tells only who won, so bracket the score
            with_komi = rules | {"komi": area_lead(game) + offset}
            assert peers.ask(peers.spiel_result, with_komi, actions) == result, game
    print(f"{games:,} games agree: {dict(counts)}")


def go_speed(rounds=5):
    print("Playouts a CPU-second, in a search at the highest strength")
    opening = ["D4", "D3", "C3", "E3", "C2", "E4", "E5", "F5", "D5", "F6", "E6", "D2"]
    for moves in [], opening:
        game, ours, theirs, steps = Board.from_moves(map(read_move, moves)), [], [], []
        for seed in range(rounds):
            search, first_step = Search(game, STRENGTHS["strong"], seed), len(steps)
            while not search.done:
                began = time.process_time()
                search.step()
                steps.append(time.process_time() - began)
            ours.append(search.finished / sum(steps[first_step:]))
            found = spiel_search(game, 15_000, seed)
            theirs.append(found["playouts"] / found["seconds"])
        print(
            f"after {len(moves)} moves: {np.median(ours):,.0f} against OpenSpiel's "
            f"{np.median(theirs):,.0f}, {np.median(ours) / np.median(theirs):.1f}×; "
            f"a step takes {1000 * np.median(steps):.1f} ms, and at worst {1000 * max(steps):.1f}"
        )


def go_memory():
    print("A search of 800,000 playouts")
    tracemalloc.start()
    search = Search(Board(), 800_000, seed=0)
    search.run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    began = time.process_time()
    _ = search.snapshot().advice
    seconds = time.process_time() - began
    print(f"{peak / 1e6:.0f} MB at most; a snapshot and its advice take {1000 * seconds:.1f} ms")


def go_openspiel(games=20):
    print(f"Against OpenSpiel's MCTS, at {SECONDS} CPU-seconds a move; every stone counts as alive")
    wins, our_times, their_times = Counter(), [], []
    for number in range(games):
        ours, theirs = OurEngine(number), OpenSpiel(number)
        game, colour = game_as(number, resigning(ours, theirs), resigning(theirs, ours))
        by_area = Colour.BLACK if area_lead(game) > game.komi else Colour.WHITE
        won = (winner(game) if game.resigned else by_area) is colour
        wins[colour.value] += won
        our_times += ours.times
        their_times += theirs.times
        print(colour.value, "won" if won else "lost", *map(move_name, game.moves), flush=True)
    print(f"won {wins.total()} of {games}: {dict(wins)}")
    print(f"CPU-seconds a move: {np.mean(our_times):.3f}, and OpenSpiel {np.mean(their_times):.3f}")


def go_gnugo(games=10):
    print(f"Against GNU Go, at {SECONDS} CPU-seconds a move; GNU Go is the referee")
    wins = Counter()
    for number in range(games):
        with gnu_go(number) as ask:

            def theirs(game):
                return read_move(ask(game, f"genmove {game.turn.value}"))

            game, colour = game_as(number, OurEngine(number), theirs)
            if game.resigned:
                won = game.resigned is not colour
            else:
                won = (gnu_go_lead(ask, game) > 0) == (colour is Colour.BLACK)
        wins[colour.value] += won
        print(colour.value, "won" if won else "lost", *map(move_name, game.moves), flush=True)
    print(f"won {wins.total()} of {games}: {dict(wins)}")


def go_endings(games=40):
    print("A stand-in for a beginner, who soon only passes, against `gentle`; GNU Go also counts")
    counts, endings = Counter(), []
    for number in range(games):
        rng = random.Random(number)
        stops_at = rng.choice([16, 24, 32, 1_000])

        def person(board, rng=rng, stops_at=stops_at):
            is_done = board.last_move == PASS or len(board.moves) >= stops_at
            move = PASS if is_done else beginner(board, rng)
            beside = neighbours(stones_to_capture(board)) if move == PASS else 0
            return next((point for point in board.sensible_moves() if beside >> point & 1), move)

        def computer(board, rng=rng):
            return choose_move(start_search(board, STRENGTHS["gentle"], rng.getrandbits(32)).run())

        board = play_game(person, computer)
        endings.append(len(board.moves) - (*board.moves, PASS).index(PASS))
        if board.resigned:
            continue
        with gnu_go(number) as ask:
            ours, theirs = score(board).lead, gnu_go_lead(ask, board)
        counts.update(scored=1, same_score=ours == theirs, same_winner=ours * theirs > 0)
        if ours != theirs:
            print(ours, "against", theirs, *map(move_name, board.moves), flush=True)
    print(f"{games} games: {dict(counts)}; {np.mean(endings):.1f} moves from the first pass")


def go_choice(pairs=20):
    print("The highest P(best) against the most pulled move, at `steady`, from each side")
    wins = 0
    for number, colour in product(range(pairs), Colour):
        board = Board()
        while not board.is_over:
            found = start_search(
                board, STRENGTHS["steady"], 1_000 * number + len(board.moves)
            ).run()
            move = choose_move(found)
            is_plain = board.turn is not colour and move == found.choice
            board = board.play(found.moves[0] if is_plain else move)
        wins += winner(board) is colour
    print(f"P(best) won {wins} of {2 * pairs}")


def go_strengths():
    print("A stand-in for a beginner plays Black against each strength")
    for (name, playouts), games in zip(STRENGTHS.items(), (40, 10, 2), strict=True):
        rng = random.Random(0)

        def computer(game, playouts=playouts, rng=rng):
            return choose_move(start_search(game, playouts, rng.getrandbits(32)).run())

        began = time.process_time()
        played = [
            play_game(lambda game, rng=rng: beginner(game, rng), computer) for _ in range(games)
        ]
        lengths = [len(game.moves) for game in played]
        seconds = (time.process_time() - began) / (sum(lengths) / 2)
        wins = sum(winner(game) is Colour.BLACK for game in played)
        print(
            f"{name}: the stand-in wins {wins} of {games}; {np.median(lengths):.0f} moves a game, "
            f"at most {max(lengths)}; {seconds:.2f} CPU-seconds a move",
            flush=True,
        )


def go_even_spread(games=12):
    playouts = STRENGTHS["strong"]
    print(f"UCT against an even spread, at {playouts:,} playouts a move each")
    wins = 0
    for number in range(games):
        uct = Colour.BLACK if number % 2 == 0 else Colour.WHITE
        wins += uct_beats_even_spread(Board(), uct, playouts, number)
        print(f"UCT has won {wins} of {number + 1}", flush=True)


PARTS = (
    go_rules,
    go_speed,
    go_memory,
    go_even_spread,
    go_choice,
    go_endings,
    go_strengths,
    go_openspiel,
    go_gnugo,
    *go_screen.PARTS,
)

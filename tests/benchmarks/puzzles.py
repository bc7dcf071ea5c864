"""The puzzles' answers, their balance and their speed."""

import statistics
import time

import numpy as np

from tests.benchmarks.screen import rest, start
from tests.features.puzzles.support import exact_worths, first, solved_by_rules, states
from tests.terminal import SLOTGAME


def puzzle_quality(seeds=10):
    shares, seconds = [], []
    for seed in range(1, seeds + 1):
        before = time.process_time()
        puzzles = first(1000, seed)
        seconds.append(time.process_time() - before)
        shares.append(solved_by_rules(puzzles))
    print(f"1,000 puzzles: a median of {statistics.median(seconds):.1f} s of CPU")
    for rule in shares[0]:
        solved = [share[rule] for share in shares]
        print(f"{rule}: {min(solved):.1%} to {max(solved):.1%}")

    small = [puzzle for puzzle in first(1000, 1) if states(puzzle) <= 150_000]
    costs = [worths.max() - worths for worths in map(exact_worths, small)]
    right = sum(cost[p.position.best] == 0 for cost, p in zip(costs, small, strict=True))
    least = min(np.sort(cost)[1] for cost in costs)
    print(f"Solved exactly: {right} of {len(small)} right, with a least true lead of {least:.3f}")


def puzzle_speed(puzzles=60):
    """In a real pty, with a second to think about each puzzle."""
    answers, nexts = [], []
    with start(SLOTGAME, "puzzles", "--seed", "1") as terminal:
        terminal.arrival("quit")
        rest(terminal)
        for _ in range(puzzles):
            time.sleep(1)
            for key, times in ("1", answers), ("\r", nexts):
                sent = terminal.send(key)
                times.append(1000 * (terminal.settle(0.1) - sent))
    for name, times in ("The answer", answers), ("The next puzzle", nexts):
        print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


PARTS = (puzzle_quality, puzzle_speed)

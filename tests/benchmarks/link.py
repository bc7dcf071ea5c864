"""What an animated game sends at 80×24, and how far behind a slow link falls."""

import os
import statistics
import tempfile
import time

from tests.benchmarks.screen import rest
from tests.terminal import SLOTGAME, Terminal

BYTES_A_SECOND = 256_000 / 8
GAMES = {
    "classic": "--seed 1",
    "all wins": "--seed 1 --means 1,1,1,1,1",
    "2 machines": "--seed 1 --machines 2",
    "jackpot": "--seed 1 --hall jackpot",
    "all jackpots": "--seed 1 --hall jackpot --means 99,99,99,99,99",
    "pachislot": "--seed 1 --hall pachislot",
}


def game(options):
    folder = tempfile.mkdtemp(dir=os.environ["SLOTGAME_DATA_DIR"])
    terminal = Terminal(SLOTGAME, "play", *options.split(), SLOTGAME_DATA_DIR=folder)
    terminal.arrival("quit")
    rest(terminal)
    return terminal


def bytes_a_pull(pulls=12):
    print("A pull and all of its animation: median kB, and the most")
    for name, options in GAMES.items():
        sizes = []
        with game(options) as terminal:
            for _ in range(pulls):
                before = len(terminal.output)
                terminal.send(" ")
                terminal.settle(quiet=0.5)
                sizes.append((len(terminal.output) - before) / 1000)
        print(f"{name:12}{statistics.median(sizes):6.1f}{max(sizes):6.1f}")


def slow_link(pulls=20, seconds_a_pull=0.5):
    """The link is a queue: it takes each byte as it is written, and passes it on at its rate."""
    print("Two pulls a second over 256 kbit/s: the most seconds that a byte waits")
    for name, options in GAMES.items():
        link_free_at = worst = 0.0
        with game(options) as terminal:
            for _ in range(pulls):
                next_pull = terminal.send(" ") + seconds_a_pull
                while (now := time.perf_counter()) < next_pull:
                    before = len(terminal.output)
                    if terminal.read(next_pull - now):
                        now, size = time.perf_counter(), len(terminal.output) - before
                        link_free_at = max(link_free_at, now) + size / BYTES_A_SECOND
                        worst = max(worst, link_free_at - now)
        print(f"{name:12}{worst:6.2f}")


PARTS = (bytes_a_pull, slow_link)

"""The tour's sliders, in a real pty at 120×40."""

from tests.benchmarks.screen import key_times, spread, start
from tests.terminal import SLOTGAME

RIGHT, LEFT, ENTER = "\x1b[C", "\x1b[D", "\r"

# Each slider's chapter, the keys that lead to it, a text that then shows, and its notches.
SLIDERS = {
    "greedy's pulls": (2, "1", "play on", 28),
    "V, one game": (3, "", "on top", 5),
    "V, many games": (3, ENTER * 2 + "1", "all the way", 10),
    "piles": (4, "11", "go on to 21", 6),
    "KL bound": (4, "11" + ENTER * 2, "bound down", 9),
    "tries": (5, ENTER * 4, "25 tries", 24),
    "n": (5, ENTER * 8 + "1" + ENTER, "game longer", 4),
    "clock": (6, "1" + ENTER + "1" + ENTER, "clock down", -6),
    "V, wild games": (7, "1" * 12 + ENTER + "1", "all the way", 10),
}


def sliders(tries=3):
    """The keys begin as soon as the slider shows, so that any work ahead is still going on."""
    print("A slider's key to screen: median ms, 95th percentile, and the worst")
    for name, (chapter, keys, mark, notches) in SLIDERS.items():
        there, back = (RIGHT, LEFT) if notches > 0 else (LEFT, RIGHT)
        times = []
        for _ in range(tries):
            with start(SLOTGAME, "tour", str(chapter), "--no-animation") as terminal:
                terminal.arrival("quit")
                terminal.send(keys)
                terminal.wait_for(mark)
                times += key_times(terminal, [there] * abs(notches) + [back] * abs(notches))
        median, p95 = spread(times)
        print(f"{name:16}{median:6.1f}{p95:6.1f}{max(times):6.1f}")


PARTS = (sliders,)

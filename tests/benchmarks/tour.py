"""The tour's sliders, in a real pty at 120×40."""

from tests.benchmarks.screen import key_times, spread, start
from tests.terminal import SLOTGAME

RIGHT, LEFT, ENTER = "\x1b[C", "\x1b[D", "\r"

# Each slider's chapter, the keys that lead to it, a text that then shows, and its notches.
SLIDERS = {
    "greedy's pulls": (2, "1", "play on", 28),
    "piles": (3, "11", "go on to 21", 6),
    "KL bound": (3, "11" + ENTER * 2, "bound down", 9),
    "tries": (4, "1", "more tries", 10),
    "gap": (5, "1", "where the chance", 5),
    "V, tame games": (6, "1", "all the way", 10),
    "V, wild games": (6, "1" + ENTER * 2 + "1" * 12 + ENTER + "1", "all the way", 10),
    "clock": (7, "1" + ENTER + "1" + ENTER, "clock down", -6),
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

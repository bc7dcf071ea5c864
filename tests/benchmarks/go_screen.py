"""The Go screen, in a real pty at 120×40. Needs Linux, for its CPU and memory."""

import sys
import time

from tests.benchmarks.screen import cpu_seconds, megabytes, rest, spread, start
from tests.terminal import SLOTGAME

_CURSOR = "◀"  # sent whenever the cursor has moved


def go_keys(rounds=12):
    print("From an arrow key to the cursor's move, while `strong` thinks")
    times = []
    with start(SLOTGAME, "go") as terminal:
        terminal.wait_for("Your move")
        terminal.send("aoo")
        for _ in range(rounds):
            rest(terminal)
            terminal.send("\r")
            terminal.wait_for("White thinks")
            for key in "hl" * 8:
                time.sleep(0.037)
                while terminal.read(0):
                    pass
                since, sent = len(terminal.output), terminal.send(key)
                times.append(1000 * (terminal.arrival(_CURSOR, since) - sent))
            assert "White thinks" in terminal.text
            terminal.send("u")
    median, slow = spread(times)
    print(f"{len(times)} keys: {median:.0f} ms, 95% within {slow:.0f}, at worst {max(times):.0f}")


def go_at_rest(searches=20):
    print("Memory over many searches at `strong`, and CPU time once they stop")
    with start(SLOTGAME, "go", "--no-animation") as terminal:
        terminal.wait_for("Your move")
        terminal.send("oo")
        for number in range(1, searches + 1):
            for key in "\r", "i", "u", "u":
                terminal.send(key)
                rest(terminal)
            if number in (1, searches // 2, searches):
                print(f"after {number} moves: {megabytes(terminal):.0f} MB", flush=True)
        before = cpu_seconds(terminal)
        while terminal.read(10):
            pass
        print(f"{cpu_seconds(terminal) - before:.2f} CPU-seconds in 10 s at rest")


def go_imports():
    print("Modules of Go that the slot game has loaded, after a pull and the menu")
    with start(sys.executable, "-X", "importtime", "-m", "slotgame") as terminal:
        for key in "1", "n":
            rest(terminal)
            terminal.send(key)
        rest(terminal)
        assert b"slotgame.app.menu" in terminal.output
        print(terminal.output.count(b"slotgame.features.go.rules"))


PARTS = (go_keys, go_at_rest, go_imports)

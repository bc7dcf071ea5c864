"""The screen beside its peers, in a real pty at 120×40. Needs Linux, for its CPU and memory."""

import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.terminal import SLOTGAME, Terminal

SIZE = (120, 40)
BARE = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    keys = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.keys += 1
        self.query_one(Static).update(f"key {self.keys}", layout=False)

Bare().run()
"""
USOLITAIRE = Path(sys.executable).with_name("usolitaire")


def start(*command, data=None):
    folder = data or tempfile.mkdtemp(dir=os.environ["SLOTGAME_DATA_DIR"])
    return Terminal(*command, size=SIZE, SLOTGAME_DATA_DIR=str(folder))


def cpu_seconds(terminal):
    fields = Path(f"/proc/{terminal.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def megabytes(terminal):
    pages = Path(f"/proc/{terminal.process.pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") / 1e6


def rest(terminal):
    """Until it has drawn and computed all that it is going to."""
    while True:
        before = cpu_seconds(terminal)
        while terminal.read(0.2):
            pass
        if cpu_seconds(terminal) - before < 0.015:
            return


def key_times(terminal, keys):
    """Milliseconds from each key to the end of the first frame that it draws."""
    times = []
    for key in keys:
        while terminal.read(0.05):
            pass
        sent = terminal.send(key)
        times.append(1000 * (terminal.settle(0.003) - sent))
    return times


def spread(times):
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def programs():
    """Each one's command, the last text of its first frame, and 100 keys that each redraw."""
    yield "bare", (sys.executable, "-c", BARE), "ready", "x" * 100
    if USOLITAIRE.exists():
        yield "usolitaire", (USOLITAIRE,), "Quit", ["\x1b[C", "\x1b[D"] * 50
    else:
        print("usolitaire is not installed: pip install usolitaire")
    yield "slotgame", (SLOTGAME, "--no-animation"), "quit", "12345" * 20


def first_frame(tries=21):
    print("Start to first full frame: median ms, and times the bare app")
    saved = tempfile.mkdtemp(dir=os.environ["SLOTGAME_DATA_DIR"])
    with start(SLOTGAME, "--no-animation", data=saved) as terminal:
        terminal.arrival("quit")
        terminal.send("12345" * 10)
        terminal.wait_for("50/100")
    cases = [(name, command, mark, None) for name, command, mark, _ in programs()]
    cases.append(("resuming", (SLOTGAME, "--no-animation"), "quit", saved))
    cases.append(("play", (SLOTGAME, "play", "--hall", "jackpot"), "quit", None))
    times = {name: [] for name, *_ in cases}
    for _ in range(tries):  # in turn, so that a busy spell falls on all alike
        for name, command, mark, data in cases:
            with start(*command, data=data) as terminal:
                times[name].append(1000 * (terminal.arrival(mark) - terminal.started))
    for name, each in times.items():
        median = statistics.median(each)
        print(f"{name:12}{median:6.0f}{median / statistics.median(times['bare']):6.2f}×")


def keys(tries=3):
    print("Key to screen: median ms, 95th percentile, and times the bare app")
    times = {}
    for _ in range(tries):
        for name, command, mark, presses in programs():
            with start(*command) as terminal:
                terminal.arrival(mark)
                rest(terminal)
                times.setdefault(name, []).extend(key_times(terminal, presses[:99]))
    for name, each in times.items():
        median, p95 = spread(each)
        print(f"{name:12}{median:6.1f}{p95:6.1f}{median / spread(times['bare'])[0]:6.2f}×")


def burst(tries=7):
    print("100 keys at once, until the last is drawn: median ms")
    for name, command, mark, presses in programs():
        times = []
        for _ in range(tries):
            with start(*command) as terminal:
                terminal.arrival(mark)
                rest(terminal)
                since, sent = len(terminal.output), terminal.send("".join(presses))
                ours = name == "slotgame"  # whose 100th key opens the result, and starts the review
                last = terminal.arrival("play on", since) if ours else terminal.settle(0.3)
                times.append(1000 * (last - sent))
        print(f"{name:12}{statistics.median(times):6.0f}")


def idle(seconds=10):
    print("Idle, after 50 keys: % of a core, and MB")
    for name, command, mark, presses in programs():
        with start(*command) as terminal:
            terminal.arrival(mark)
            terminal.send("".join(presses[:50]))
            rest(terminal)
            before = cpu_seconds(terminal)
            time.sleep(seconds)
            used = 100 * (cpu_seconds(terminal) - before) / seconds
            print(f"{name:12}{used:6.1f}{megabytes(terminal):6.0f}")


PARTS = (first_frame, keys, burst, idle)

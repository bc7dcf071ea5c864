"""Every screen and command, from the usual size up to the limits, as a user runs them."""

import os
import statistics
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path

import numpy as np

from slotgame.bandit.halls import HALLS
from slotgame.storage.saved import encode
from tests.benchmarks.screen import cpu_seconds, key_times, megabytes, rest, start
from tests.support import played
from tests.terminal import SLOTGAME

LEFT, RIGHT, UP, DOWN, ESCAPE = "\x1b[D", "\x1b[C", "\x1b[A", "\x1b[B", "\x1b"
SIZES = (5, 100), (5, 1_000), (5, 10_000), (20, 10_000)


def folder_of(games):
    folder = Path(tempfile.mkdtemp(dir=os.environ["SLOTGAME_DATA_DIR"]))
    for number, game in enumerate(games):
        (folder / f"{number}.json").write_bytes(encode(game))
    return folder


def at_random(pulls, machines, number=0):
    return np.random.default_rng(number).integers(machines, size=pulls).tolist()


@cache
def long_history():
    return folder_of(played(at_random(100, 5, n), seed=n, minute=n) for n in range(5_000))


def show(label, times):
    print(f"{label:48}{statistics.median(times):7.1f}{max(times):7.1f}")


def until(terminal, keys, text):
    since, sent = len(terminal.output), terminal.send(keys)
    return 1000 * (terminal.arrival(text, since) - sent)


def late_game():
    print("The last 60 pulls, the review and the replay: median and worst ms")
    for hall in HALLS:
        for machines, pulls in SIZES:
            deal = {"hall": hall, "machines": machines, "pulls": pulls}
            data, label = (
                folder_of([played(at_random(pulls - 60, machines), **deal)]),
                f"{hall} {machines} × {pulls:,}",
            )
            with start(SLOTGAME, "--no-animation", data=data) as terminal:
                show(f"{label}: resume", [1000 * (terminal.arrival("quit") - terminal.started)])
                rest(terminal)
                show(f"{label}: pull", key_times(terminal, ("1234" * 15)[:59]))
                show(f"{label}: result opens", [until(terminal, "1", "play on")])
                show(f"{label}: help, during the review", key_times(terminal, "?" * 10))
                show(f"{label}: replay opens", [until(terminal, "r", "REPLAY")])
                show(f"{label}: scrub", key_times(terminal, [*[DOWN] * 9, *[UP, LEFT] * 8] * 2))


def review(tries=5):
    print("From the last pull to the review's answers: median and worst ms, and the peak MB")
    for hall in HALLS:
        times, peaks = [], []
        for _ in range(tries):
            with start(SLOTGAME, "play", "--hall", hall, "--no-animation") as terminal:
                terminal.arrival("quit")
                terminal.send(("1234" * 250)[: HALLS[hall].pulls - 1])
                rest(terminal)
                times.append(until(terminal, "1", "Luck" if HALLS[hall].has_prices else "Regret"))
                status = Path(f"/proc/{terminal.process.pid}/status").read_text()
                peaks.append(int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6)
        show(f"{hall}, {max(peaks):.0f} MB", times)


def first_keys():
    print("The first ten pulls, straight after the first frame: median and worst ms")
    for hall in HALLS:
        with start(SLOTGAME, "play", "--hall", hall, "--no-animation") as terminal:
            terminal.arrival("quit")
            show(hall, key_times(terminal, "1234123412"))


def screens():
    print("A screen opens, with 5,000 saved games: median and worst ms")
    with start(SLOTGAME, "--no-animation", data=long_history()) as terminal:
        show("first frame", [1000 * (terminal.arrival("quit") - terminal.started)])
        for name, key, text in (
            ("history", "g", "5,000 saved"),
            ("maths", "m", "MATHS"),
            ("help", "?", "HELP"),
            ("menu", "n", "MENU"),
            ("watch", "w", "true means"),
        ):
            times = []
            for _ in range(5):
                rest(terminal)
                times.append(until(terminal, key, text))
                until(terminal, ESCAPE, "advisor")
            show(name, times)
        show("theme", key_times(terminal, "t" * 6))
        rest(terminal)
        until(terminal, "g", "5,000 saved")
        show("a key in the history", key_times(terminal, [DOWN, "\x1b[6~"] * 20))


def watch():
    print("A million pulls of ucb at top speed")
    command = (SLOTGAME, "watch", "--pulls", "1e6", "--speed", "max")
    for view, keys in ("long run", ""), ("machines", "\t"):
        with start(*command) as terminal:
            began = terminal.arrival("quit")
            terminal.send(keys)
            sizes = []
            while b"the end" not in terminal.output:
                del terminal.output[:-20]
                terminal.read(1)
                sizes.append(megabytes(terminal))
            rate, early = 1e6 / (time.perf_counter() - began), sizes[len(sizes) // 10]
            print(f"{view}: {rate:,.0f} pulls a second; from {early:.0f} MB to {sizes[-1]:.0f}")
            show("  a step back at the end: ms", key_times(terminal, [LEFT] * 30))
            terminal.send("\x1b[H" + RIGHT * 1_000)
            rest(terminal)
            show("  a step back at pull 1,000: ms", key_times(terminal, [LEFT] * 30))
            before = cpu_seconds(terminal)
            time.sleep(5)
            print(f"  paused: {20 * (cpu_seconds(terminal) - before):.1f}% of a core")


def commands():
    print("Whole commands: median and worst ms of three")
    handed_in = folder_of(played(at_random(100, 5, n), minute=n) for n in range(400))
    longest = folder_of(
        played(at_random(10_000, 20, n), machines=20, pulls=10_000) for n in range(10)
    )
    counts = np.random.default_rng(1).integers(1, 500, 1_000)
    big = ["simulate", "--agent", "ucb", "--pulls", "1000", "--runs", "100000"]
    for label, words in {
        "--help": ["--help"],
        "challenge": ["challenge"],
        "advise, 5 machines": ["advise", *(f"{n}/500" for n in counts[:5])],
        "advise, 1,000 machines": ["advise", *(f"{n}/500" for n in counts)],
        "advise pachislot, 1,000": [
            "advise",
            "--hall",
            "pachislot",
            *(f"{n}00:{n // 3}:{n // 4}" for n in counts),
        ],
        "history, 5,000 games": ["history"],
        "compare, 400 files": ["compare", handed_in],
        "compare, 400 files, --plot": ["compare", handed_in, "--plot", handed_in / "a.png"],
        "export, 400 files": ["export", handed_in],
        "compare, 10 files of 20 × 10,000": ["compare", longest],
        **{f"simulate {hall}": ["simulate", "--hall", hall] for hall in HALLS},
        "simulate, 1,000 machines × 2,000": ["simulate", "--machines", "1000", "--pulls", "2000"],
        "simulate, 10⁸ pulls of ucb, one core": [*big, "--cores", "1"],
        "simulate, the same on every core": big,
    }.items():
        times, environment = [], os.environ | {"SLOTGAME_DATA_DIR": str(long_history())}
        for _ in range(3):
            began = time.perf_counter()
            subprocess.run([SLOTGAME, *words], env=environment, capture_output=True, check=True)
            times.append(1000 * (time.perf_counter() - began))
        show(label, times)


PARTS = (first_keys, review, late_game, screens, watch, commands)

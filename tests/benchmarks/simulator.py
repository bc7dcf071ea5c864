"""The simulator's speed and memory.

Times are CPU time on one core, the least of a few tries, since other work only adds to them.
"""

import itertools
import resource
import subprocess
import sys
import time
from functools import partial

import numpy as np

import slotgame
from slotgame.bandit.agents import AGENTS
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import PRESETS, SIMULATE
from slotgame.bandit.halls import HALLS
from slotgame.bandit.textbook import TEXTBOOK_AGENTS
from slotgame.lab.simulator import DEFAULT_AGENTS, MAX_AGENTS, MAX_RUNS, default_runs, simulate
from slotgame.text.agents import find_agent
from slotgame.text.deals import read_deal
from tests.benchmarks import peers

TARGETS = {"ucb1": 160, "kl-ucb": 35, "thompson": 10}  # times pymab
JUMPERS = "ucb1", "ucb", "kl-ucb", "greedy", "thompson"


def cpu_seconds(job, tries=3):
    times = []
    for _ in range(tries):
        started = time.process_time()
        result = job()
        times.append(time.process_time() - started)
    return min(times), result


def rate(name, runs, tries=3, **deal):
    """Pulls a CPU-second, and the mean regret."""
    dealt = read_deal(SIMULATE, seed=1, **deal)
    seconds, simulation = cpu_seconds(partial(simulate, dealt, [find_agent(name)], runs, 1), tries)
    return runs * dealt.pulls / seconds, simulation.best.regret


def pymab_rate(name, means, pulls, runs, tries=3):
    asked = (peers.ask(peers.pymab_seconds, name, means, pulls, runs) for _ in range(tries))
    return runs * pulls / min(asked)


def peer():
    print("garivier-2, 10,000 pulls (pymab: 20 runs): pulls a CPU-second")
    for runs, (name, target) in itertools.product((2_000, 10_000), TARGETS.items()):
        tries = 3 if name == "ucb1" else 1
        ours, regret = rate(name, runs, tries, preset="garivier-2", pulls=10_000)
        theirs = pymab_rate(name, PRESETS["garivier-2"], 10_000, 20)
        print(
            f"{runs:6,} runs of {name:10} regret {regret:5.0f}  ours {ours:12,.0f}  "
            f"pymab {theirs:9,.0f}  {ours / theirs:4.0f}x (target {target}x)"
        )


def command_seconds(*words):
    """The CPU time of a whole command, with its start-up."""

    def spent():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run([sys.executable, "-m", "slotgame", *words], capture_output=True, check=True)
    return spent() - before


def long_game(means=(0.8, 0.6, 0.5, 0.4, 0.2), pulls=2_000_000):
    print(f"One game of {pulls:,} pulls on {means}: CPU-seconds, with our start-up")
    print("The target for ucb1 is 10x")
    words = "simulate", "--runs", "1", "--seed", "1", "--means", ",".join(map(str, means))
    start_up = min(command_seconds(*words, "--agent", "ucb1", "--pulls", "1") for _ in range(5))
    print(f"start-up {start_up:.2f}")
    for name in JUMPERS:
        ours = min(command_seconds(*words, "--agent", name, f"--pulls={pulls}") for _ in range(3))
        theirs = peers.ask(peers.pymab_seconds, name, means, pulls, 1)
        print(f"{name:10} ours {ours:5.2f}  pymab {theirs:5.1f}  {theirs / ours:4.0f}x")

    print("\nOne game of a million pulls, without start-up: pulls a CPU-second")
    for name, preset in itertools.product(JUMPERS, ("garivier-2", "auer-11")):
        print(f"{name:10}{preset:12}{rate(name, 1, preset=preset, pulls=10**6)[0]:12,.0f}")


def shapes(preset="garivier-2"):
    """pymab's rate is steady in a job of any size, so it plays at most 100,000 pulls of each."""
    sizes = (
        *((runs, 100) for runs in (1, 10, 10_000)),
        *((runs, 10_000) for runs in (1, 2, 10, 100, 1_000)),
        *((runs, 1_000_000) for runs in (1, 10)),
    )
    print(f"{preset}, runs × pulls: our pulls a CPU-second, over pymab's")
    print(f"{'':20}" + "".join(f"{runs:,}×{pulls:.0e}".rjust(13) for runs, pulls in sizes))
    for name in AGENTS | TEXTBOOK_AGENTS:
        print(f"{name:20}", end="")
        for runs, pulls in sizes:
            tries = 3 if runs * pulls < 10**4 else 1
            ours, _ = rate(name, runs, tries, preset=preset, pulls=pulls)
            length = min(pulls, 10**5)
            theirs = pymab_rate(name, PRESETS[preset], length, min(runs, 10**5 // length), tries)
            print(f"{ours / theirs:13.1f}", end="", flush=True)
        print()


def agents_by_hall(title, measure):
    print(f"{title}\n{'':15}" + "".join(f"{hall:>12}" for hall in HALLS))
    for name in AGENTS:
        print(f"{name:15}" + "".join(f"{measure(name, hall):12,.0f}" for hall in HALLS))


def every_agent():
    agents_by_hall(
        "Each hall's default game, 4,000 runs: pulls a CPU-second",
        lambda name, hall: rate(name, 4_000, hall=hall)[0],
    )
    agents_by_hall(
        "\n1,000 machines, 2,000 pulls, 20 runs: pulls a CPU-second",
        lambda name, hall: rate(name, 20, 1, hall=hall, machines=1_000, pulls=2_000)[0],
    )


def ucb1(view):
    return view.mean + np.sqrt(2 * np.log(view.total) / view.pulls)


class Ucb1:
    def choose(self, view):
        return view.total if view.total < len(view.mean) else ucb1(view)

    def observe(self, machine, coins):
        pass


def own_agents(tries=7):
    """The forms take turns, so that a change in the machine's speed falls on all alike."""
    forms = {"built-in": "ucb1", "batched": slotgame.batched(ucb1), "function": ucb1, "class": Ucb1}
    for deal in {"runs": 4_000}, {"preset": "garivier-2", "pulls": 2_000, "runs": 2_000}:
        print(f"UCB1 as a user writes it, {deal}: CPU-nanoseconds a pull")
        times = dict.fromkeys(forms, np.inf)
        for _, (form, agent) in itertools.product(range(tries), forms.items()):
            options = deal | {"runs": 40} if form in ("function", "class") else deal
            job = partial(slotgame.simulate, agent, seed=1, cores=1, **options)
            seconds, simulation = cpu_seconds(job, 1)
            times[form] = min(times[form], seconds / simulation.runs / simulation.deal.pulls)
        for form, seconds in times.items():
            print(f"{form:10}{1e9 * seconds:8,.0f}{seconds / times['built-in']:8.2f}x")


def live(pulls=5_000):
    def play(name, hall):
        batch = Batch(AGENTS[name], read_deal(SIMULATE, hall, seed=1).tape(), pulls)
        for _ in range(pulls):
            batch.step()

    agents_by_hall(
        "One game alone: pulls a CPU-second",
        lambda name, hall: pulls / cpu_seconds(partial(play, name, hall))[0],
    )


def defaults():
    print("The default agents at the default number of runs: CPU-seconds")
    agents = [AGENTS[name] for name in DEFAULT_AGENTS]
    for hall in HALLS:
        for machines, pulls in (None, None), (2, 1_000), (10, 10_000), (1_000, 10), (1_000, 2_000):
            deal = read_deal(SIMULATE, hall, machines, pulls, seed=1)
            runs = default_runs(deal)
            seconds, _ = cpu_seconds(partial(simulate, deal, agents, runs, 1), 1)
            print(f"{deal!s:45}{runs:7,} runs {seconds:6.2f}")


def advice():
    print("advise, from typed records: CPU-milliseconds")
    rng = np.random.default_rng(1)
    for hall in (name for name, hall in HALLS.items() if not hall.walk):
        for machines in 5, 20, 1_000:
            pulls = rng.integers(1_000, 10_000, machines)
            if hall == "pachislot":
                records = [f"{n}:{rng.poisson(n / 270)}:{rng.poisson(n / 350)}" for n in pulls]
            else:
                records = [f"{rng.binomial(n, 0.5)}/{n}" for n in pulls]
            seconds, _ = cpu_seconds(partial(slotgame.advise, records, hall=hall))
            print(f"{hall:10}{machines:6,} machines {1000 * seconds:8.2f}")


_PEAK = """
import slotgame
slotgame.simulate({agents}, seed=1, cores=1, **{options})
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024)
"""


def memory():
    print("Peak resident memory of a fresh process: MB")
    most = [*AGENTS, *(f"ucb:{v}" for v in range(3, 3 + MAX_AGENTS - len(AGENTS)))]
    for agents, options in (
        *((["ucb"], {"pulls": pulls, "runs": 100}) for pulls in (100, 10_000, 1_000_000)),
        (most, {"hall": "classic", "pulls": 10, "runs": MAX_RUNS}),
        (most, {"hall": "jackpot", "runs": MAX_RUNS}),  # with the largest table of Gittins indices
        *((most, {"hall": hall, "machines": 1_000, "pulls": 1_100, "runs": 40}) for hall in HALLS),
        (["ucb"], {"machines": 1_000, "pulls": 1, "runs": MAX_RUNS}),
    ):
        script = _PEAK.format(agents=agents, options=options)
        peak = int(subprocess.check_output([sys.executable, "-c", script]))
        print(f"{peak / 1e6:5.0f}  agents: {len(set(agents))}, {options}")


PARTS = (peer, long_game, shapes, own_agents, every_agent, live, defaults, advice, memory)

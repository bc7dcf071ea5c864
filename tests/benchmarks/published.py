"""Our figures beside the published ones, as Markdown: `python -m tests.benchmarks published`.

It takes a few minutes, and exits 1 if a figure is missed. The tests check a few on fewer runs.
"""

import math
import sys
from functools import cache
from typing import NamedTuple

import numpy as np

import slotgame
from slotgame.bandit.agents import AGENTS
from slotgame.bandit.asymptote import lai_robbins
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import PRESETS
from slotgame.bandit.halls import HALLS
from slotgame.bandit.hashing import run_seeds
from slotgame.bandit.tape import Tape
from slotgame.lab.results import checkpoints

SEED = 1


class Figure(NamedTuple):
    label: str
    ours: float
    se: float
    theirs: str
    holds: bool


class Games(NamedTuple):
    """The options of a simulation."""

    pulls: int
    runs: int
    hall: str = "classic"
    machines: int | None = None
    preset: str | None = None

    def __str__(self):
        return (
            f"`{self.preset}`" if self.preset else f"{self.hall} {self.machines} × {self.pulls:,}"
        )


@cache
def play(games, agent):
    return slotgame.simulate(agent, seed=SEED, cores=1, **games._asdict()).best


def near(label, ours, se, theirs, their_se=0.0, from_plot=False):
    """Within three standard errors of the difference, and the rounding of the figure as written."""
    rounding = 0.5 * 10 ** -len(theirs.partition(".")[2])
    allowed = 3 * math.hypot(se, their_se) + max(rounding, 0.03 * float(theirs) * from_plot)
    return Figure(label, ours, se, theirs, abs(ours - float(theirs)) <= allowed)


def regrets(games, theirs, **tolerance):
    for agent, figure in theirs.items():
        result = play(games, agent)
        yield near(f"{games}, `{agent}`", result.regret, result.regret_se, figure, **tolerance)


def at_most(label, ours, se, limit):
    return Figure(label, ours, se, f"≤ {limit:,.5g}", ours <= limit)


def garivier_1(runs=10_000):
    games, gap = Games(20_000, runs, preset="garivier-1"), 0.1
    for agent, theirs in {"ucb:0.5": "362", "ucb": "213", "kl-ucb": "175"}.items():
        result = play(games, agent)
        label = f"{games}, `{agent}`, pulls of the worse machine"
        yield near(label, result.regret / gap, result.regret_se / gap, theirs, from_plot=True)
    slopes = lai_robbins(HALLS["classic"], np.array(PRESETS[games.preset]))
    limit = slopes.worse_pulls * math.log(games.pulls)
    yield near(f"{games}, Lai–Robbins, the same", limit, 0, "223", from_plot=True)


def garivier_2(runs=4_000):
    games = Games(20_000, runs, preset="garivier-2")
    yield from regrets(games, {"ucb:0.5": "394", "ucb": "242", "kl-ucb": "132"}, from_plot=True)
    limit = lai_robbins(HALLS["classic"], np.array(PRESETS[games.preset])).regret
    yield near(f"{games}, Lai–Robbins", limit * math.log(games.pulls), 0, "173", from_plot=True)


def other_simulators(runs=2_000):
    games = Games(10_000, runs, preset="garivier-2")
    yield from regrets(games, {"ucb1": "500", "kl-ucb": "112", "thompson": "80"})


def auer_bound(means, pulls):
    """Theorem 1 of Auer, Cesa-Bianchi and Fischer 2002."""
    gaps = np.array([max(means) - mean for mean in means if mean < max(means)])
    return 8 * np.log(pulls) * (1 / gaps).sum() + (1 + math.pi**2 / 3) * gaps.sum()


def auer(runs=200, pulls=100_000):
    for preset in (name for name in PRESETS if name.startswith("auer")):
        result = play(Games(pulls, runs, preset=preset), "ucb1")
        bound = auer_bound(PRESETS[preset], pulls)
        yield at_most(f"`{preset}`, `ucb1`", result.regret, result.regret_se, bound)


def perfect_coins(pulls):
    """The expected coins of the best play of two classic machines, by dynamic programming."""
    value = np.zeros((pulls + 1,) * 3)  # by the first's wins and losses, and the second's wins
    for made in reversed(range(pulls)):
        wins, losses, other_wins = np.ogrid[: made + 1, : made + 1, : made + 1]
        first = (wins + 1) / (wins + losses + 2)
        second = (other_wins + 1) / (np.maximum(made - wins - losses, other_wins) + 2)
        value = np.maximum(
            first * (1 + value[1:, :-1, :-1]) + (1 - first) * value[:-1, 1:, :-1],
            second * (1 + value[:-1, :-1, 1:]) + (1 - second) * value[:-1, :-1, :-1],
        )
    return value.item()


def perfect_play():
    for pulls, theirs in {
        10: "6.021786",
        25: "15.669635",
        60: "38.562343",
        100: "64.918421",
    }.items():
        yield near(f"coins in {pulls} pulls", perfect_coins(pulls), 0, theirs)
    yield near("regret in 100 pulls", 200 / 3 - perfect_coins(100), 0, "1.748")


def dealt(runs=100_000):
    agents = "ucb1", "thompson", "kl-ucb", "ucb", "greedy", "gittins"
    for machines, row in {
        2: "5.60 2.77 2.45 2.26 5.77 1.76",
        5: "17.38 8.31 7.40 7.34 7.28 4.69",
        10: "27.46 13.83 12.04 13.27 9.38 7.14",
        20: "36.44 21.06 17.36 21.68 15.85 9.84",
    }.items():
        theirs = dict(zip(agents, row.split(), strict=True))
        yield from regrets(Games(100, runs, "classic", machines), theirs, their_se=0.06)
    theirs = {"thompson": "35.6", "ucb": "28.2", "gittins": "25.8"}
    yield from regrets(Games(100, runs, "jackpot", 5), theirs, their_se=0.7)


def dealt_long(runs=5_000):
    """Their `gittins` is another approximation to the index, so this row compares two methods."""
    theirs = {"thompson": "27.8", "ucb": "35.8", "gittins": "18.1"}
    yield from regrets(Games(1_000, runs, "classic", 10), theirs, their_se=0.7)


def pachislot(runs=20_000):
    games = Games(40, runs, "pachislot", 8)
    yield from regrets(games, {"random": "1005", "ucb": "816"})


# Each agent's regret, its standard error, and the % of its last 50 pulls on the best machine.
TESTBED = {
    "greedy:start=0": ("520", 7, "36"),
    "epsilon-greedy:0.01:start=0": ("351", 5, "61"),
    "epsilon-greedy:0.1:start=0": ("234.7", 1.4, "81"),
    "greedy:start=5:step=0.1": ("241.0", 0.4, "86"),
    "epsilon-greedy:0.1:start=0:step=0.1": ("288", 2, "77"),
    "ucb:4": ("148.2", 0.4, "86"),
    "gradient:0.1": ("186.0", 1.0, "86"),
    "gradient:0.4": ("149.2", 2.5, "74"),
}
TESTBED_RUNS = 8_000  # behind those figures


def sutton_and_barto(runs=20_000):
    games, marks = Games(1_000, runs, "normal", 10), checkpoints(1_000).tolist()

    def on_best(label, result, place, theirs):
        ours, se = 100 * result.best_curve[place], 100 * result.best_curve_se[place]
        label = f"`{result.agent}`, % on the best machine {label}"
        return near(label, ours.mean(), se.mean(), theirs, se.mean() * (runs / TESTBED_RUNS) ** 0.5)

    for agent, (regret, their_se, share) in TESTBED.items():
        yield from regrets(games, {agent: regret}, their_se=their_se)
        yield on_best("at the end", play(games, agent), slice(-2, None), share)
    yield on_best("at pull 11", play(games, "greedy:start=5:step=0.1"), marks.index(11), "44")


def exercise_2_5(runs=2_000):
    """These figures, and those of the next two tables, are from separate programs."""
    options = {"hall": "normal", "means": [0] * 10, "drift": 0.01, "pulls": 10_000}
    for agent, (regret, their_se, payout, share) in {
        "epsilon-greedy:0.1:start=0": ("3189", 32, "1.07", "45"),
        "epsilon-greedy:0.1:start=0:step=0.1": ("1531", 5, "1.33", "76"),
    }.items():
        simulation = slotgame.simulate(agent, runs=runs, seed=SEED, cores=1, **options)
        result, marks = simulation.best, simulation.checkpoints
        yield near(f"`{agent}`", result.regret, result.regret_se, regret, their_se)
        late = np.diff(marks.clip(9_000), prepend=9_000) / 1_000  # each checkpoint's weight
        for label, curve, errors, theirs in (
            ("payout", result.payout_curve, result.payout_curve_se, payout),
            ("% on a best machine", 100 * result.best_curve, 100 * result.best_curve_se, share),
        ):
            se = errors @ late
            yield near(f"`{agent}`, {label} in the last 1,000 pulls", curve @ late, se, theirs, se)


def abrupt_changes(runs=2_000):
    """After Garivier and Moulines (2008)."""
    change = {3_000: (0.5, 0.3, 0.9), 5_000: (0.5, 0.3, 0.4)}
    options = {"means": (0.5, 0.3, 0.4), "change": change, "pulls": 10_000}
    for agent, theirs in {
        "ucb1": ("603.5", 1.5),
        "ucb:0.5:window=1214": ("284.1", 2.3),
        "ucb:2:discount=0.9975": ("593.4", 0.7),
    }.items():
        result = slotgame.simulate(agent, runs=runs, seed=SEED, cores=1, **options).best
        yield near(f"`{agent}`", result.regret, result.regret_se, *theirs)


def drift_hall(runs=20_000):
    games = Games(100, runs, "drift", 4)
    tape = Tape(HALLS["drift"], games.machines, run_seeds(SEED, range(runs)))
    for agent, (regret, their_se, changes) in {
        "random": ("1602", 4, "74"),
        "greedy": ("603", 3, "4"),
        "thompson": ("350.0", 0.7, "34"),
        "ucb": ("285", 1, "33"),
        "gittins": ("238", 1, "19"),
    }.items():
        yield from regrets(games, {agent: regret}, their_se=their_se)
        batch = Batch(AGENTS[agent], tape, games.pulls)
        cells = np.array([batch.step() for _ in range(games.pulls)])
        median = np.median(np.count_nonzero(np.diff(cells, axis=0), axis=0))
        yield near(f"{games}, `{agent}`, median changes of machine", median, 0, changes)
    wins = play(games, "gittins").regrets < play(games, "ucb").regrets
    se = 100 * wins.std() / runs**0.5
    yield near(f"{games}, % of games that `gittins` beats `ucb`", 100 * wins.mean(), se, "79", se)


def lead(games, rivals):
    """`gittins` beats a rival if the 95% interval of the paired difference lies above 0."""
    for rival in rivals:
        result = play(games, rival)
        gap = result.minus(play(games, "gittins"))
        label = f"{games}, `{rival}` ({result.regret:,.1f}) less `gittins`"
        yield Figure(label, gap.mean, (gap.high - gap.mean) / 1.96, "> 0", gap.low > 0)


def gittins(runs=100_000):
    long = Games(1_000, runs // 20, "classic", 10)
    for games, limit in (
        (Games(100, runs, "classic", 2), 1.02 * (200 / 3 - perfect_coins(100))),
        (Games(100, runs, "classic", 5), 4.85),
        (Games(100, runs, "classic", 10), 7.4),
        (long, 0.7 * play(long, "thompson").regret),
        (Games(100, runs, "jackpot", 5), 26.5),
    ):
        result = play(games, "gittins")
        yield at_most(f"{games}, `gittins`", result.regret, result.regret_se, limit)


def leads(runs=100_000):
    jackpot, pachislot = Games(100, runs, "jackpot", 5), Games(40, runs // 5, "pachislot", 8)
    yield from lead(jackpot, [name for name in AGENTS if name != "gittins"])
    yield from lead(pachislot, [name for name in AGENTS if name not in ("gittins", "thompson")])


TABLES = (
    garivier_1,
    garivier_2,
    other_simulators,
    auer,
    perfect_play,
    dealt,
    dealt_long,
    pachislot,
    sutton_and_barto,
    exercise_2_5,
    abrupt_changes,
    drift_hall,
    gittins,
    leads,
)


def print_table(table):
    """Print its figures, and count those that are missed."""
    print("\n| Figure | Ours | Reference | Holds |\n|---|---|---|---|")
    missed = 0
    for label, ours, se, theirs, holds in table():
        digits = max(0, 1 - math.floor(math.log10(se))) if se else 6 if ours < 100 else 1
        figure = f"{ours:,.{digits}f}" + (f" ± {se:.{digits}f}" if se else "")
        print(f"| {label} | {figure} | {theirs} | {'yes' if holds else 'NO'} |", flush=True)
        missed += not holds
    return missed


def published(tables=TABLES):
    missed = 0
    for table in tables:
        print(f"\n### {table.__name__}")
        missed += print_table(table)
    print(f"\n{missed} missed")
    if missed:
        sys.exit(1)


def moving_means():
    published((exercise_2_5, abrupt_changes, drift_hall))


PARTS = (published, moving_means)

if __name__ == "__main__":
    published()

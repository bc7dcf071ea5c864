"""Machines that change: Sutton and Barto's exercise 2.5, beside a plain NumPy loop."""

import tracemalloc
from functools import partial

import numpy as np

import slotgame
from tests.benchmarks.simulator import cpu_seconds

MACHINES, DRIFT, EPSILON, STEP = 10, 0.01, 0.1, 0.1


def ours(pulls, runs):
    agent, means = f"epsilon-greedy:{EPSILON}:start=0:step={STEP}", [0] * MACHINES
    options = {"drift": DRIFT, "pulls": pulls, "runs": runs, "seed": 1, "cores": 1}
    return slotgame.simulate(agent, hall="normal", means=means, **options).best.regret


def plain_loop(pulls, runs):
    """It measures the same three curves, and gives ties to the first machine."""
    rng, games = np.random.default_rng(1), np.arange(runs)
    means, estimates = np.zeros((2, runs, MACHINES))
    curves = np.zeros((pulls, 3))
    for pull in range(pulls):
        exploring = rng.random(runs) < EPSILON
        chosen = np.where(exploring, rng.integers(MACHINES, size=runs), estimates.argmax(axis=1))
        pulled = means[games, chosen]
        coins, gaps = pulled + rng.standard_normal(runs), means.max(axis=1) - pulled
        estimates[games, chosen] += STEP * (coins - estimates[games, chosen])
        curves[pull] = gaps.mean(), coins.mean(), (gaps == 0).mean()
        means += rng.normal(0, DRIFT, means.shape)
    return curves[:, 0].sum()


def exercise(pulls=10_000, runs=2_000):
    print(f"Exercise 2.5, {pulls:,} pulls, {runs:,} runs")
    seconds = {}
    for job in ours, plain_loop:
        seconds[job], regret = cpu_seconds(partial(job, pulls, runs))
        print(f"{job.__name__:12}{seconds[job]:6.2f} CPU-seconds, regret {regret:,.0f}")
    print(f"{seconds[plain_loop] / seconds[ours]:.2f} times as fast; the target is 1.5")
    for length in pulls // 10, pulls:
        tracemalloc.start()
        ours(length, runs)
        print(f"peak memory at {length:,} pulls: {tracemalloc.get_traced_memory()[1] / 1e6:.1f} MB")
        tracemalloc.stop()


PARTS = [exercise]

"""How true the prices are, and how quick."""

import time
from functools import partial

import numpy as np

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.halls import HALLS
from slotgame.bandit.prices import price, price_games
from tests.bandit.joint_solver import true_costs
from tests.bandit.prices_support import audit, game_logs, rank_correlations, records
from tests.bandit.support import CLASSIC, JACKPOT, NORMAL, dealt, play

PRICED = [hall for hall in HALLS.values() if hall.has_prices]


def _print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def _print_head(*cells):
    _print_row(*cells)
    print("|---" * len(cells) + "|")


def given_up():
    deals = [(hall, hall.machines, hall.pulls) for hall in PRICED]
    deals += [(CLASSIC, 5, 1_000), (JACKPOT, 5, 1_000)]
    print("Mean coins given up / regret behind gittins ± the standard error of their difference")
    _print_head("Plays as", *(f"`{hall.name}` {size} × {pulls:,}" for hall, size, pulls in deals))
    for agent in AGENTS:
        cells = []
        for hall, machines, pulls in deals:
            games, samples = (20_000, 2) if pulls <= 100 else (4_000, 10)
            found = audit(agent, hall, machines, pulls, games, samples)
            digits = 2 if found.behind < 100 else 0
            cells.append("{:,.{n}f} / {:,.{n}f} ± {:.{n}f}".format(*found, n=digits))
        _print_row(f"`{agent}`", *cells)


def ranking(tapes=40):
    by_given_up, by_regret = rank_correlations(tapes)
    print(f"Rank correlation with the true order of 30 graded players: the mean of {tapes} tapes")
    print(f"By coins given up {by_given_up:.2f}, by regret {by_regret:.2f}")


def _record(hall, pulls, mean, rng):
    """What a machine with this true mean might have paid."""
    coins = hall.pay(np.full(pulls, mean), rng.random((1, pulls))).sum()
    return f"{coins}/{pulls}"


def approximation(positions=60):
    print("The error of a difference of two costs, in coins, against the joint solution")
    _print_head("Hall", "Machines", "Median", "90%", "Worst", "Worst, as a share of `error`")
    rng = np.random.default_rng(0)
    deals = [(CLASSIC, 2, 100), (CLASSIC, 5, 9), (JACKPOT, 2, 20), (JACKPOT, 3, 4)]
    for hall, machines, most_left in [*deals, (NORMAL, 2, 25), (NORMAL, 3, 7)]:
        errors, bounds = [], []
        for _ in range(positions):
            # The first machine is often well known. All share a true mean, so that it is a contest.
            pulls = [rng.choice([0, 3, 10, 30, 130, 500]), *rng.integers(5, size=machines - 1)]
            mean = hall.deal(rng.random((hall.setting_draws, 3))).max()
            typed = [_record(hall, each, mean, rng) for each in pulls]
            left = int(rng.integers(2, most_left + 1))
            prices = price(hall, records(*typed), left)
            errors.append(np.ptp(prices.cost[:, 0] - true_costs(hall, typed, left)))
            bounds.append(prices.error[0])
        figures = [*np.quantile(errors, [0.5, 0.9, 1]), np.divide(errors, bounds).max()]
        _print_row(f"`{hall.name}`", str(machines), *(f"{figure:.3f}" for figure in figures))


def _milliseconds(work):
    """The median CPU time of three runs."""
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return f"{np.median(times) * 1000:,.1f}"


def _price_all(hall, games):
    return list(price_games(hall, games))


def price_speed():
    print("Milliseconds of CPU time. The games are the hall's default, except for the last")
    _print_head(
        "Hall",
        "A position",
        "It with 1 to 100 left",
        "Every agent's game",
        "400 games",
        "20 × 10,000",
    )
    for hall in PRICED:
        tape = dealt(hall, 1, hall.machines)
        tally = play(AGENTS["ucb"], tape, 20)[0].tally
        work = [partial(price, hall, tally, left) for left in (hall.pulls - 20, np.arange(1, 101))]
        work += [
            partial(_price_all, hall, games)
            for games in (
                [game_logs(agent, tape, hall.pulls)[0] for agent in AGENTS],
                game_logs("thompson", dealt(hall, 400, hall.machines), hall.pulls),
                game_logs("ucb", dealt(hall, 1, 20), 10_000),
            )
        ]
        _print_row(f"`{hall.name}`", *map(_milliseconds, work))


PARTS = (given_up, ranking, approximation, price_speed)

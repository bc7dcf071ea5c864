"""How true the prices are, and how quick. docs/prices.md has the figures."""

import time
from functools import partial

import numpy as np

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.halls import HALLS
from slotgame.bandit.prices import price, price_games
from slotgame.bandit.prices.approximate import approximate_teaches
from tests.bandit.prices_support import audit, game_logs, rank_correlations
from tests.bandit.support import CLASSIC, JACKPOT, dealt, play


def _print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def _print_head(*cells):
    _print_row(*cells)
    print("|---" * len(cells) + "|")


def given_up():
    deals = [(hall, hall.machines, hall.pulls) for hall in HALLS.values()]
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


def approximation(games=1_000):
    print(
        "Error of the approximate `teaches`, in coins, at pulls 10, 30, 50, 70 and 90 of thompson"
    )
    _print_head("Hall", "Median", "90%", "99%", "Worst")
    for hall in (CLASSIC, JACKPOT):
        errors = []
        for made in range(10, 100, 20):
            tally = play(AGENTS["thompson"], dealt(hall, games), made)[0].tally
            left = np.full(games, 100 - made)
            errors.append(approximate_teaches(hall, tally, left) - price(hall, tally, left).teaches)
        quantiles = np.quantile(np.abs(errors), [0.5, 0.9, 0.99, 1])
        _print_row(f"`{hall.name}`", *(f"{error:.3f}" for error in quantiles))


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
    for hall in HALLS.values():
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

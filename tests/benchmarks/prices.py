"""How true the prices are, and how quick."""

import time
from functools import partial

import numpy as np

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.halls import HALLS
from slotgame.bandit.prices import price, price_games
from tests.bandit.joint_solver import true_costs
from tests.bandit.known_leader import errors_beside_known
from tests.bandit.prices_support import audit, game_logs, rank_correlations, records
from tests.bandit.support import CLASSIC, JACKPOT, NORMAL, PACHISLOT, dealt, play

PRICED = [hall for hall in HALLS.values() if hall.has_prices]
FITTED = [(hall, hall.machines, hall.pulls) for hall in PRICED]
FITTED += [(JACKPOT, 8, 200), (JACKPOT, 20, 300), (CLASSIC, 20, 200), (NORMAL, 16, 100)]  # hardest
# No choice of method or constant has rested on these sizes.
HELD_OUT = [
    (CLASSIC, 4, 220),
    (CLASSIC, 8, 400),
    (CLASSIC, 17, 240),
    (JACKPOT, 4, 70),
    (JACKPOT, 9, 150),
    (JACKPOT, 15, 350),
    (NORMAL, 5, 90),
    (NORMAL, 14, 200),
    (PACHISLOT, 6, 60),
]
# To simulate for each size, times its machines. Rare rich machines make `jackpot` the noisiest.
SUMMED_PULLS = {CLASSIC: 2 * 10**7, JACKPOT: 8 * 10**7, NORMAL: 5 * 10**7, PACHISLOT: 4 * 10**6}


def _print_row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def _print_head(*cells):
    _print_row(*cells)
    print("|---" * len(cells) + "|")


def _ratios(hall, machines, pulls):
    """Each agent's summed cost, as a share of what it earns less than perfect play."""
    games = SUMMED_PULLS[hall] // pulls // (machines + 5)
    gittins = audit("gittins", hall, machines, pulls, games, pulls // 25)
    for agent, count in (("ucb", games), ("greedy", games), ("random", games // 8)):
        cost, behind, se = audit(agent, hall, machines, pulls, count, pulls // 10)
        shortfall = behind + gittins.cost
        yield f"{cost / shortfall:.2f} ± {se / shortfall:.2f}"


def summed_costs():
    print("Summed cost ÷ (regret behind gittins + the cost of gittins) ± its standard error")
    for title, deals in (("Used in fitting", FITTED), ("Held out", HELD_OUT)):
        _print_head(title, "`ucb`", "`greedy`", "`random`")
        for hall, machines, pulls in deals:
            _print_row(f"`{hall.name}` {machines} × {pulls:,}", *_ratios(hall, machines, pulls))
        print()


def ranking(tapes=40):
    by_cost, by_regret = rank_correlations(tapes)
    print(f"Rank correlation with the true order of 30 graded players: the mean of {tapes} tapes")
    print(f"By cost {by_cost:.2f}, by regret {by_regret:.2f}")


def _record(hall, pulls, mean, rng):
    """What a machine with this true mean might have paid."""
    coins = hall.pay(np.full(pulls, mean), rng.random((1, pulls))).sum()
    return f"{coins}/{pulls}"


def _contests(hall, machines, most_left, first_pulls, positions, rng):
    """Yield each error and its stated bound. The machines share a true mean, to be a contest."""
    for _ in range(positions):
        pulls = [rng.choice(first_pulls), *rng.integers(5, size=machines - 1)]
        mean = hall.deal(rng.random((hall.setting_draws, 3))).max()
        typed = [_record(hall, each, mean, rng) for each in pulls]
        left = int(rng.integers(2, most_left + 1))
        prices = price(hall, records(*typed), left)
        yield np.ptp(prices.cost[:, 0] - true_costs(hall, typed, left)), prices.error[0]


def approximation(positions=40):
    print("The error of a difference of two costs, in coins, against the joint solution")
    heads = "Hall", "Machines", "Most left", "First machine's pulls", "Median", "90%", "Worst"
    _print_head(*heads, "Worst ÷ `error`")
    rng, short, long = np.random.default_rng(1), (0, 3, 10, 30), (100, 300, 1_000)
    pairs = [(CLASSIC, 2, 100), (JACKPOT, 2, 20), (NORMAL, 2, 25)]
    more = [(CLASSIC, 5, 9), (JACKPOT, 3, 4), (NORMAL, 3, 7)]
    for deals, first in ((pairs, long), (pairs, short), (more, short + long)):
        for hall, machines, most_left in deals:
            contests = _contests(hall, machines, most_left, first, positions, rng)
            errors, bounds = np.transpose(list(contests))
            figures = [*np.quantile(errors, [0.5, 0.9, 1]), (errors / bounds).max()]
            sizes = str(machines), str(most_left), f"{first[0]} to {first[-1]:,}"
            _print_row(f"`{hall.name}`", *sizes, *(f"{figure:.3f}" for figure in figures))


def worst_costs(machines=60):
    print("The worst error in the cost of a try beside a known mean, at 24 means a machine")
    rng, lefts = np.random.default_rng(2), ((2, 30), (31, 200), (201, 600))
    _print_head("Hall", *(f"{least} to {most} left" for least, most in lefts))
    for hall in CLASSIC, JACKPOT, NORMAL:
        cells = []
        for least, most in lefts:
            errors = []
            for tried in rng.choice([0, 1, 2, 3, 5, 8, 12, 20, 40], machines // (1 + most // 300)):
                mean = hall.deal(rng.random((hall.setting_draws, 1))).item()
                coins = hall.pay(np.full(tried, mean), rng.random((1, tried))).sum()
                left = int(rng.integers(least, most + 1))
                errors += list(errors_beside_known(hall, coins, tried, left, rng))
            cells.append(f"{np.quantile(errors, 0.99):.3f}; {max(errors):.3f}")
        _print_row(f"`{hall.name}`: 99% within; worst", *cells)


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


PARTS = (summed_costs, ranking, approximation, worst_costs, price_speed)

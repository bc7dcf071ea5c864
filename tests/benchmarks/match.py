"""How many keys a game takes, and how often a match is won. docs/accuracy.md has the figures."""

import statistics

import numpy as np

from slotgame.bandit.agents import AGENTS, Agent, Reason
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import Deal
from slotgame.bandit.halls import DEFAULT_HALL
from slotgame.bandit.prices import price
from slotgame.bandit.tape import Tape
from slotgame.features.match.rules import RIVALS, deals_of
from slotgame.game.pull_log import PullLog
from slotgame.game.stay import longest_stay, overtaken

# No pull of this agent has a cost. gittins is all but equal, and far quicker.
PERFECT_PLAY = Agent(
    "perfect play",
    lambda now: price(now.hall, now.tally, now.left).worth,
    "makes the pull that is worth the most",
    Reason.PLAN,
    tries_each_first=False,
)


def presses(deal, machines):
    """Count the keys for these pulls, of a player who cannot see ahead.

    They press s whenever they want the same machine again. To break off a stay costs a key too.
    """
    player, keys, stay_ends = PullLog(deal, "you"), 0, 0
    player.extend(machines)
    for at, machine in enumerate(machines):
        repeats = at > 0 and machine == machines[at - 1]
        if at < stay_ends and not overtaken(player, machines[at - 1], at):
            keys += 0 if repeats else 2
            stay_ends = stay_ends if repeats else 0
        else:
            keys += 1
            stay_ends = at + longest_stay(player, machine, at) if repeats else 0
    return keys


def presses_in_default_games(agent, games):
    hall = DEFAULT_HALL
    batch = Batch(agent, Tape(hall, hall.machines, np.arange(games)), hall.pulls)
    pulled = np.array([batch.step() for _ in range(hall.pulls)]) // games
    return [
        presses(Deal(hall, hall.machines, hall.pulls, seed), machines)
        for seed, machines in enumerate(pulled.T.tolist())
    ]


def match_coins(agents, matches):
    """Return each agent's coins in the matches with seeds 0, 1, 2, …"""
    coins = {agent.name: np.zeros(matches) for agent in agents}
    for deals in zip(*map(deals_of, range(matches)), strict=True):
        kind = deals[0]
        tape = Tape(kind.hall, kind.machines, [deal.seed for deal in deals])
        for agent in agents:
            batch = Batch(agent, tape, kind.pulls)
            for _ in range(kind.pulls):
                batch.step()
            coins[agent.name] += batch.tally.coins.sum(axis=0)
    return coins


def stay_presses(games=2_000):
    print(f"Keys to finish a default game with Stay, over {games:,} games: quartiles")
    for agent in PERFECT_PLAY, AGENTS["gittins"]:
        quartiles = statistics.quantiles(presses_in_default_games(agent, games))
        print(f"{agent.name:12}", *(f"{keys:4.0f}" for keys in quartiles))


def match_wins(matches=4_000):
    print(f"Over {matches:,} matches: mean coins, and the share won against each rival")
    coins = match_coins([PERFECT_PLAY, *(AGENTS[name] for name in RIVALS)], matches)
    print(f"{'':22}", *(f"{rival:>14}" for rival in RIVALS))
    for name, own in coins.items():
        shares = (f"{(own > coins[rival]).mean():14.1%}" for rival in RIVALS)
        print(f"{name:16}{own.mean():6.0f}", *shares)


PARTS = (stay_presses, match_wins)

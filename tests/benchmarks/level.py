"""How often ten games put four players' levels in the right order."""

import numpy as np

from slotgame.features.history.rules import Skill
from slotgame.game.grades import grade
from tests.support import played

PLAYERS = ("random", "ucb1", "ucb", "gittins")


def level_after_ten_games(agent, first_seed):
    logs = [played(agent, seed=first_seed + n).you for n in range(10)]
    costs, blind = np.transpose([(each.cost, each.blind_cost) for each in grade(logs)])
    return Skill.of(agent, costs, blind, np.ones(10)).level.mean


def level_order(trials=50):
    """Every player has ten default games of its own, so that no luck is shared."""
    first_seeds = np.arange(0, 10 * trials * len(PLAYERS), 10).reshape(trials, -1).tolist()
    levels = np.array(
        [[*map(level_after_ten_games, PLAYERS, row, strict=True)] for row in first_seeds]
    )
    for name, each in zip(PLAYERS, levels.T, strict=True):
        print(f"{name}: {each.mean():.1f}, with a standard deviation of {each.std(ddof=1):.1f}")
    print(f"in order: {(np.diff(levels) > 0).all(axis=1).sum()} of {trials}")


PARTS = (level_order,)

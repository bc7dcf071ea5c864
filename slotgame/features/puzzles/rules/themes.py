"""What makes a position worth asking. In most, the highest mean is right, and that is all."""

from enum import StrEnum

import numpy as np

from slotgame.bandit.agents import AGENTS, Situation
from slotgame.bandit.arrays import Bools, Floats, Ints
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.prices import Prices, price
from slotgame.bandit.tally import Tally

HALL = CLASSIC
MOST_LEFT = 80  # pulls
_FEW_LEFT = 10  # pulls, at the most
_THIN, _LONG = 4, 8  # pulls of a record: at the most, and at the least
# Many records lead by a round number exactly, so each limit lies this far off one.
MARGIN = 0.00013
_CLEAR = 0.01 + MARGIN  # a difference that counts


class Theme(StrEnum):
    EXPLORE = "explore-now"
    TOO_LATE = "too-late"
    UNTRIED = "untried"
    THIN_RECORD = "thin-record"
    UCB_WRONG = "ucb-wrong"
    PLAIN = "plain"


# The answer to these pays less than another machine. That is rare, and its lead is always small.
EXPLORING = (Theme.EXPLORE, Theme.UNTRIED)


def _of(values: Floats, machines: Ints) -> Floats:
    """Pick one machine's value in each position."""
    return values[machines, np.arange(len(machines))]


def _lead(scores: Floats, machines: Ints) -> Floats:
    """How far one machine in each position scores above the highest of the others."""
    is_it = np.arange(len(scores))[:, None] == machines
    lead: Floats = _of(scores, machines) - np.where(is_it, -np.inf, scores).max(axis=0)
    return lead


def leads(prices: Prices) -> Floats:
    """The coins by which the right pull beats the runner-up, in each position."""
    return _lead(prices.worth, prices.worth.argmax(axis=0))


def _flips_with_time(tally: Tally, best: Ints, asked: Bools) -> Bools:
    """Whether another machine would be right with many pulls left. False where not `asked`."""
    flips = np.zeros(len(best), bool)
    if asked.any():
        later = price(HALL, tally.of_games(asked), MOST_LEFT)
        flips[asked] = later.cost_of(best[asked]) > _CLEAR
    return flips


def sort_by_theme(tally: Tally, left: Ints, prices: Prices) -> dict[Theme, Bools]:
    """Say which positions have each theme. Most have none, and none has two."""
    pulls, best = tally.pulls, prices.worth.argmax(axis=0)
    its_pulls, few_left = _of(pulls, best), left <= _FEW_LEFT
    pays_lead = _lead(prices.pays, best)
    pays_most, pays_less = pays_lead > _CLEAR, pays_lead < -_CLEAR

    means = np.where(pulls > 0, tally.mean, -1.0)
    mean_lead, leaders_pulls = _lead(means, best), _of(pulls, means.argmax(axis=0))
    shorter, longer = np.sort([its_pulls, leaders_pulls], axis=0)
    mean_misleads = (mean_lead < -_CLEAR) & (shorter > 0) & (shorter <= _THIN) & (longer >= _LONG)

    # The plain answer has the highest mean, but a machine that is less known is there to tempt.
    is_plain = pays_most & (mean_lead > _CLEAR) & (its_pulls > pulls.min(axis=0))
    ucb = AGENTS["ucb"].scores(Situation(HALL, tally, left, MOST_LEFT))
    fools_ucb = pulls.all(axis=0) & (_lead(ucb, best) < -_CLEAR)
    fools_greedy = ~pulls.all(axis=0) | (mean_lead < -_CLEAR)  # it takes the untried first
    return {
        Theme.EXPLORE: pays_less & (its_pulls > 0) & fools_greedy,
        Theme.TOO_LATE: _flips_with_time(tally, best, is_plain & few_left),
        Theme.UNTRIED: pays_less & (its_pulls == 0),
        Theme.THIN_RECORD: pays_most & mean_misleads,
        Theme.UCB_WRONG: is_plain & ~few_left & fools_ucb,
        Theme.PLAIN: is_plain & ~few_left & ~fools_ucb,
    }

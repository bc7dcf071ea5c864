"""Which symbols the reels show. They follow from the payout, and never decide it."""

from bisect import bisect_right
from enum import IntEnum

import numpy as np

from slotgame.bandit.halls import Hall
from slotgame.bandit.hashing import Stream, splitmix
from slotgame.game.pull_log import PullLog

_SEVENS_ODDS = 77  # where every win pays alike, one in so many shows 7-7-7


class Symbol(IntEnum):
    """From the least win to the greatest."""

    CHERRY = 0
    GEM = 1
    BELL = 2
    BAR = 3
    SEVEN = 4


Line = tuple[int, int, int]


def win_size(hall: Hall, coins: int) -> int:
    """The row of the pay table that a payout reaches, from 1. 0 is no win."""
    return bisect_right(hall.display.pay_table, coins)


def _line(hall: Hall, coins: int, luck: int) -> Line:
    size = win_size(hall, coins)
    if not size:
        first, second, step = luck % 5, luck // 5 % 5, luck // 25 % 4 + 1
        return first, second, (second + step) % 5
    if len(hall.display.pay_table) > 1:
        symbol = size - 1
    else:
        symbol = luck % Symbol.SEVEN if luck % _SEVENS_ODDS else Symbol.SEVEN
    return symbol, symbol, symbol


def lines(player: PullLog, at: int, recent: list[list[int]]) -> list[Line]:
    """What each machine shows after `at` pulls, given its `recent` payouts."""
    deal = player.deal
    keys = splitmix(splitmix(deal.seed, Stream.REELS), np.arange(deal.machines))
    lucks = splitmix(keys, player.counts(at)[0]).tolist()
    return [
        _line(deal.hall, paid[-1] if paid else 0, luck)
        for paid, luck in zip(recent, lucks, strict=True)
    ]

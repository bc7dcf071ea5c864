"""Which symbols the reels show. They follow from the payout, and never decide it."""

from bisect import bisect_right
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from slotgame.bandit.halls import Hall
from slotgame.bandit.hashing import Stream, splitmix
from slotgame.game.pull_log import PullLog

_SEVENS_ODDS = 77  # where every win pays alike, one in so many shows 7-7-7


class Symbol(IntEnum):
    """The symbols, from the least win to the greatest."""

    CHERRY = 0
    GEM = 1
    BELL = 2
    BAR = 3
    SEVEN = 4


type Line = tuple[int, int, int]


def win_size(hall: Hall, coins: float) -> int:
    """Return the row of the pay table that a payout reaches, from 1. It is 0 for no win."""
    if not hall.display.pay_table:
        return 1 if coins > 0 else 0
    return bisect_right(hall.display.pay_table, coins)


def line_for(hall: Hall, coins: float, luck: int) -> Line:
    """Return three of a kind for a win, and else a line that misses. Any `luck` will do."""
    size, symbols = win_size(hall, coins), len(Symbol)
    if not size:
        luck, first = divmod(luck, symbols)
        luck, second = divmod(luck, symbols)
        return first, second, (second + 1 + luck % (symbols - 1)) % symbols
    if hall.display.pay_table:
        symbol = size - 1
    else:
        symbol = luck % Symbol.SEVEN if luck % _SEVENS_ODDS else Symbol.SEVEN
    return symbol, symbol, symbol


def lines(player: PullLog, at: int, recent: Sequence[Sequence[float]]) -> list[Line]:
    """Return what each machine shows after `at` pulls, given its `recent` payouts."""
    deal = player.deal
    keys = splitmix(splitmix(deal.seed, Stream.REELS), np.arange(deal.machines))
    lucks = splitmix(keys, player.counts(at)[0]).tolist()
    return [
        line_for(deal.hall, paid[-1] if paid else 0, luck)
        for paid, luck in zip(recent, lucks, strict=True)
    ]

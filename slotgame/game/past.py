"""A past game in brief, what makes one a repeat, and the daily streak."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from slotgame.bandit.deal import Deal
from slotgame.game import codes


@dataclass(slots=True)
class PastGame:
    """One past game. Coins are integers in a hall that pays whole coins."""

    file: str
    started: datetime
    deal: Deal
    pulls_made: int
    coins: float
    advisor_allowed: bool
    advisor: bool  # whether it was seen at any pull
    rival: str
    rival_coins: float | None  # None until both have finished
    in_match: bool = False
    repeat: bool = False  # whether a game on the same machines began earlier, or ended earlier
    running_lead: float | None = None  # of its record, this game included; None if not counted
    cost: float | None = None  # None unless it is among the latest finished games
    blind_cost: float = 0  # see `Grades`

    @property
    def finished(self) -> bool:
        return self.pulls_made == self.deal.pulls

    @property
    def lead(self) -> float | None:
        if self.rival_coins is None:
            return None
        return self.deal.hall.as_paid(self.coins - self.rival_coins)

    @property
    def daily(self) -> date | None:
        return codes.day_of_daily(self.deal, self.advisor_allowed, self.started)


def machines_of(deal: Deal) -> Hashable:
    """Return what two deals share if they have the same machines.

    The size is left out: a seed deals the same first machines, with the same payouts, at any size.
    """
    return deal.hall.name, deal.seed, deal.means


def streak(entries: Iterable[PastGame]) -> int:
    """Count the days in a row whose daily game was finished. Today's may be still to come."""
    days = {entry.daily for entry in entries if entry.finished}
    today = codes.today()
    last = today if today in days else today - timedelta(days=1)
    length = 0
    while last - timedelta(days=length) in days:
        length += 1
    return length

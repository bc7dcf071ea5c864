"""What a player's past games add up to: the record against each rival, and the daily streak."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from slotgame.bandit.deal import Deal
from slotgame.bandit.halls import HALLS
from slotgame.game import codes


@dataclass(slots=True)
class Entry:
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
    repeat: bool = False  # whether an earlier game had the same machines
    running_margin: float | None = None  # of its record, this game included; None if not counted
    given_up: float | None = None  # None unless it is among the latest finished games

    @property
    def finished(self) -> bool:
        return self.pulls_made == self.deal.pulls

    @property
    def margin(self) -> float | None:
        if self.rival_coins is None:
            return None
        return round(self.coins - self.rival_coins, self.deal.hall.display.coin_decimals)

    @property
    def daily(self) -> date | None:
        """This is the day whose daily hall the game is, if it was begun on that day."""
        if self.advisor_allowed:  # the daily hall bars it, and this spares dealing that hall
            return None
        day = self.started.astimezone(UTC).date()
        return day if codes.daily(day).deal == self.deal else None


@dataclass
class Record:
    """Finished games against one rival. Halls pay on different scales, so each has its own."""

    rival: str
    hall: str
    advisor: bool
    won: int = 0
    tied: int = 0
    lost: int = 0
    running: list[float] = field(default_factory=lambda: [0])  # the coin margin, game by game

    @property
    def margin(self) -> float:
        return self.running[-1]

    def add(self, margin: float) -> None:
        if margin > 0:
            self.won += 1
        elif margin < 0:
            self.lost += 1
        else:
            self.tied += 1
        self.running.append(round(self.margin + margin, HALLS[self.hall].display.coin_decimals))


class History(NamedTuple):
    entries: list[Entry]  # newest first
    records: list[Record]  # the most played first
    refused: dict[str, str]  # why each file that cannot be opened cannot


def machines_of(deal: Deal) -> Hashable:
    """Return what two deals share if they have the same machines.

    The size is left out: a seed deals the same first machines, with the same payouts, at any size.
    """
    return deal.hall.name, deal.seed, deal.means


def build_history(entries: Iterable[Entry], refused: dict[str, str]) -> History:
    """Put the games in order, mark the repeats, and count each other finished game in a record."""
    oldest_first = sorted(entries, key=lambda e: (e.started, -e.pulls_made, e.file))
    played: set[Hashable] = set()
    records: dict[tuple[str, str, bool], Record] = {}
    for entry in oldest_first:
        machines, margin = machines_of(entry.deal), entry.margin
        entry.repeat = machines in played
        played.add(machines)
        if margin is not None and not entry.repeat:
            key = (entry.rival, entry.deal.hall.name, entry.advisor)
            if key not in records:
                records[key] = Record(*key)
            records[key].add(margin)
            entry.running_margin = records[key].margin
    most_played_first = sorted(records.values(), key=lambda record: -len(record.running))
    return History(oldest_first[::-1], most_played_first, refused)


def streak(entries: Iterable[Entry], today: date | None = None) -> int:
    """Count the days in a row whose daily hall was finished. Today's may be still to come."""
    days = {entry.daily for entry in entries if entry.finished}
    today = today or codes.today()
    last = today if today in days else today - timedelta(days=1)
    length = 0
    while last - timedelta(days=length) in days:
        length += 1
    return length

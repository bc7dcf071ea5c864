"""Past games, and the record against each rival."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import NamedTuple

from slotgame.game.game import Game
from slotgame.game.review import SERIES
from slotgame.storage.loading import load_all
from slotgame.storage.saved import Saved
from slotgame.storage.store import RECENT, game_files, latest_files
from slotgame.text.table import Table


class Entry(NamedTuple):
    file: str
    started: datetime
    hall: str
    machines: int
    pulls: int
    pulls_made: int
    finished: bool
    coins: int
    advisor: bool  # seen at any pull
    rival: str
    rival_coins: int | None  # None until both have finished
    running_margin: int | None  # of its record, this game included


@dataclass
class Record:
    """Finished games against one rival. Halls pay on different scales, so each has its own."""

    rival: str
    hall: str
    advisor: bool
    won: int = 0
    tied: int = 0
    lost: int = 0
    running: list[int] = field(default_factory=lambda: [0])  # the coin margin, game by game

    @property
    def margin(self) -> int:
        return self.running[-1]

    def add(self, margin: int) -> None:
        self.won += margin > 0
        self.tied += margin == 0
        self.lost += margin < 0
        self.running.append(self.margin + margin)


class History(NamedTuple):
    entries: list[Entry]  # newest first
    records: list[Record]  # the most played first
    refused: dict[str, str]  # why, by file


def read_history() -> History:
    loaded = load_all(game_files())
    entries: list[Entry] = []
    records: dict[tuple[str, str, bool], Record] = {}
    for file, saved in sorted(loaded.games.items(), key=lambda item: (item[1].started, item[0])):
        deal, rival, coins = saved.deal, saved.rival, saved.coins
        advisor, finished = any(saved.pulls.advisor), saved.finished
        rival_coins = running = None
        if finished and rival.machine:
            key = (rival.name, deal.hall, advisor)
            record = records.get(key) or records.setdefault(key, Record(*key))
            record.add(coins - rival.coins)
            rival_coins, running = rival.coins, record.margin
        about = (file, saved.started, deal.hall, deal.machines, deal.pulls, saved.made, finished)
        entries.append(Entry(*about, coins, advisor, rival.name, rival_coins, running))
    ranked = sorted(records.values(), key=lambda record: -len(record.running))
    refused = {file: str(error) for file, error in sorted(loaded.refused.items())}
    return History(entries[::-1], ranked, refused)


def series(game: Game) -> list[int]:
    """The coin margins of up to ten halls of this size against this rival, ending with this one.

    Machines that the player may have known do not count: a seed played before, or fixed means.
    """
    deal, others = game.deal, load_all(latest_files(RECENT)).games.values()
    first_plays: dict[int, Saved] = {}
    for saved in sorted(others, key=lambda saved: saved.started):
        if saved.started != game.started and saved.deal.kind == replace(deal, seed=0):
            first_plays.setdefault(saved.deal.seed, saved)
    if deal.means or deal.seed in first_plays:
        return []
    earlier = [
        saved.coins - saved.rival.coins
        for saved in first_plays.values()
        if saved.finished and saved.rival.machine and saved.rival.name == game.rival.name
    ]
    return [*earlier, game.you.coins(deal.pulls) - game.rival.coins(deal.pulls)][-SERIES:]


def records_table(records: list[Record]) -> Table:
    return Table(
        ("<rival", "<hall", "<advisor", "won", "tied", "lost", "margin"),
        [
            (
                r.rival,
                r.hall,
                "with" if r.advisor else "without",
                f"{r.won:,}",
                f"{r.tied:,}",
                f"{r.lost:,}",
                f"{r.margin:+,}",
            )
            for r in records
        ],
    )


def games_table(entries: list[Entry]) -> Table:
    def row(entry: Entry) -> tuple[str, ...]:
        result = ("–" if entry.finished else f"at {entry.pulls_made:,}", "")
        if entry.rival_coins is not None:
            result = (f"{entry.coins - entry.rival_coins:+,}", f"{entry.running_margin:+,}")
        return (
            entry.started.astimezone().isoformat(" ", "minutes")[:16],
            f"{entry.hall} {entry.machines}×{entry.pulls}",
            entry.rival,
            "with" if entry.advisor else "without",
            f"{entry.coins:,}",
            *result,
        )

    titles = ("<started", "<hall", "<rival", "<advisor", "coins", "margin", "running")
    return Table(titles, [*map(row, entries)])

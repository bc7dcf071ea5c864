"""A match: ten rounds against one rival, won on the coins of them all."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from slotgame.bandit.agents import Agent
from slotgame.bandit.deal import Deal
from slotgame.bandit.halls import HALLS
from slotgame.bandit.hashing import run_seeds
from slotgame.game.game import Game
lazy from slotgame.game.review import Review

# Seeds that have been shared depend on the sizes and on this.
_ROUND_SEEDS = 8_000_000

# The rivals, from the one that perfect play beats most often to the one that it beats least.
RIVALS = ("ucb1", "thompson", "ucb", "greedy", "gittins")


class Round(NamedTuple):
    title: str
    hall: str
    machines: int
    pulls: int


# Crowded, short rounds punish exploring, and long ones punish settling early. docs/accuracy.md has
# the win rates that the mix was chosen for.
ROUNDS = (
    Round("The lobby", "classic", 3, 30),
    Round("The main floor", "classic", 5, 100),
    Round("High stakes", "jackpot", 3, 50),
    Round("Rush hour", "classic", 8, 25),
    Round("This or that", "classic", 2, 80),
    Round("Last orders", "jackpot", 5, 20),
    Round("The long night", "classic", 4, 150),
    Round("The duel", "jackpot", 2, 60),
    Round("The arcade", "classic", 7, 50),
    Round("The vault", "jackpot", 4, 120),
)


def deals_of(seed: int) -> list[Deal]:
    seeds = (run_seeds(seed, range(len(ROUNDS))) % _ROUND_SEEDS).tolist()
    return [
        Deal(HALLS[each.hall], each.machines, each.pulls, round_seed)
        for each, round_seed in zip(ROUNDS, seeds, strict=True)
    ]


@dataclass
class Match:
    seed: int
    rival_name: str
    rival: Agent | None  # None for a user's agent whose file has not been loaded
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    repeat: bool = False  # an earlier match had these rounds, so their machines may be known
    played: list[Game] = field(default_factory=list)  # the rounds that are over

    @property
    def over(self) -> bool:
        return len(self.played) == len(ROUNDS)

    @property
    def leads(self) -> list[float]:
        return [game.final_lead for game in self.played]

    @property
    def lead(self) -> float:
        return sum(self.leads)

    @property
    def worst_round(self) -> int:
        return self.leads.index(min(self.leads))

    @property
    def streak(self) -> int:
        """How many rounds in a row the winner of the latest one has won."""
        signs = np.sign(self.leads[::-1]).tolist()
        return len(list(takewhile(lambda sign: sign and sign == signs[0], signs)))

    @property
    def next_deal(self) -> Deal:
        return deals_of(self.seed)[len(self.played)]

    @property
    def next_rival(self) -> str | None:
        """The next stronger rival, if this match was won."""
        if not (self.over and self.lead > 0 and self.rival_name in RIVALS[:-1]) or self.repeat:
            return None
        return RIVALS[RIVALS.index(self.rival_name) + 1]

    def deal_next(self, advisor_shown: bool = True) -> Game:
        return Game.new(self.next_deal, self.rival, advisor_shown=advisor_shown)


class MatchReview(NamedTuple):
    """Each round's skill: how much more the rival's pulls cost there than the player's."""

    skills: list[float]
    approximate: bool


def review_match(match: Match) -> Iterator[MatchReview | None]:
    """Price every pull, with a pause after each round, and then yield the review."""
    reviews = []
    for game in match.played:
        reviews.append(Review.of(game))
        yield None
    yield MatchReview([each.skill for each in reviews], any(each.approximate for each in reviews))

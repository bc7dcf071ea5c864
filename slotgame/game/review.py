"""Was it skill or luck? Worked out in slices, so that a screen can show each part as it comes."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from slotgame.bandit.agents import AGENTS, Agent, gittins
from slotgame.bandit.arrays import Floats
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import Deal
from slotgame.bandit.hashing import run_seeds
from slotgame.bandit.tape import Tape
from slotgame.errors import AgentError
from slotgame.game.game import Game
from slotgame.game.grades import Grades, grade
from slotgame.game.pull_log import AgentLog, PullLog

SERIES = 10  # halls that it takes to beat a rival for real
REPLAYS = 1_000
LONG_RUN = 10_000
_LONG_RUN_REPLAYS = 20
_BARELY_TRIED = 2  # pulls


class Score(NamedTuple):
    name: str
    coins: int
    choices: float  # the true means of the machines pulled
    regret: float

    @property
    def luck(self) -> float:
        return self.coins - self.choices

    @classmethod
    def of(cls, player: PullLog) -> Score:
        end = player.made
        choices = float(player.own(end)[0] @ player.settings)
        return cls(player.name, player.coins(end), choices, player.regret(end))


class Spread(NamedTuple):
    """An agent's regrets on the same machines, with fresh luck."""

    agent: str
    regrets: Floats

    def beaten_by(self, regret: float) -> float:
        """The share of these plays that missed more. A tie counts half."""
        return float(np.sign((self.regrets - regret).round(9)).mean() + 1) / 2


class Ending(NamedTuple):
    """Where the player settled."""

    machine: int
    gap: float  # its regret a pull
    next_gap: float  # that of the best of the worse machines
    doubt: float  # the chance, on the player's evidence, that another machine is the best
    neglect: float  # the part of that chance held by machines that were barely tried

    @classmethod
    def of(cls, player: PullLog) -> Ending:
        # The last pull may be a mere look, so go by the last quarter, and in a tie by the latest.
        last = player.machines[-math.ceil(player.made / 4) :]
        pulls = np.bincount(last)[last]
        machine = int(last[pulls == pulls.max()][-1])
        advice = player.advice(player.made)
        others = np.delete(advice.p_best, machine)
        barely = np.delete(advice.pulls, machine) <= _BARELY_TRIED
        next_gap = min(player.gaps[player.gaps > 0], default=0.0)
        return cls(machine, player.gaps[machine], next_gap, others.sum(), others[barely].sum())


def _with_fresh_luck(deal: Deal, agent: Agent, runs: int, pulls: int) -> Batch:
    seeds, settings = run_seeds(deal.seed, range(runs)), deal.tape().settings
    return Batch(agent, Tape(deal.hall, deal.machines, seeds, settings), pulls)


@lru_cache(maxsize=8)
def long_run_regret(deal: Deal) -> float:
    """ucb's mean, over LONG_RUN pulls of these machines."""
    batch = _with_fresh_luck(deal, AGENTS["ucb"], _LONG_RUN_REPLAYS, LONG_RUN)
    for _ in range(LONG_RUN):
        batch.step()
    return float(batch.regrets.mean())


def prepare(player: PullLog) -> None:
    """Work out the review's slow parts, which no pull changes, while the game is still on."""
    gittins(player.situation(0))
    long_run_regret(player.deal)


class Review:
    """Of a game that both have finished. A part is None until `work` has got that far."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.you, self.rival = Score.of(game.you), Score.of(game.rival)
        self.ending = Ending.of(game.you)
        self.grades: Grades | None = None
        self.spread: Spread | None = None
        self.ladder: list[Score] | None = None  # the best first, with `you` in it
        self.long_run: float | None = None
        self.agents = game.agents()
        self.failure: AgentError | None = None
        self.done = False
        self._steps = self._all_steps()

    def work(self, seconds: float = math.inf) -> None:
        """Stops early with each new part, so that it can be shown."""
        deadline, parts = time.perf_counter() + seconds, self.parts
        self.done = not any(
            time.perf_counter() > deadline or self.parts > parts for _ in self._steps
        )

    @property
    def parts(self) -> int:
        """How many are ready."""
        return sum(p is not None for p in (self.grades, self.ladder, self.spread, self.long_run))

    def merit(self, score: Score) -> tuple[float, float]:
        """Coins decide, except in a hall where they say little."""
        choices = round(score.choices, 9)
        return (choices, score.coins) if self.game.deal.hall.mostly_luck else (score.coins, choices)

    @property
    def next_rival(self) -> str | None:
        """The agent just above the player, or the strongest if they topped the ladder."""
        if self.ladder is None:
            return None
        above = [score.name for score in self.ladder[: self.ladder.index(self.you)]]
        return [[*AGENTS][-1], *(name for name in above if name in self.agents)][-1]

    def _all_steps(self) -> Iterator[None]:
        game = self.game
        self.grades = grade(game.you, game.advisor)
        yield

        scores = {self.rival.name: self.rival}
        for agent in self.agents.values():
            if agent.name not in scores:
                player = AgentLog(game.deal, agent)
                while not player.finished:
                    player.advance(game.deal.pulls, 0.005)
                    yield
                scores[agent.name] = Score.of(player)
        self.ladder = sorted([self.you, *scores.values()], key=self.merit, reverse=True)

        agent = game.rival.agent or game.advisor
        try:
            yield from self._spread(agent)
        except AgentError as error:
            self.failure = error
            yield from self._spread(game.advisor)
        yield

        self.long_run = long_run_regret(game.deal)

    def _spread(self, agent: Agent) -> Iterator[None]:
        deal = self.game.deal
        batch = _with_fresh_luck(deal, agent, REPLAYS, deal.pulls)
        for _ in range(deal.pulls):
            batch.step()
            yield
        self.spread = Spread(agent.name, batch.regrets)

"""Was it skill or luck? Worked out in slices, so that a screen can show each part as it comes."""

from __future__ import annotations

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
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
    coins: float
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


def _with_fresh_luck(
    deal: Deal, agent: Agent, runs: int, pulls: int
) -> Generator[None, None, Batch]:
    seeds, settings = run_seeds(deal.seed, range(runs)), deal.tape().settings
    batch = Batch(agent, Tape(deal.hall, deal.machines, seeds, settings), pulls)
    for _ in range(pulls):
        batch.step()
        yield
    return batch


_long_runs: dict[Deal, float] = {}


def _long_run_regret(deal: Deal) -> Generator[None, None, float]:
    """ucb's mean regret over LONG_RUN pulls of these machines."""
    if deal not in _long_runs:
        batch = yield from _with_fresh_luck(deal, AGENTS["ucb"], _LONG_RUN_REPLAYS, LONG_RUN)
        _long_runs[deal] = float(batch.regrets.mean())
    return _long_runs[deal]


def prepare(player: PullLog) -> Iterator[None]:
    """Work out the review's slow parts, which no pull changes, while the game is still on."""
    gittins(player.situation(0))
    yield from _long_run_regret(player.deal)


@dataclass(frozen=True)
class Review:
    """The review of a game that is over. A part is None until `work_out` has got that far."""

    game: Game
    you: Score
    rival: Score
    ending: Ending
    grades: Grades | None = None
    ladder: list[Score] | None = None  # the best first, with `you` in it
    long_run: float | None = None
    spread: Spread | None = None
    failure: AgentError | None = None

    @classmethod
    def of(cls, game: Game) -> Review:
        return cls(game, Score.of(game.you), Score.of(game.rival), Ending.of(game.you))

    @property
    def next_rival(self) -> str | None:
        """The agent just above the player, or the strongest if they topped the ladder."""
        if self.ladder is None:
            return None
        above = [score.name for score in self.ladder[: self.ladder.index(self.you)]]
        return [[*AGENTS][-1], *(name for name in above if name in self.game.agents())][-1]


def work_out(review: Review) -> Iterator[Review | None]:
    """Yield the review as each part is added. The part that needs the rival comes last."""
    game, deal = review.game, review.game.deal
    yield (review := replace(review, grades=grade(game.you, game.advisor)))

    scores = [review.you, review.rival]
    for agent in game.agents().values():
        if agent.name != review.rival.name:
            player = AgentLog(deal, agent)
            for thought in player.thoughts(0.005):
                player.record(thought)
                yield None
            scores.append(Score.of(player))
    scores.sort(key=lambda score: (score.coins, round(score.choices, 9)), reverse=True)
    yield (review := replace(review, ladder=scores))
    yield (review := replace(review, long_run=(yield from _long_run_regret(deal))))

    agent = game.rival.agent or game.advisor
    try:
        batch = yield from _with_fresh_luck(deal, agent, REPLAYS, deal.pulls)
    except AgentError as error:
        review, agent = replace(review, failure=error), game.advisor
        batch = yield from _with_fresh_luck(deal, agent, REPLAYS, deal.pulls)
    yield replace(review, spread=Spread(agent.name, batch.regrets))

"""A player's pulls on a tape. Everything else about their game is derived from that list."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from slotgame.bandit.advisor import Advice, advise
from slotgame.bandit.agents import Agent, Situation
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.batch import Batch
from slotgame.bandit.deal import Deal
from slotgame.bandit.prices import GameLog
from slotgame.bandit.tally import Tally
from slotgame.errors import AgentError

_STRIDE = 128  # pulls between kept tallies, so that any moment of any game is as quick to reach
_SECONDS_TO_RECORD = 4e-7  # a pull. An agent that jumps chooses pulls sooner than that


class PullLog:
    """The machines that one player has pulled. `at` is always a number of pulls made."""

    error: AgentError | None = None

    def __init__(self, deal: Deal, name: str, agent: Agent | None = None) -> None:
        self.deal, self.name, self.agent = deal, name, agent
        self.tape = deal.tape()
        # These two are of the first pull. They hold for good unless `deal.means_move`.
        self.first_means: Floats = self.tape.first_means[:, 0]
        self.gaps: Floats = self.tape.gaps[:, 0]
        self.made = 0
        self._machines = np.zeros(deal.pulls, np.uint8)
        opening = self.tape.opening_tally()
        first = np.vstack([opening.pulls.T, opening.sums[:, :, 0]])
        self._kept = np.zeros((deal.pulls // _STRIDE + 1, *first.shape))
        self._kept[0] = first
        self._counts = lru_cache(4)(lambda at: self._count_on(at // _STRIDE, at))
        self._outcomes: Floats = np.zeros((len(deal.hall.parts), 0))  # as far as has been asked for
        # The regret and the pulls on a best machine at every moment, if the tallies cannot tell.
        self._judged = np.zeros((2, deal.pulls + 1 if deal.means_move else 0))

    @property
    def machines(self) -> Ints:
        return self._machines[: self.made]

    @property
    def finished(self) -> bool:
        return self.made == self.deal.pulls

    def extend(self, machines: Sequence[int] | Ints) -> None:
        made = self.made + len(machines)
        if made > self.deal.pulls:
            raise ValueError(f"{made} pulls do not fit a game of {self.deal.pulls}")
        self._machines[self.made : made] = machines
        for stride in range(self.made // _STRIDE, made // _STRIDE):
            self._kept[stride + 1] = self._count_on(stride, (stride + 1) * _STRIDE)
        if self.deal.means_move:
            self._judge(self.made, made)
        self.made = made

    def _judge(self, start: int, stop: int) -> None:
        means = self._means_at(np.arange(start, stop))
        gaps = means.max(axis=1) - means[np.arange(len(means)), self._machines[start:stop]]
        added = np.cumsum([gaps, gaps == 0], axis=1)
        self._judged[:, start + 1 : stop + 1] = self._judged[:, start, None] + added

    def _count_on(self, stride: int, at: int) -> Floats:
        table: Floats = self._kept[stride].copy()
        machines = self._machines[stride * _STRIDE : at].astype(np.intp)
        if len(machines):
            outcomes = self.tape.play(machines, table[0])
            for row, added in zip(table, (None, *outcomes), strict=False):
                row += np.bincount(machines, added, len(row))
            if self.deal.hall.filter_rows:
                for machine, coins in zip(machines.tolist(), outcomes[0], strict=True):
                    self.deal.hall.update_filter(table[1:], machine, coins)
        return table

    def counts(self, at: int) -> Floats:
        """(1 + parts, machines): the pulls, then the summed outcomes, earlier customers' too."""
        self._check(at)
        return self._counts(at)[: 1 + len(self.deal.hall.parts)]

    def _check(self, at: int) -> None:
        if not 0 <= at <= self.made:
            raise ValueError(f"{self.name} has made {self.made} pulls, not {at}")

    def situation(self, at: int) -> Situation:
        self._check(at)
        deal, tally = self.deal, Tally.of_one_game(self._counts(at))
        return Situation(deal.hall, tally, max(deal.pulls - at, 1), deal.pulls)

    def advice(self, at: int, variance: float | None = None) -> Advice:
        advice = advise(self.situation(at), self.tape.ranks, variance)
        if self.deal.hall.walk:
            advice = replace(advice, idle=self.idle(at))
        return advice if at < self.deal.pulls else replace(advice, left=0)

    def own(self, at: int) -> Floats:
        """(2, machines): this player's pulls and coins."""
        own: Floats = self.counts(at)[:2] - self._kept[0, :2]
        return own

    def coins(self, at: int) -> float:
        return self.deal.hall.as_paid(float(self.own(at)[1].sum()))

    def regret(self, at: int) -> float:
        if self.deal.means_move:
            return float(self.regret_curve(np.array([at]))[0])
        return float(self.own(at)[0] @ self.gaps)

    def regret_curve(self, moments: Ints) -> Floats:
        """The regret after each of `moments` pulls."""
        self._check(int(moments.max(initial=0)))
        return self._judged[0, moments] if self.deal.means_move else self.sums(self.gaps, moments)

    def best_curve(self, moments: Ints) -> Floats:
        """How many of the first `moments` pulls were on a machine that was best at the time."""
        self._check(int(moments.max(initial=0)))
        if self.deal.means_move:
            return self._judged[1, moments]
        return self.sums(self.gaps == 0, moments)

    def best_pulls(self, at: int) -> int:
        return int(self.best_curve(np.array([at]))[0])

    def true_means(self, at: int) -> Floats:
        """(machines,): those of the pull after `at`, or of the last pull once the game is over."""
        means: Floats = self._means_at(np.array([min(at, self.deal.pulls - 1)]))[0]
        return means

    def true_path(self) -> Floats:
        """(pulls, machines): the true means at every pull of the game, made or not."""
        return self._means_at(np.arange(self.deal.pulls))

    def _means_at(self, pulls: Ints) -> Floats:
        return self.tape.true_means.at(pulls)[:, :, 0]

    def idle(self, at: int) -> Ints:
        """(machines,): the pulls since each was last tried. It is `at` for one that never was."""
        return at - 1 - self._latest(at, 1)[:, 0]

    def _latest(self, at: int, most: int) -> Ints:
        """(machines, most): the moments of each machine's latest pulls; -1 for any it lacks."""
        self._check(at)
        moments = (np.flatnonzero(self._machines[:at] == n) for n in range(self.deal.machines))
        return np.array([np.append(np.full(most, -1), each[-most:])[-most:] for each in moments])

    def outcomes(self, at: int) -> Floats:
        """(parts, at): what each pull yielded."""
        self._check(at)
        outcomes = self._outcomes
        known = outcomes.shape[1]
        if at > known:
            more = self.tape.play(self._machines[known:at].astype(np.intp), self.counts(known)[0])
            outcomes = self._outcomes = np.hstack([outcomes, more])
        return outcomes[:, :at]

    def own_scores(self, at: int) -> Floats | None:
        """The scores that a user's agent gave for the pull after `at`, if it gave any."""
        return None

    def table_scores(self, at: int) -> Floats | None:
        """What a table shows in place of ucb for a user's agent: its own scores, or else NaN."""
        if not (self.agent and self.agent.new_memory):
            return None
        scores = self.own_scores(at)
        return np.full(self.deal.machines, np.nan) if scores is None else scores

    def as_seen(self) -> GameLog:
        """All that the player has seen, and nothing that is hidden."""
        outcomes = self.outcomes(self.made)
        return GameLog(self.tape.opening_tally(), self.deal.pulls, self.machines, outcomes)

    def running_coins(self, at: int) -> Floats:
        """The score after each number of pulls from 0 to `at`."""
        return np.append(0.0, self.outcomes(at)[0].cumsum())

    def sums(self, worth: ArrayLike, moments: Ints) -> Floats:
        """The sum, up to each of `moments`, of what each pull's machine is `worth`."""
        self._check(int(moments.max(initial=0)))
        worths = np.asarray(worth, np.float64)
        strides, rest = np.divmod(moments, _STRIDE)
        steps = np.arange(rest.max(initial=0))
        machines = self._machines.take(strides[:, None] * _STRIDE + steps, mode="clip")
        since = (worths[machines] * (steps < rest[:, None])).sum(axis=1)
        sums: Floats = (self._kept[strides, 0] - self._kept[0, 0]) @ worths + since
        return sums

    def recent(self, at: int, most: int) -> list[list[float]]:
        """Each machine's latest payouts to this player, oldest first."""
        pulls = self.counts(at)[0].astype(np.intp)
        nth = (pulls[:, None] + np.arange(-most, 0)).clip(0)
        machines = np.arange(len(pulls)).repeat(most)
        means = None
        if self.deal.means_move:
            moments = self._latest(at, most).ravel().clip(0)
            means = self._means_at(moments)[np.arange(len(machines)), machines]
        paid = self.tape.outcomes(machines, nth.ravel(), means)[0].reshape(nth.shape)
        if not self.deal.hall.display.coin_decimals:
            paid = paid.astype(np.intp)
        own = (pulls - self.deal.hall.head_start).clip(max=most).tolist()
        return [row[most - made :] for row, made in zip(paid.tolist(), own, strict=True)]


class ChosenPulls(NamedTuple):
    """Pulls that an agent has chosen, and why it then stopped, if it failed."""

    machines: list[int]
    error: AgentError | None


class AgentLog(PullLog):
    """An agent's game. Thinking changes nothing that is read, so it can be left to a job."""

    def __init__(self, deal: Deal, agent: Agent) -> None:
        super().__init__(deal, agent.name, agent)
        self._batch = Batch(agent, self.tape, deal.pulls)

    def own_scores(self, at: int) -> Floats | None:
        return self._batch.own_scores(at) if at < self.made else None

    def think(self, to: int, seconds: float = math.inf) -> ChosenPulls:
        """Choose pulls until there are `to` in all, or the time is up. Then `record` them."""
        clock, batch, to = time.perf_counter, self._batch, min(to, self.deal.pulls)
        deadline, machines = clock() + seconds, []
        try:
            while (made := batch.made) < to:
                machine = batch.advance(to - made).item()
                machines += [machine] * (batch.made - made)
                if clock() + len(machines) * _SECONDS_TO_RECORD > deadline:
                    break
        except AgentError as error:
            return ChosenPulls(machines, error)
        return ChosenPulls(machines, None)

    def thoughts(self, seconds: float) -> Iterator[ChosenPulls]:
        """The rest of the game, in slices of `seconds`."""
        while self._batch.made < self.deal.pulls:
            thought = self.think(self.deal.pulls, seconds)
            yield thought
            if thought.error:
                return

    def record(self, thought: ChosenPulls) -> None:
        self.extend(thought.machines)
        self.error = thought.error

    def advance(self, to: int) -> None:
        """Think and record in one go. An agent that has failed stays where it is."""
        if not self.error:
            self.record(self.think(to))

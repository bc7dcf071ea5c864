"""Long games, made quick: a good agent stays on one machine for thousands of pulls.

The tape knows what those pulls would pay. So the next moments of "every game stays" are laid side
by side as one wide batch, which the agent's own rule scores at once. All the pulls before its
first change of machine are then made in one jump. They are those that it would have made anyway.
"""

from copy import copy

import numpy as np

from slotgame.bandit.agents import Agent, Situation
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape, Ties

_FIRST_CELLS, _MOST_CELLS = 4_000, 40_000  # of a look ahead: more would not stay in the cache
_WORTH_A_JUMP = 10  # steps, which take as long as a short look ahead


class Jumps:
    """Follows the streak in which no game has changed machine, and jumps when that should pay."""

    def __init__(self, agent: Agent, now: Situation, tape: Tape, ties: Ties) -> None:
        self._agent, self._now, self._tape, self._ties = agent, now, tape, ties
        self._first, self._most = _FIRST_CELLS // tape.ranks.size, _MOST_CELLS // tape.ranks.size
        self._pulled, self._streak, self._patience = b"", 0, _WORTH_A_JUMP

    def after_step(self, cells: Ints, most: int) -> int:
        """Perhaps pull these cells again, up to `most` times. Return how many that was."""
        if self._most < _WORTH_A_JUMP:  # the batch is too wide to look ahead
            return 0
        pulled = cells.tobytes()
        self._streak = self._streak + 1 if pulled == self._pulled else 1
        self._pulled = pulled
        if self._streak < self._patience or most < _WORTH_A_JUMP:
            return 0
        made = self._jump(cells, min(max(self._first, 4 * self._streak), self._most, most))
        self._streak += made
        self._patience = max(self._patience + (1 if made < _WORTH_A_JUMP else -1), 1)
        return made

    def _jump(self, cells: Ints, most: int) -> int:
        now, tally, games = self._now, self._now.tally, len(cells)
        pulls = tally.pulls.take(cells)[:, None] + np.arange(most + 1.0)
        outcomes = self._tape.outcomes(cells.repeat(most), pulls[:, :-1].ravel())
        # The running sums start from the tally's, so that they round as they would pull by pull.
        so_far = tally.sums.reshape(len(outcomes), -1, 1)[:, cells]
        sums = np.concatenate([so_far, outcomes.reshape(-1, games, most)], axis=2).cumsum(axis=2)

        unspent = now.rng.bit_generator.state if self._agent.samples else None
        scores = self._scores(tally.staying(cells, pulls[:, :most], sums[:, :, :most]), most)
        changes = np.flatnonzero(self._ties.pick(scores) != cells)
        made = int(changes[0]) // games if len(changes) else most
        if unspent and made < most:  # spend only the draws of the pulls that are made
            now.rng.bit_generator.state = unspent
            if made:
                self._scores(tally.staying(cells, pulls[:, :made], sums[:, :, :made]), made)
        tally.put(cells, pulls[:, made], sums[:, :, made])
        tally.total = tally.total + made
        return made

    def _scores(self, ahead: Tally, moments: int) -> Floats:
        """Return (machines, moments, games) scores."""
        now, games = copy(self._now), len(self._tape.seeds)
        if not self._agent.samples:
            now.tally, now.left = ahead, now.left - (ahead.total - now.tally.total).astype(np.intp)
            return self._agent.scores(now).reshape(-1, games, moments).swapaxes(1, 2)
        # Each moment is stacked as more machines, so that they are drawn for in the order of play.
        pulls = ahead.pulls.reshape(-1, moments).T.reshape(-1, games)
        sums = ahead.sums.reshape(len(ahead.sums), -1, moments).mT.reshape(-1, *pulls.shape)
        now.tally = Tally(pulls, sums)
        return self._agent.scores(now).reshape(moments, -1, games).swapaxes(0, 1)

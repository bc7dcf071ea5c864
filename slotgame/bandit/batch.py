"""One agent playing a batch of games in step. A live game is a batch of one."""

import numpy as np

from slotgame.bandit.agents import Agent, Situation
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.hashing import Stream, splitmix
from slotgame.bandit.tape import Tape, Ties
from slotgame.errors import AgentError, ScoreError


class Batch:
    """`step` is the only place where an agent pulls."""

    def __init__(self, agent: Agent, tape: Tape, pulls: int) -> None:
        self.agent, self.tape, self.made = agent, tape, 0
        self.tally = tape.opening_tally()
        self._ties = Ties(tape.ranks)
        rng_seeds = splitmix(tape.seeds, Stream.AGENT).tolist()
        self._now = Situation(
            tape.hall, self.tally, pulls, pulls, rng_seeds, means_given=tape.means_given
        )
        # Fixed machines are judged by the tally, and those that move pull by pull.
        self._moving = tape.true_means.pull_by_pull() if tape.true_means.move else None
        self._regrets, self._best_pulls = np.zeros((2, len(tape.seeds)))
        if agent.new_memory:
            self._now.memory = agent.new_memory(self._now)
        kept = pulls if agent.new_memory and len(tape.seeds) == 1 else 0
        self._kept_scores, self._is_kept = np.zeros((kept, len(tape.ranks))), np.zeros(kept, bool)

    @property
    def own_pulls(self) -> Floats:
        """The earlier customers' pulls are left out."""
        return self.tally.pulls - self.tape.hall.head_start

    @property
    def regrets(self) -> Floats:
        if self._moving:
            return self._regrets.copy()
        regrets: Floats = (self.tape.gaps * self.own_pulls).sum(axis=0)
        return regrets

    @property
    def best_pulls(self) -> Floats:
        """Count each game's pulls on a best machine."""
        if self._moving:
            return self._best_pulls.copy()
        pulls: Floats = np.einsum("mg,mg->g", self.tape.gaps == 0, self.tally.pulls)
        return pulls

    def own_scores(self, at: int) -> Floats | None:
        """Return the scores behind the pull that followed `at` pulls, in a batch of one game.

        They are kept only for an agent with a memory, which cannot be asked again. It gives none
        in its opening round, or when it names a machine.
        """
        return self._kept_scores[at] if at < len(self._is_kept) and self._is_kept[at] else None

    def step(self) -> Ints:
        """Make one pull in every game, and return the cells pulled."""
        now = self._now
        try:
            cells = self._ties.pick(self.agent.scores(now))
            before = self.tally.pulls.take(cells)
            if self._moving:
                outcomes = self._pull_moving(cells, before, next(self._moving))
            else:
                outcomes = self.tape.outcomes(cells, before)
            self.tally.add(cells, outcomes, before)
            if now.memory:
                now.memory.observe(cells, outcomes[0])
        except ScoreError as error:
            seed = int(self.tape.seeds[error.game])
            raise AgentError(self.agent.name, error.cause, self.made + 1, seed) from error.__cause__
        if now.memory and now.memory.own_scores is not None and len(self._is_kept):
            self._kept_scores[self.made] = now.memory.own_scores[:, 0]
            self._is_kept[self.made] = True
        self.made += 1
        now.left -= 1
        return cells

    def _pull_moving(self, cells: Ints, before: Floats, means: Floats) -> Floats:
        pulled = means.take(cells)
        gaps = np.maximum.reduce(means) - pulled
        self._regrets += gaps
        self._best_pulls += gaps == 0
        outcomes = self.tape.outcomes(cells, before, pulled)
        self.tape.hall.update_filter(self.tally.sums, cells, outcomes[0])
        return outcomes

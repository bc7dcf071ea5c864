"""One agent playing a batch of games in step. A live game is a batch of one."""

import numpy as np

from slotgame.bandit.agents import Agent, Situation
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.hashing import Stream, splitmix
from slotgame.bandit.jumps import Jumps
from slotgame.bandit.tape import FEW_GAMES, Tape, Ties
from slotgame.errors import AgentError, ScoreError


class Batch:
    """An agent pulls only here: by `step`, or by `advance`, which makes the same pulls sooner."""

    def __init__(self, agent: Agent, tape: Tape, pulls: int) -> None:
        rng_seeds, (machines, games) = splitmix(tape.seeds, Stream.AGENT), tape.ranks.shape
        # Fixed machines are judged by the tally, and those that move pull by pull.
        self._moving = tape.true_means.pull_by_pull() if tape.true_means.move else None
        as_typed = None
        if agent.needs_shuffling and tape.means_given:
            order = splitmix(rng_seeds, np.arange(machines)[:, None]).argsort(axis=0)
            as_typed = order * games + np.arange(games)
            tape = tape.reordered(as_typed)
        self.agent, self.tape, self.made = agent, tape, 0
        self.tally, self._ties = tape.opening_tally(), Ties(tape.ranks)
        self._now = Situation(
            tape.hall, self.tally, pulls, pulls, rng_seeds.tolist(), as_typed=as_typed
        )
        self._regrets, self._best_pulls = np.zeros((2, games))
        self._gaps = tape.gaps
        self._is_best = (self._gaps == 0).astype(np.float64)
        self._is_few = games <= FEW_GAMES and not self._moving
        if agent.new_memory:
            self._now.memory = agent.new_memory(self._now)
        can_jump = agent.can_jump and not agent.new_memory and not self._moving
        self._jumps = Jumps(agent, self._now, tape, self._ties) if can_jump else None
        kept = pulls if agent.new_memory and games == 1 else 0
        self._kept_scores, self._is_kept = np.zeros((kept, machines)), np.zeros(kept, bool)

    @property
    def own_pulls(self) -> Floats:
        """The earlier customers' pulls are left out."""
        return self.tally.pulls - self.tape.hall.head_start

    @property
    def regrets(self) -> Floats:
        if self._moving:
            return self._regrets.copy()
        regrets: Floats = np.add.reduce(self._gaps * self.own_pulls)
        return regrets

    @property
    def best_pulls(self) -> Floats:
        """Count each game's pulls on a best machine."""
        if self._moving:
            return self._best_pulls.copy()
        pulls: Floats = np.einsum("mg,mg->g", self._is_best, self.tally.pulls)
        return pulls

    def own_scores(self, at: int) -> Floats | None:
        """Return the scores behind the pull that followed `at` pulls, in a batch of one game.

        They are kept only for an agent with a memory, which cannot be asked again. It gives none
        in its opening round, or when it names a machine.
        """
        return self._kept_scores[at] if at < len(self._is_kept) and self._is_kept[at] else None

    def step(self) -> Ints:
        """Make one pull in every game, and return the cells pulled, as they were typed."""
        now, memory = self._now, self._now.memory
        try:
            cells = self._ties.pick(self.agent.scores(now))
            coins = self._pull_in_turn(cells) if self._is_few else self._pull_at_once(cells)
            if memory:
                memory.observe(cells, np.asarray(coins))
        except ScoreError as error:
            seed = int(self.tape.seeds[error.game])
            raise AgentError(self.agent.name, error.cause, self.made + 1, seed) from error.__cause__
        if memory and memory.own_scores is not None and len(self._is_kept):
            places = slice(None) if now.as_typed is None else now.as_typed[:, 0]
            self._kept_scores[self.made, places] = memory.own_scores[:, 0]
            self._is_kept[self.made] = True
        self.made += 1
        now.left -= 1
        return cells if now.as_typed is None else now.as_typed.take(cells)

    def advance(self, most: int) -> Ints:
        """Make a step, and up to `most` pulls in all if it stays on those cells. Return them."""
        cells = self.step()
        if self._jumps and (pulls := self._jumps.after_step(cells, most - 1)):
            self.made += pulls
            self._now.left -= pulls
        return cells

    def _pull_in_turn(self, cells: Ints) -> list[float]:
        """For a few games, plain numbers are quicker than arrays. Return the coins."""
        tally, coins = self.tally, []
        for cell in cells.tolist():
            before = tally.pulls.item(cell)
            outcome = self.tape.outcome(cell, int(before))
            tally.count(cell, before + 1, outcome)
            coins.append(outcome[0])
        tally.total = tally.total + 1.0
        return coins

    def _pull_at_once(self, cells: Ints) -> Floats:
        """Return the coins."""
        before = self.tally.pulls.take(cells, mode="wrap")
        if self._moving:
            outcomes = self._pull_moving(cells, before, next(self._moving))
        else:
            outcomes = self.tape.outcomes(cells, before)
        self.tally.add(cells, outcomes, before)
        coins: Floats = outcomes[0]
        return coins

    def _pull_moving(self, cells: Ints, before: Floats, means: Floats) -> Floats:
        as_typed = self._now.as_typed
        pulled = means.take(cells if as_typed is None else as_typed.take(cells))
        gaps = np.maximum.reduce(means) - pulled
        self._regrets += gaps
        self._best_pulls += gaps == 0
        outcomes = self.tape.outcomes(cells, before, pulled)
        self.tape.hall.update_filter(self.tally.sums, cells, outcomes[0])
        return outcomes

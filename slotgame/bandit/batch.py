"""One agent playing a batch of games in step. A live game is a batch of one."""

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
        self._now = Situation(tape.hall, self.tally, pulls, pulls, rng_seeds)
        if agent.new_memory:
            self._now.memory = agent.new_memory(self._now)

    @property
    def own_pulls(self) -> Floats:
        """The earlier customers' pulls are left out."""
        return self.tally.pulls - self.tape.hall.head_start

    @property
    def regrets(self) -> Floats:
        regrets: Floats = (self.tape.gaps * self.own_pulls).sum(axis=0)
        return regrets

    @property
    def own_scores(self) -> Floats | None:
        """These are the (machines, games) scores behind the latest pull of an agent with a memory.

        Such an agent cannot be asked again, so whoever will show them must copy them after each
        step. They are None if it gave none: in its opening round, or when it named a machine.
        """
        return self._now.memory.own_scores if self._now.memory else None

    def step(self) -> Ints:
        """Make one pull in every game, and return the cells pulled."""
        now = self._now
        try:
            cells = self._ties.pick(self.agent.scores(now))
            outcomes = self.tape.outcomes(cells, self.tally.pulls.ravel()[cells])
            self.tally.add(cells, outcomes)
            if now.memory:
                now.memory.observe(cells, outcomes[0])
        except ScoreError as error:
            seed = int(self.tape.seeds[error.game])
            raise AgentError(self.agent.name, error.cause, self.made + 1, seed) from error.__cause__
        self.made += 1
        now.left -= 1
        return cells

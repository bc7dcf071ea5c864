"""One agent playing a batch of games in step. A live game is a batch of one."""

from slotgame.bandit.agents import Agent, Situation
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.hashing import Stream, splitmix
from slotgame.bandit.tape import Tape, Ties
from slotgame.errors import AgentError, ScoreError


class Batch:
    def __init__(self, agent: Agent, tape: Tape, pulls: int) -> None:
        self.agent, self.tape, self.made = agent, tape, 0
        self.tally = tape.opening_tally()
        self._ties = Ties(tape.ranks)
        luck = int(splitmix(tape.seeds[0], Stream.AGENT)[0])
        self._now = Situation(tape.hall, self.tally, pulls, pulls, luck)

    @property
    def own_pulls(self) -> Floats:
        return self.tally.pulls - self.tape.hall.head_start

    @property
    def regrets(self) -> Floats:
        regrets: Floats = (self.tape.gaps * self.own_pulls).sum(axis=0)
        return regrets

    def step(self) -> Ints:
        """Make one pull in every game, and return the cells pulled."""
        try:
            cells = self._ties.pick(self.agent.scores(self._now))
        except ScoreError as error:
            game, cause = error.args
            seed = int(self.tape.seeds[game])
            raise AgentError(self.agent.name, cause, self.made + 1, seed) from error.__cause__
        self.tally.add(cells, self.tape.outcomes(cells, self.tally.pulls.ravel()[cells]))
        self.made += 1
        self._now.left -= 1
        return cells

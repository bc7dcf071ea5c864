"""A person's game against a rival."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cached_property

from slotgame.bandit.agents import AGENTS, Agent, advisor_agent, with_variance
from slotgame.bandit.deal import Deal
from slotgame.errors import AgentError
from slotgame.game.codes import daily
from slotgame.game.pull_log import AgentLog, PullLog


@dataclass
class Game:
    you: PullLog
    rival: PullLog
    variance: float | None = None
    advisor_allowed: bool = True
    player: str = ""
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    advised: list[bool] = field(default_factory=list)  # at each pull: was the advisor in view?
    advisor_shown: bool = True  # the player's choice, where it is allowed
    advisor_seen: bool = False  # since the last pull
    set_aside: bool = False  # left for another game, so not resumed unasked

    @classmethod
    def new(
        cls,
        deal: Deal,
        rival: Agent | None = None,
        variance: float | None = None,
        advisor_allowed: bool = True,
        advisor_shown: bool = True,
    ) -> Game:
        agent = with_variance(rival or advisor_agent(deal.hall), variance)
        you, rival_play = PullLog(deal, "you"), AgentLog(deal, agent)
        return cls(you, rival_play, variance, advisor_allowed, advisor_shown=advisor_shown)

    @property
    def deal(self) -> Deal:
        return self.you.deal

    @cached_property
    def daily(self) -> date | None:
        """The day whose daily hall this is, if it was begun on that day."""
        day = self.started.astimezone(UTC).date()
        return day if daily(day) == (self.deal, self.advisor_allowed) else None

    @property
    def advisor(self) -> Agent:
        return advisor_agent(self.deal.hall, self.variance)

    def agents(self) -> dict[str, Agent]:
        """Those that could be the rival: the built-in ones, and this game's own."""
        agents = [with_variance(agent, self.variance) for agent in AGENTS.values()]
        return {agent.name: agent for agent in (*agents, self.rival.agent) if agent}

    def pull(self, machine: int, advised: bool) -> None:
        self.you.extend([machine])
        self.advised.append(advised)

    def advance_rival(self, seconds: float = math.inf) -> AgentError | None:
        """Let the rival play on. If it fails, the advisor takes its place, and this says why."""
        self.rival.advance(self.deal.pulls, seconds)
        error = self.rival.error
        if error:
            self.replace_rival()
        return error

    def replace_rival(self) -> None:
        self.rival = AgentLog(self.deal, self.advisor)

    def again(self, rival: Agent | None = None) -> Game:
        """New machines, and all else as it was. Only a challenge bars the advisor."""
        rival = rival or self.rival.agent
        return Game.new(self.deal.again(), rival, self.variance, True, self.advisor_shown)

"""A person's game against a rival."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cached_property

from slotgame.bandit.advisor import Advice
from slotgame.bandit.agents import AGENTS, Agent, advisor_agent, with_variance
from slotgame.bandit.deal import Deal
from slotgame.game.codes import day_of_daily
from slotgame.game.pull_log import AgentLog, ChosenPulls, PullLog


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
    _advice: dict[int, Advice] = field(default_factory=dict, init=False, repr=False)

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
        return day_of_daily(self.deal, self.advisor_allowed, self.started)

    @property
    def advisor(self) -> Agent:
        return advisor_agent(self.deal.hall, self.variance)

    def agents(self) -> dict[str, Agent]:
        """The agents that could be the rival: the built-in ones, and this game's own."""
        agents = [with_variance(agent, self.variance) for agent in AGENTS.values()]
        return {agent.name: agent for agent in (*agents, self.rival.agent) if agent}

    @property
    def over(self) -> bool:
        return self.you.finished and self.rival.finished

    @property
    def final_lead(self) -> float:
        """The player's coins less the rival's, in a game that is over."""
        return self._coins_ahead(self.deal.pulls)

    def lead(self, at: int) -> float | None:
        """The player's coins less the rival's after `at` pulls, if the rival has made so many."""
        return self._coins_ahead(at) if self.rival.made >= at else None

    def _coins_ahead(self, at: int) -> float:
        return self.deal.hall.as_paid(self.you.coins(at) - self.rival.coins(at))

    @property
    def advisor_in_view(self) -> bool:
        return self.advisor_allowed and self.advisor_shown

    def advice(self, at: int) -> Advice:
        """The advisor's figures after `at` pulls. Two moments are kept, for a spin's frames."""
        if at not in self._advice:
            self._advice = {n: kept for n, kept in self._advice.items() if abs(n - at) == 1}
            self._advice[at] = self.you.advice(at, self.variance)
        return self._advice[at]

    def ask_advisor(self) -> Advice:
        """Look at the advice, in view or not. The next pull then counts as advised."""
        if not self.advisor_allowed:
            raise ValueError("this game is played without the advisor")
        self.advisor_seen = True
        return self.advice(self.you.made)

    def took_advice(self, at: int) -> bool:
        """Say whether the pull that follows `at` was the advisor's pick, with that in view."""
        return self.advised[at] and bool(self.advice(at).pick == self.you.machines[at])

    def toggle_advisor(self) -> None:
        """Hide or show the advisor. To hide it before the first pull is to play without it."""
        had_seen = self.you.made > 0 and (self.advisor_seen or self.advisor_in_view)
        self.advisor_shown = not self.advisor_shown
        self.advisor_seen = had_seen or self.advisor_in_view

    def can_pull(self, machine: int) -> bool:
        return 0 <= machine < self.deal.machines and not self.you.finished

    def pull(self, machine: int) -> None:
        if not self.can_pull(machine):
            raise ValueError(f"machine {machine + 1} cannot be pulled now, in {self.deal}")
        self.you.extend([machine])
        self.advised.append(self.advisor_seen or self.advisor_in_view)
        self.advisor_seen = self.advisor_in_view

    def record_rival(self, thought: ChosenPulls) -> None:
        """Add the rival's pulls. If it has failed, the advisor takes its place."""
        if thought.error:
            self.replace_rival()
        elif isinstance(self.rival, AgentLog):
            self.rival.record(thought)

    def finish_rival(self) -> None:
        """Let the rival play to the end, here and now."""
        while isinstance(self.rival, AgentLog) and not self.rival.finished:
            self.record_rival(self.rival.think(self.deal.pulls))

    def replace_rival(self, agent: Agent | None = None) -> None:
        self.rival = AgentLog(self.deal, agent or self.advisor)

    def again(self, rival: Agent | None = None) -> Game:
        """A game on new machines, with all else as it was. Only a challenge bars the advisor."""
        rival = rival or self.rival.agent
        return Game.new(self.deal.again(), rival, self.variance, True, self.advisor_shown)

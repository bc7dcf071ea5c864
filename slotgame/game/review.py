"""Was it skill or luck? Skill is the difference of two players' costs. Luck is the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from slotgame.bandit.agents import AGENTS, gittins
from slotgame.bandit.prices import solve_tables
from slotgame.game.game import Game
from slotgame.game.grades import Grades, grade
from slotgame.game.pull_log import AgentLog, PullLog

_THINKING = 0.005  # seconds that an agent plays between the points where a job may pause


class Ranked(NamedTuple):
    """A player's place among all the agents, on the same machines."""

    name: str
    cost: float
    is_you: bool = False


@dataclass(frozen=True)
class Review:
    game: Game
    you: Grades
    rival: Grades
    ranking: list[Ranked] | None = None  # the least cost first; None until it is worked out

    @classmethod
    def of(cls, game: Game) -> Review:
        """Review a game that is over, without the ranking."""
        you, rival = grade([game.you, game.rival])
        return cls(game, you, rival)

    @property
    def skill(self) -> float:
        """How much more the rival's pulls cost than the player's."""
        return self.rival.cost - self.you.cost

    @property
    def same_pulls(self) -> bool:
        return bool((self.game.you.machines == self.game.rival.machines).all())

    @property
    def approximate(self) -> bool:
        return self.you.approximate or self.rival.approximate

    @property
    def next_rival(self) -> str | None:
        """The agent just above the player, or the strongest if they topped the ranking."""
        if self.ranking is None:
            return None
        place = next(place for place, each in enumerate(self.ranking) if each.is_you)
        above = [each.name for each in self.ranking[:place] if each.name in self.game.agents()]
        return above[-1] if above else list(AGENTS)[-1]


def prepare(player: PullLog) -> None:
    """Build the tables of Gittins indices and of prices, while the game is still on."""
    gittins(player.situation(0))
    if player.deal.hall.has_prices:
        solve_tables(player.deal.hall, player.deal.pulls)


def work_out(game: Game) -> Iterator[Review | None]:
    """Yield the review, and then the review with its ranking. The rival is never asked again."""
    review = Review.of(game)
    yield review

    others = []
    for agent in game.agents().values():
        if agent.name != game.rival.name:
            others.append(other := AgentLog(game.deal, agent))
            for thought in other.thoughts(_THINKING):
                other.record(thought)
                yield None
    ranking = [Ranked("you", review.you.cost, True), Ranked(game.rival.name, review.rival.cost)]
    for grades in grade(others):
        ranking.append(Ranked(grades.player.name, grades.cost))
        yield None
    yield replace(review, ranking=sorted(ranking, key=lambda each: round(each.cost, 9)))

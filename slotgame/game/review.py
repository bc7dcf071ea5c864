"""Was it skill or luck? A margin is what the two players gave up, and luck is the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from slotgame.bandit.agents import AGENTS, gittins
from slotgame.game.game import Game
from slotgame.game.grades import Grades, grade
from slotgame.game.pull_log import AgentLog, PullLog

_THINKING = 0.005  # seconds that an agent plays between the points where a job may pause


class Rung(NamedTuple):
    """A place on the ladder."""

    name: str
    given_up: float
    is_you: bool = False


@dataclass(frozen=True)
class Review:
    game: Game
    you: Grades
    rival: Grades
    ladder: list[Rung] | None = None  # the least given up first; None until it is worked out

    @classmethod
    def of(cls, game: Game) -> Review:
        """Review a game that is over, without the ladder."""
        you, rival = grade([game.you, game.rival])
        return cls(game, you, rival)

    @property
    def skill(self) -> float:
        """How many more coins the rival gave up than the player. The rest of the margin is luck."""
        return self.rival.given_up - self.you.given_up

    @property
    def same_pulls(self) -> bool:
        return bool((self.game.you.machines == self.game.rival.machines).all())

    @property
    def approximate(self) -> bool:
        return self.you.approximate or self.rival.approximate

    @property
    def next_rival(self) -> str | None:
        """The agent just above the player, or the strongest if they topped the ladder."""
        if self.ladder is None:
            return None
        place = next(place for place, rung in enumerate(self.ladder) if rung.is_you)
        above = [rung.name for rung in self.ladder[:place] if rung.name in self.game.agents()]
        return above[-1] if above else list(AGENTS)[-1]


def prepare(player: PullLog) -> None:
    """Build the table of Gittins indices that the ladder needs, while the game is still on."""
    gittins(player.situation(0))


def work_out(game: Game) -> Iterator[Review | None]:
    """Yield the review, and then the review with its ladder. The rival is never asked again."""
    review = Review.of(game)
    yield review

    others = []
    for agent in game.agents().values():
        if agent.name != game.rival.name:
            others.append(other := AgentLog(game.deal, agent))
            for thought in other.thoughts(_THINKING):
                other.record(thought)
                yield None
    ladder = [Rung("you", review.you.given_up, True), Rung(game.rival.name, review.rival.given_up)]
    for grades in grade(others):
        ladder.append(Rung(grades.player.name, grades.given_up))
        yield None
    yield replace(review, ladder=sorted(ladder, key=lambda rung: round(rung.given_up, 9)))

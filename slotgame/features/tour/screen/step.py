"""What every chapter is made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from slotgame.features.tour.screen.controls import Control, Guess
from slotgame.ui.animation import Animation
from slotgame.ui.drawing.canvas import Box, Canvas

type Picture = Callable[[Canvas, Box], object]


@dataclass(frozen=True)
class Step:
    """One screen of the tour."""

    says: Sequence[str]  # at most three sentences, of a line each; `backquotes` stress a name
    picture: Picture
    control: Control = field(default_factory=Control)
    settles: Guess | None = None  # the guess whose answer now shows
    formula: Sequence[str] = ()  # a formula or a fact, and then the notes on it
    checks: Guess | None = None  # the guess whose answer the player is finding out
    on_a_miss: str = "Not quite."

    def finding_out(self, guess: Guess) -> Step:
        """Keep a guess open until this step's task is done, and then settle it."""
        return replace(self, settles=guess) if self.control.done else replace(self, checks=guess)


class Stage(NamedTuple):
    """What the screen lends to its chapters."""

    animation: Animation  # it spins the reels
    offers: Collection[str]  # the names of what the features offer


class Chapter(ABC):
    @abstractmethod
    def __init__(self, stage: Stage) -> None:
        """Set up the chapter's controls, which are all its state."""

    @abstractmethod
    def steps(self) -> list[Step]:
        """Return the steps, always as many, in words that are true of the controls as they are."""

    def work_ahead(self) -> Iterator[None]:
        """Fill the caches of any slow facts, as a job, so that no slider waits for them."""
        yield

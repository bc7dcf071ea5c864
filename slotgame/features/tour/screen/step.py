"""What every chapter is made of."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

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


class Chapter(ABC):
    @abstractmethod
    def __init__(self, animation: Animation) -> None:
        """Set up the chapter's controls, which are all its state. `animation` spins the reels."""

    @abstractmethod
    def steps(self) -> list[Step]:
        """Return the steps, always as many, in words that are true of the controls as they are."""

    def work_ahead(self) -> Iterator[None]:
        """Fill the caches of any slow facts, as a job, so that no slider waits for them."""
        yield

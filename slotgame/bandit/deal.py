"""A deal: all that must be fixed for two people to play the same game."""

import random
from dataclasses import dataclass, replace
from typing import NamedTuple

from numpy.typing import ArrayLike

from slotgame.bandit.halls import Hall
from slotgame.bandit.tape import Tape
from slotgame.bandit.true_means import Changes, Walk

RANDOM_SEEDS = 8_000_000  # few enough for a challenge code of twelve characters

PRESETS: dict[str, tuple[float, ...]] = {
    "garivier-1": (0.9, 0.8),
    "garivier-2": (0.1, *[0.05] * 3, *[0.02] * 3, *[0.01] * 3),
    "auer-1": (0.9, 0.6),
    "auer-2": (0.9, 0.8),
    "auer-3": (0.55, 0.45),
    "auer-11": (0.9, *[0.6] * 9),
    "auer-12": (0.9, *[0.8] * 3, *[0.7] * 3, *[0.6] * 3),
    "auer-13": (0.9, *[0.8] * 9),
    "auer-14": (0.55, *[0.45] * 9),
}


class Limits(NamedTuple):
    machines: int
    pulls: int


PLAY = Limits(20, 10_000)
WATCH = Limits(20, 1_000_000)
SIMULATE = Limits(1_000, 10_000_000)


def random_seed() -> int:
    return random.SystemRandom().randrange(RANDOM_SEEDS)


@dataclass(frozen=True)
class Deal:
    hall: Hall
    machines: int
    pulls: int
    seed: int
    means: tuple[float, ...] | None = None  # the first true means, in place of dealt ones
    drift: float = 0.0  # the SD of every true mean's step after each pull
    changes: Changes | None = None

    @property
    def means_move(self) -> bool:
        return bool(self.hall.walk or self.drift or self.changes)

    def tape(self, seeds: ArrayLike | None = None) -> Tape:
        """Return the tape of this game, or of a batch of such games with other `seeds`."""
        seeds = self.seed if seeds is None else seeds
        walk = Walk(self.drift) if self.drift else None
        return Tape(self.hall, self.machines, seeds, self.means, walk, self.changes)

    def again(self) -> Deal:
        """Deal a new game of this kind. Given means change places, or the best would be known."""
        order = random.SystemRandom().sample(range(self.machines), self.machines)
        means = self.means and tuple(self.means[machine] for machine in order)
        changes = self.changes and replace(self.changes, means=self.changes.means[:, order])
        return replace(self, seed=random_seed(), means=means, changes=changes)

    def __str__(self) -> str:
        word = self.hall.display.pull_word + ("" if self.pulls == 1 else "s")
        text = f"{self.hall.name}, {self.machines:,} machines, {self.pulls:,} {word}"
        if self.drift:
            text += f", a drift of {self.drift:g}"
        if self.changes:
            changes = len(self.changes.at)
            text += f", {changes:,} change{'' if changes == 1 else 's'}"
        return text

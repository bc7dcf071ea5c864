"""What a search knows about one board at one moment, in the advisor's terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from slotgame.bandit.advisor import Advice, advise_on_records
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.features.go.rules.board import Board

# The V of the search. It is below the slot machines' 1/4, so that the tree grows deep in time.
VARIANCE = 0.1
# The most pulled moves, of which one is played. Among all, a barely tried move can have the highest
# P(best) just because so little is known of it.
LEADERS = 4
_DECIMALS = 9  # of P(best), so that rounding errors break no tie


@dataclass(frozen=True)
class Snapshot:
    """A board's moves, the most pulled first."""

    board: Board
    moves: tuple[int, ...]
    pulls: tuple[int, ...]
    wins: tuple[float, ...]  # of the player to move; a draw is half a win

    @classmethod
    def of(
        cls, board: Board, moves: Sequence[int], pulls: Sequence[float], wins: Sequence[float]
    ) -> Snapshot:
        order = sorted(range(len(moves)), key=lambda n: (-pulls[n], -wins[n]))
        return cls(
            board,
            tuple(moves[n] for n in order),
            tuple(int(pulls[n]) for n in order),
            tuple(wins[n] for n in order),
        )

    @property
    def total(self) -> int:
        return sum(self.pulls)

    @cached_property
    def advice(self) -> Advice:
        """The leaders' table, in which machine k is `moves[k]`. Its pick has the highest P(best).

        Each ucb is the search's own, with an n that counts the pulls of every move.
        """
        records = np.array([self.pulls, self.wins])
        whole = advise_on_records(CLASSIC, records, VARIANCE)
        leading = advise_on_records(CLASSIC, records[:, :LEADERS], VARIANCE)
        pick = int(leading.p_best.round(_DECIMALS).argmax())
        return replace(leading, total=whole.total, ucb=whole.ucb[:LEADERS], pick=pick)

    @property
    def choice(self) -> int:
        return self.moves[self.advice.pick]

    @property
    def win_rate(self) -> float:
        """The choice's mean, drawn towards a half as the advisor's `expected` is."""
        return (self.wins[self.advice.pick] + 1) / (self.pulls[self.advice.pick] + 2)

"""What a search knows about one position at one moment, in the advisor's terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from slotgame.bandit.advisor import Advice, advise_on_records
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.features.go.rules.board import Board

# The V of the search. It is below the slot machines' 1/4, so that the tree grows deep in time.
VARIANCE = 0.1


@dataclass(frozen=True)
class Snapshot:
    """A position's moves, the most pulled first. Wins are those of the player to move there."""

    board: Board
    moves: tuple[int, ...]
    pulls: tuple[int, ...]
    wins: tuple[float, ...]  # a draw is half a win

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

    @property
    def best_move(self) -> int:
        """The most pulled move. That is safer than the best mean, which may rest on few pulls."""
        return self.moves[0]

    @property
    def win_rate(self) -> float:
        """The best move's mean, drawn towards a half as the advisor's `expected` is."""
        return (self.wins[0] + 1) / (self.pulls[0] + 2)

    def advice(self, leaders: int | None = None) -> Advice | None:
        """The advisor's table, in which machine k is `moves[k]`, or None before the first pull.

        With `leaders` it has only that many moves, and P(best) is among those. Each ucb is the
        search's own all the same, with an n that counts the pulls of every move.
        """
        if not self.total:
            return None
        records = np.array([self.pulls, self.wins])
        whole = advise_on_records(CLASSIC, records, VARIANCE)
        if leaders is None:
            return whole
        leading = advise_on_records(CLASSIC, records[:, :leaders], VARIANCE)
        return replace(leading, total=whole.total, ucb=whole.ucb[:leaders])

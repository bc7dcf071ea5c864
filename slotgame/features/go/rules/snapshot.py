"""What a search knows about one board at one moment, in the advisor's terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from slotgame.bandit.advisor import Advice, advise_on_records
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.tally import Tally
from slotgame.features.go.rules.board import Board

# The V of the search. It is below the slot machines' 1/4, so that the tree grows deep in time.
VARIANCE = 0.1
_DECIMALS = 9  # of P(best), so that rounding errors break no tie


@dataclass(frozen=True)
class Snapshot:
    """A board's moves: first the one with the highest P(best), and then the most pulled."""

    board: Board
    moves: tuple[int, ...]
    pulls: tuple[int, ...]
    wins: tuple[float, ...]  # of the player to move; a draw is half a win

    @classmethod
    def of(
        cls, board: Board, moves: Sequence[int], pulls: Sequence[float], wins: Sequence[float]
    ) -> Snapshot:
        order = sorted(range(len(moves)), key=lambda n: (-pulls[n], -wins[n]))
        if any(pulls):
            chances = CLASSIC.p_best(Tally.of_one_game(np.array([pulls, wins], float)))
            best = max(order, key=lambda n: round(chances[n], _DECIMALS))
            order.sort(key=lambda n: n != best)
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
        return self.moves[0]

    @property
    def win_rate(self) -> float:
        """The best move's mean, drawn towards a half as the advisor's `expected` is."""
        return (self.wins[0] + 1) / (self.pulls[0] + 2)

    def advice(self, leaders: int | None = None) -> Advice | None:
        """The advisor's table, in which machine k is `moves[k]`, or None before the first pull.

        With `leaders` it has only that many rows. Each ucb and P(best) is still among all moves.
        """
        if not self.total:
            return None
        records = np.array([self.pulls, self.wins])
        whole = advise_on_records(CLASSIC, records, VARIANCE)
        shown = advise_on_records(CLASSIC, records[:, :leaders], VARIANCE)
        ucb, p_best = whole.ucb[:leaders], whole.p_best[:leaders]
        return replace(shown, total=whole.total, ucb=ucb, p_best=p_best, pick=0)

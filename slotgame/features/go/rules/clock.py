"""One player's clock, as GTP has it: main time, and then Canadian byo-yomi."""

import math
from dataclasses import dataclass

MOVES_AHEAD = 20  # over which the main time that is left is always spread
SPARE_SECONDS = 0.15  # for the last step of a search, and for the answer to arrive


@dataclass
class GameClock:
    seconds: float = math.inf  # left in the main time, or in this period
    period_seconds: float = 0
    period_moves: int = 0
    moves: int = 0  # to be made in this period, or 0 in the main time

    def allowance(self) -> float:
        """The seconds that the next move may think for."""
        if self.moves:
            return self.seconds / self.moves - SPARE_SECONDS
        in_a_period = self.period_seconds / self.period_moves if self.period_moves else 0
        return self.seconds / MOVES_AHEAD + in_a_period - SPARE_SECONDS

    def spend(self, seconds: float) -> None:
        """Charge for a move, since a controller need not say what is left."""
        self.seconds -= seconds
        if self.seconds <= 0 and not self.moves:
            self.seconds, self.moves = self.seconds + self.period_seconds, self.period_moves
        if self.moves == 1:
            self.seconds, self.moves = self.period_seconds, self.period_moves
        elif self.moves:
            self.moves -= 1

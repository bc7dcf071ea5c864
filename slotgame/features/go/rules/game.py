"""A person's game against the computer: they play Black, and the advisor may help them."""

from dataclasses import dataclass, field, replace

from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.player import STRENGTHS, choose_move, start_search
from slotgame.features.go.rules.points import RESIGN
from slotgame.features.go.rules.search import Search
from slotgame.features.go.rules.snapshot import Snapshot

YOU = Colour.BLACK
GENTLEST = next(iter(STRENGTHS))
ADVISOR_PLAYOUTS = 20_000
LEAST_PULLS_TO_SHOW = 500  # a branch of the tree with fewer says too little about its replies


@dataclass(frozen=True)
class GoGame:
    """It never changes. The seed and the moves decide what the computer plays next."""

    seed: int
    board: Board = field(default_factory=Board)
    strength: str = GENTLEST
    advisor_shown: bool = True

    @property
    def is_its_turn(self) -> bool:
        return self.board.turn is not YOU and not self.board.is_over

    def play(self, move: int) -> GoGame:
        return replace(self, board=self.board.play(move))

    def undo(self) -> GoGame:
        """Take back your last move, and the answer to it."""
        board = self.board.undo()
        return replace(self, board=board if board.turn is YOU else board.undo())

    def resign(self) -> GoGame:
        """Give up. A move of yours that has no answer yet is taken back, to make it your turn."""
        return (self.undo() if self.is_its_turn else self).play(RESIGN)

    def with_next_strength(self) -> GoGame:
        names = list(STRENGTHS)
        return replace(self, strength=names[(names.index(self.strength) + 1) % len(names)])

    def search(self) -> Search:
        """The computer's search on its turn, and the advisor's on yours."""
        playouts = STRENGTHS[self.strength] if self.is_its_turn else ADVISOR_PLAYOUTS
        return start_search(self.board, playouts, self.seed + len(self.board.moves))

    def search_ahead(self, board: Board) -> Search:
        """The advisor's search of a board that the game could reach."""
        return start_search(board, ADVISOR_PLAYOUTS, self.seed + len(board.moves))


def move_after(found: Snapshot) -> int:
    """The move that a finished search leads to. The advisor leaves resigning to you."""
    move = choose_move(found)
    return found.choice if move == RESIGN and found.board.turn is YOU else move

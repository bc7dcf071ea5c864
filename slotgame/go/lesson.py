"""A person's game against the computer: they play Black, and the advisor may help them."""

from dataclasses import dataclass, field, replace

from slotgame.go.board import RESIGN
from slotgame.go.player import STRENGTHS, choose_move
from slotgame.go.rules import Colour, Game
from slotgame.go.search import Search
from slotgame.go.snapshot import Snapshot

YOU = Colour.BLACK
GENTLEST = next(iter(STRENGTHS))
ADVISOR_PLAYOUTS = 20_000
LEAST_PULLS_TO_SHOW = 500  # a branch of the tree with fewer says too little about its replies


@dataclass(frozen=True)
class Lesson:
    """It never changes. The seed and the moves decide what the computer plays next."""

    seed: int
    game: Game = field(default_factory=Game)
    strength: str = GENTLEST
    advisor_shown: bool = True

    @property
    def is_your_turn(self) -> bool:
        return self.game.turn is YOU and not self.game.is_over

    @property
    def is_its_turn(self) -> bool:
        return self.game.turn is not YOU and not self.game.is_over

    def play(self, move: int) -> Lesson:
        return replace(self, game=self.game.play(move))

    def undo(self) -> Lesson:
        """Take back your last move, and the answer to it."""
        game = self.game.undo()
        return replace(self, game=game if game.turn is YOU else game.undo())

    def resign(self) -> Lesson:
        """Give up. A move of yours that has no answer yet is taken back, to make it your turn."""
        return (self.undo() if self.is_its_turn else self).play(RESIGN)

    def with_next_strength(self) -> Lesson:
        names = list(STRENGTHS)
        return replace(self, strength=names[(names.index(self.strength) + 1) % len(names)])

    def search(self) -> Search:
        """The computer's search on its turn, and the advisor's on yours."""
        playouts = STRENGTHS[self.strength] if self.is_its_turn else ADVISOR_PLAYOUTS
        return Search(self.game, playouts, self.seed + len(self.game.moves))

    def search_ahead(self, game: Game) -> Search:
        """The advisor's search of a position that the game could reach."""
        return Search(game, ADVISOR_PLAYOUTS, self.seed + len(game.moves))


def move_after(found: Snapshot) -> int:
    """The move that a finished search leads to. The advisor leaves resigning to you."""
    move = choose_move(found)
    return found.best_move if move == RESIGN and found.game.turn is YOU else move

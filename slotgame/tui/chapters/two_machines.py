"""Chapter 1: the odds are hidden, and a mean only hints at them."""

from slotgame.game.pull_log import PullLog
from slotgame.game.tour.scenes import TWO_MACHINES
from slotgame.text.formatting import count
from slotgame.tui.animation import Animation
from slotgame.tui.chapters.controls import Guess, Levers
from slotgame.tui.chapters.pictures import above, cabinets, means_of, playable
from slotgame.tui.chapters.step import Chapter, Step


class TwoMachines(Chapter):
    def __init__(self, animation: Animation) -> None:
        self.game = PullLog(TWO_MACHINES, "you")
        self.levers = Levers(self.game, animation)
        self.better = Guess.of_machine(2, right=int(self.game.settings.argmax()))

    def steps(self) -> list[Step]:
        game, made = self.game, self.game.made
        means = means_of(game, made)
        first, second = game.settings
        return [
            Step(
                [
                    "A pull of a machine wins one coin, or nothing.",
                    "One of these two wins more often, but their odds are hidden.",
                    f"You have {game.deal.pulls} pulls: win all that you can.",
                ],
                playable(self.levers),
                self.levers,
            ),
            Step(
                [
                    f"You won {count(game.coins(made), 'coin')}.",
                    "A machine's `mean` is its coins so far, divided by its pulls.",
                    "Which do you think is really the better machine?",
                ],
                above(cabinets(game, made), means, rows=2),
                self.better,
            ),
            Step(
                [
                    f"Their `true means` were {first:.2f} and {second:.2f}: "
                    "your means could only hint at that.",
                    "To learn, you must try both; to win, you must stay on the better one.",
                    "Balancing the two is called the `bandit problem`.",
                ],
                above(cabinets(game, made, turned=True), means, rows=2),
                settles=self.better,
            ),
        ]

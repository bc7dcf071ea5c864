"""Chapter 1: a true mean is hidden, and a mean only hints at it."""

from slotgame.features.tour.rules.scenes import TWO_MACHINES
from slotgame.features.tour.screen.controls import Guess, Levers
from slotgame.features.tour.screen.pictures import above, cabinets, means_of, playable
from slotgame.features.tour.screen.step import Chapter, Stage, Step
from slotgame.game.pull_log import PullLog
from slotgame.text.formatting import count


class TwoMachines(Chapter):
    def __init__(self, stage: Stage) -> None:
        self.game = PullLog(TWO_MACHINES, "you")
        self.levers = Levers(self.game, stage.animation)
        self.better = Guess.of_machine(2, right=int(self.game.first_means.argmax()))

    def _answer(self) -> Step:
        game = self.game
        now = game.advice(game.made)
        worse, better = now.mean
        miss = "You couldn't know."
        if not now.pulls.all():
            evidence = "You tried only one of them."
        elif better == worse:
            evidence = "By luck, your means were tied."
        elif better < worse:
            evidence = "By luck, your means misled you."
        else:
            evidence, miss = "Your means hinted at that.", Step.on_a_miss
        first, second = game.first_means
        says = [
            f"In the long run they pay their `true means`: {first:.2f} and {second:.2f}.",
            evidence,
            "Try both to learn, or stay on one to win? That is the `bandit problem`.",
        ]
        picture = above(cabinets(game, game.made, turned=True), means_of(game, game.made), rows=2)
        return Step(says, picture, settles=self.better, on_a_miss=miss)

    def steps(self) -> list[Step]:
        game, made = self.game, self.game.made
        means = means_of(game, made)
        return [
            Step(
                [
                    "A pull of a machine wins one coin, or nothing.",
                    "One of these two wins more often, but you are not told which.",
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
            self._answer(),
        ]

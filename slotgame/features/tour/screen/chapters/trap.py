"""Chapter 2: greedy never goes back to a machine that began badly."""

from functools import partial

from slotgame.features.tour.rules.scenes import GREEDY_PULLS, TRAP, played_by
from slotgame.features.tour.screen.controls import Guess, Levers, VisitTask
from slotgame.features.tour.screen.pictures import above, cabinets, means_of, playable, table
from slotgame.features.tour.screen.step import Chapter, Picture, Stage, Step
from slotgame.ui.slider import Slider

_WITH_INTERVALS = ("pulls", "mean", "interval", "bars")


class Trap(Chapter):
    def __init__(self, stage: Stage) -> None:
        self.game = played_by("greedy", TRAP, GREEDY_PULLS)
        self.returns = Guess("never", "a few times", "about half the time", right=0)
        self.watched = Slider("greedy's pulls", range(TRAP.machines, GREEDY_PULLS + 1))
        self.rescue = Levers(self.game, stage.animation, selected=1)

    def _greedy_at(self, at: int) -> Picture:
        last = int(self.game.machines[at - 1]) if at > TRAP.machines else None
        means = means_of(self.game, at)
        return above(cabinets(self.game, at, selected=last), means, rows=2)

    def _watching(self) -> Step:
        picture = self._greedy_at(self.watched.value)
        task = VisitTask(self.watched, "let greedy play on", GREEDY_PULLS)
        says = ["Watch the two means as greedy plays on."]
        if task.done:
            says = [
                "Machine 1 pays poorly, but any mean beats 0.",
                "Only another pull could lift machine 2's mean, and greedy won't make it.",
                "So one unlucky pull has ruled machine 2 out for ever.",
            ]
        return Step(says, picture, task).finding_out(self.returns)

    def _ending(self) -> str:
        game = self.game
        if game.own(game.made)[0, 1] == 1:
            return "You left machine 2 alone too, and it was the better one all along."
        return "Machine 2 was the better one all along, and you went back to it."

    def steps(self) -> list[Step]:
        game = self.game
        intervals = table(partial(game.advice, self.rescue.shown), _WITH_INTERVALS)
        return [
            Step(
                [
                    "Meet `greedy`, a player that always pulls the machine with the highest mean.",
                    "It has tried two new machines once each: machine 1 won, and machine 2 lost.",
                    "How often will it go back to machine 2?",
                ],
                self._greedy_at(TRAP.machines),
                self.returns,
            ),
            self._watching(),
            Step(
                [
                    "The bar ┣━┫ is the `95% interval`: where the true mean may well lie.",
                    "One pull proves little, so machine 2's is huge.",
                    "Take over, and give it another chance.",
                ],
                above(playable(self.rescue), intervals, rows=3),
                self.rescue,
                formula=[
                    "each end x:  n_i × kl((coins ± 0.5) / n_i, x) = 1.92",
                    "n_i: its pulls   1.92 makes it 95%   kl: see chapter 3",
                ],
            ),
            Step(
                [
                    self._ending(),
                    "`Greedy fails` because it trusts a mean from 1 pull as much as one from 100.",
                    "It often gets away with it. To be safe, tell a bad machine from bad luck.",
                ],
                above(cabinets(game, game.made, turned=True), intervals, rows=3),
            ),
        ]

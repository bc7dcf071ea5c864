"""Chapter 3: a bonus for doubt cures greedy, and too large a bonus is wasteful."""

from collections.abc import Iterator
from functools import partial

from slotgame.bandit.halls.classic import CLASSIC
from slotgame.features.tour.rules.scenes import GREEDY_PULLS, TRAP, YOUNG, played_by
from slotgame.features.tour.rules.trials import (
    GAMES,
    LONG_GAME,
    MACHINES,
    VARIANCES,
    best_variance,
    long_games,
)
from slotgame.features.tour.screen.controls import Guess, Levers, SliderTask, VisitTask
from slotgame.features.tour.screen.pictures import (
    above,
    bonuses,
    cabinets,
    playable,
    prepare_regrets,
    regrets,
)
from slotgame.features.tour.screen.step import Chapter, Step
from slotgame.ui.animation import Animation
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.slider import Slider

_USUAL_V = 0.25
_SMALL_VARIANCES = [variance for variance in VARIANCES if variance <= _USUAL_V]
_LONGEST_BAR = 1.4


class Bonus(Chapter):
    def __init__(self, animation: Animation) -> None:
        self.game = played_by("greedy", TRAP, GREEDY_PULLS)
        self.in_trap = Slider("V", _SMALL_VARIANCES)
        self.freeing = [v for v in _SMALL_VARIANCES if self.game.advice(GREEDY_PULLS, v).pick == 1]
        self.shape = Guess("it only falls", "it only rises", "it falls, then rises", right=2)
        self.in_games = Slider("V", VARIANCES)
        self.levers = Levers(played_by("ucb", YOUNG, YOUNG.machines), animation)

    def work_ahead(self) -> Iterator[None]:
        return prepare_regrets(CLASSIC)

    def _out_of_the_trap(self) -> Step:
        variance = self.in_trap.value
        now = "The number `V` sets the size of the bonuses, and V = 0 is greedy."
        if variance in self.freeing:
            now = "Now machine 2 gets the `benefit of the doubt`, and another try."
        says = [
            "The cure for greedy: add a `bonus` to each mean, and pull the highest total.",
            "The fewer pulls a machine has had, the bigger its bonus.",
            now,
        ]
        bars = bonuses(partial(self.game.advice, GREEDY_PULLS, variance), _LONGEST_BAR)
        picture = above(cabinets(self.game, GREEDY_PULLS), bars, rows=5)
        return Step(
            says,
            picture,
            SliderTask(self.in_trap, "raise V until machine 2 is on top", self.freeing),
        )

    def _over_many_games(self) -> Step:
        variance, picture = self.in_games.value, regrets(CLASSIC, self.in_games)
        task = VisitTask(self.in_games, "raise V all the way", VARIANCES[-1])
        if not task.done:
            misled = long_games(CLASSIC, variance).misled / GAMES
            says = [
                "Raise V, and watch the regret: lower is better.",
                f"At V = {variance:g}, {misled:.0%} of the games settle on a wrong machine.",
            ]
            return Step(says, picture, task, checks=self.shape)
        says = [
            "With too small a bonus, you get stuck on a wrong machine, as greedy does.",
            "With too big a bonus, you keep going back to machines that are plainly bad.",
            f"Here the best V is about {best_variance(CLASSIC):g}; "
            f"UCB takes {_USUAL_V}, to get stuck less often.",
        ]
        return Step(says, picture, task, settles=self.shape)

    def _draw_live_bonuses(self, canvas: Canvas, box: Box) -> None:
        """Draw a bar a machine. A click on one pulls it, as a small screen has no cabinets."""
        advice = partial(self.levers.game.advice, self.levers.shown, _USUAL_V)
        bonuses(advice, _LONGEST_BAR)(canvas, box)
        for machine in range(YOUNG.machines):
            canvas.spots.append(Spot(box.below(1 + machine).top(1), f"press({machine})"))

    def steps(self) -> list[Step]:
        return [
            self._out_of_the_trap(),
            Step(
                [
                    f"To find a good V, we play {GAMES:,} games with {MACHINES} machines "
                    f"and {LONG_GAME} pulls.",
                    "`Regret` is the coins that you miss by not always pulling the best machine.",
                    "What happens to the regret as V grows?",
                ],
                regrets(CLASSIC, Slider("V", VARIANCES)),
                self.shape,
            ),
            self._over_many_games(),
            Step(
                [
                    "Mean + bonus is the `ucb` (upper confidence bound): a score that can pass 1.",
                    "On these new machines, pull one: its bonus shrinks, and the other's grows.",
                    "The player `UCB` pulls the highest ucb, so it drops no machine for ever.",
                ],
                above(playable(self.levers), self._draw_live_bonuses, rows=3),
                self.levers,
                formula=[
                    "ucb = mean + sqrt(V / n_i × ln n)",
                    f"n_i: this machine's pulls   n: all pulls so far   V: {_USUAL_V}",
                    "sqrt: it takes 4 times the pulls to halve a mean's error",
                    "ln: grows ever more slowly (ln 10 = 2.3, ln 100 = 4.6)",
                ],
            ),
        ]

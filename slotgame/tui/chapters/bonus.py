"""Chapter 3: a bonus for doubt cures greedy, and too large a bonus is wasteful."""

from collections.abc import Iterator
from functools import partial

from slotgame.bandit.halls.classic import CLASSIC
from slotgame.game.tour.scenes import GREEDY_PULLS, TRAP, played_by
from slotgame.game.tour.trials import (
    GAMES,
    LONG_GAME,
    MACHINES,
    VARIANCES,
    best_variance,
    long_games,
)
from slotgame.tui.animation import Animation
from slotgame.tui.chapters.controls import Guess, Levers
from slotgame.tui.chapters.pictures import (
    above,
    bonuses,
    cabinets,
    playable,
    prepare_regrets,
    regrets,
)
from slotgame.tui.chapters.sliders import Slide, Slider, Visit
from slotgame.tui.chapters.step import Chapter, Step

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
        self.levers = Levers(self.game, animation)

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
            says, picture, Slide(self.in_trap, "raise V until machine 2 is on top", self.freeing)
        )

    def _over_many_games(self) -> Step:
        variance, picture = self.in_games.value, regrets(CLASSIC, self.in_games)
        task = Visit(self.in_games, "raise V all the way", VARIANCES[-1])
        if not task.done:
            misled = long_games(CLASSIC, variance).misled / GAMES
            says = [
                "Raise V, and watch the regret: lower is better.",
                f"At V = {variance:g}, {misled:.0%} of the games settle on a wrong machine.",
            ]
            return Step(says, picture, task)
        says = [
            "With too small a bonus, you get stuck on a wrong machine, as greedy does.",
            "With too big a bonus, you keep going back to machines that are plainly bad.",
            f"Here the best V is about {best_variance(CLASSIC):g}, between the two.",
        ]
        return Step(says, picture, task, settles=self.shape)

    def steps(self) -> list[Step]:
        advice = partial(self.game.advice, self.levers.shown, _USUAL_V)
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
                    "Mean + bonus is the `ucb` (upper confidence bound); this player is `UCB`.",
                    "Pull a machine and its bonus shrinks; neglect it and its bonus creeps up.",
                    "So every machine gets another try in the end, and none is lost for ever.",
                ],
                above(playable(self.levers), bonuses(advice, _LONGEST_BAR), rows=3),
                self.levers,
                formula=[
                    "ucb = mean + sqrt(V / n_i × ln n)",
                    f"n_i: this machine's pulls   n: all pulls   V: {_USUAL_V}",
                ],
            ),
        ]

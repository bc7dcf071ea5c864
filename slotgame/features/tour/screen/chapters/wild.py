"""Chapter 7: the more wildly payouts swing, the more doubt a machine deserves."""

from collections.abc import Iterator
from functools import partial

from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.jackpot import JACKPOT
from slotgame.features.tour.rules.scenes import WILD, WILD_RECORDS, advice_on
from slotgame.features.tour.rules.trials import VARIANCES, best_variance
from slotgame.features.tour.screen.controls import Guess, Levers, VisitTask
from slotgame.features.tour.screen.pictures import (
    above,
    bonuses,
    cabinets,
    means_of,
    playable,
    prepare_regrets,
    regrets,
)
from slotgame.features.tour.screen.step import Chapter, Step
from slotgame.game.pull_log import PullLog
from slotgame.ui.animation import Animation
from slotgame.ui.slider import Slider


class Wild(Chapter):
    def __init__(self, animation: Animation) -> None:
        self.game = PullLog(WILD, "you")
        self.levers = Levers(self.game, animation)
        self.size = Guess("a smaller V", "the same V", "a bigger V", right=2)
        self.variance = Slider("V", VARIANCES)

    def work_ahead(self) -> Iterator[None]:
        yield from prepare_regrets(JACKPOT)
        yield from prepare_regrets(CLASSIC)

    def _over_many_games(self) -> Step:
        picture = regrets(JACKPOT, self.variance)
        task = VisitTask(self.variance, "raise V all the way", VARIANCES[-1])
        if not task.done:
            says = ["Look for the lowest regret, this time on wild machines."]
            return Step(says, picture, task, checks=self.size)
        says = [
            f"The best V is now about {best_variance(JACKPOT):g}, "
            f"where win-or-lose machines needed {best_variance(CLASSIC):g}.",
            "When payouts swing wildly, a few pulls prove even less: doubt them more.",
            "V stands for `variance`: the size of those swings.",
        ]
        return Step(says, picture, task, settles=self.size)

    def _own_variances(self) -> Step:
        advice = partial(advice_on, *WILD_RECORDS, hall=JACKPOT)
        says = [
            "Finding the best V took many games, but a real player has only one.",
            "So UCB estimates each machine's own variance, `V_i`, from its mean.",
            "Only rich machines get a big one, which does about as well as the best V.",
        ]
        formula = [
            "ucb = mean + sqrt(V_i / n_i × ln n)",
            "wild machines: V_i = mean × (1 + mean), and at least 2",
            "so these three new ones have V_i = " + ", ".join(f"{v:g}" for v in advice().v),
            "(win-or-lose machines: V_i is 0.25 at most)",
        ]
        return Step(says, bonuses(advice), formula=formula)

    def steps(self) -> list[Step]:
        game, made = self.game, self.game.made
        means = means_of(game, made)
        return [
            Step(
                [
                    "These machines are wild: even a rich one often pays 0, and then a heap.",
                    "Under the reels, each pull leaves one mark: ··82 means 0, 0, 8 and 2 coins.",
                    f"You have {WILD.pulls} pulls: find the best.",
                ],
                playable(self.levers),
                self.levers,
            ),
            Step(
                [
                    f"Machine {game.settings.argmax() + 1} was the richest, "
                    "though it starts with two empty pulls.",
                    "V sets the size of UCB's bonuses: what do wild machines need?",
                ],
                above(cabinets(game, made, turned=True), means, rows=WILD.machines),
                self.size,
            ),
            self._over_many_games(),
            self._own_variances(),
        ]

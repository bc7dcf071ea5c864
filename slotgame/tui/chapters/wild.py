"""Chapter 7: the more wildly payouts swing, the more doubt a machine deserves."""

from collections.abc import Iterator
from functools import partial

from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.jackpot import JACKPOT
from slotgame.game.pull_log import PullLog
from slotgame.game.tour.scenes import WILD, WILD_RECORDS, advice_on
from slotgame.game.tour.trials import VARIANCES, best_variance
from slotgame.tui.animation import Animation
from slotgame.tui.chapters.controls import Guess, Levers
from slotgame.tui.chapters.pictures import (
    above,
    bonuses,
    cabinets,
    means_of,
    playable,
    prepare_regrets,
    regrets,
)
from slotgame.tui.chapters.sliders import Slider, Visit
from slotgame.tui.chapters.step import Chapter, Step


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
        task = Visit(self.variance, "raise V all the way", VARIANCES[-1])
        if not task.done:
            return Step(["Look for the lowest regret, this time on wild machines."], picture, task)
        says = [
            f"The best V is now about {best_variance(JACKPOT):g}, "
            f"where win-or-lose machines needed {best_variance(CLASSIC):g}.",
            "When payouts swing wildly, a few pulls prove even less: doubt them more.",
            "V stands for `variance`: the size of those swings.",
        ]
        return Step(says, picture, task, settles=self.size)

    def steps(self) -> list[Step]:
        game, made = self.game, self.game.made
        means = means_of(game, made)
        advice = partial(advice_on, *WILD_RECORDS, hall=JACKPOT)
        return [
            Step(
                [
                    "These machines are wild: a pull can win 0, 1, 2 or any number of coins.",
                    "Even a rich one often pays nothing, and then pays a heap at once.",
                    f"You have {WILD.pulls} pulls: find the best.",
                ],
                playable(self.levers),
                self.levers,
            ),
            Step(
                [
                    f"Machine {game.settings.argmax() + 1} was the richest, "
                    "though it starts with two empty pulls.",
                    "With no top prize, however rich a machine is, another could be richer.",
                    "V sets the size of UCB's bonuses: what do wild machines need?",
                ],
                above(cabinets(game, made, turned=True), means, rows=WILD.machines),
                self.size,
            ),
            self._over_many_games(),
            Step(
                [
                    "You need not set V by hand: UCB gives each machine its own, called `V_i`.",
                    "Among wild machines, the richer ones swing more, so their V_i is bigger.",
                    "These three have had the same pulls, but look at their bonuses.",
                ],
                bonuses(advice),
                formula=[
                    "ucb = mean + sqrt(V_i / n_i × ln n)",
                    "V_i: "
                    + ", ".join(f"{v:g} for machine {n}" for n, v in enumerate(advice().v, 1)),
                ],
            ),
        ]

"""Chapter 6: V sets the size of the bonus, and the wilder the payouts, the more it should be."""

from collections.abc import Iterator
from functools import partial

from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.jackpot import JACKPOT
from slotgame.features.tour.rules.patience import RULES_V
from slotgame.features.tour.rules.scenes import WILD
from slotgame.features.tour.rules.trials import (
    GAMES,
    LONG_GAME,
    VARIANCES,
    least_regret_v,
    long_games,
)
from slotgame.features.tour.screen.controls import Guess, Levers, VisitTask
from slotgame.features.tour.screen.pictures import above, cabinets, means_of, playable
from slotgame.features.tour.screen.step import Chapter, Stage, Step
from slotgame.game.pull_log import PullLog
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.parts.bars import Bar, draw_bars, draw_columns
from slotgame.ui.slider import Slider

_GAMES_PLAYED = f"{GAMES:,} games of {LONG_GAME} pulls"


def _draw_regrets(canvas: Canvas, box: Box, hall: Hall, slider: Slider[float]) -> None:
    """Draw the regret at each V that the slider has been to."""
    top = max(long_games(hall, end).regret for end in (VARIANCES[0], VARIANCES[-1]))
    columns = []
    for variance in VARIANCES:
        is_seen = variance in slider.seen
        regret = long_games(hall, variance).regret if is_seen else 0
        figure, is_set = f"{regret:.0f}" if is_seen else "?", variance == slider.value
        columns.append(Bar(f"{variance:g}", regret, 0, figure, "rival", is_set))
    draw_columns(canvas, canvas.heading(box, f"Regret at each V, in {_GAMES_PLAYED}"), columns, top)


def _draw_rule_against_game(canvas: Canvas, box: Box) -> None:
    bars = []
    for name, variance in (f"the rule's V, {RULES_V}", RULES_V), ("the game's V_i", None):
        regret = long_games(CLASSIC, variance).regret
        bars.append(Bar(name, regret, 0, f"{regret:.0f}", "rival"))
    draw_bars(canvas, box, f"Regret in {_GAMES_PLAYED}", bars)


class Dial(Chapter):
    def __init__(self, stage: Stage) -> None:
        self.shape = Guess("it only falls", "it only rises", "it falls, then rises", right=2)
        self.size = Guess("a smaller V", "the same V", "a bigger V", right=2)
        self.tame_v, self.wild_v = Slider("V", VARIANCES), Slider("V", VARIANCES)
        self.game = PullLog(WILD, "you")
        self.levers = Levers(self.game, stage.animation)

    def work_ahead(self) -> Iterator[None]:
        for hall in CLASSIC, JACKPOT:
            for variance in (VARIANCES[-1], *VARIANCES, None):  # the ends set the chart's scale
                long_games(hall, variance)
                yield

    def _tame_games(self) -> Step:
        task = VisitTask(self.tame_v, "raise V all the way", VARIANCES[-1])
        variance = self.tame_v.value
        misled = long_games(CLASSIC, variance).misled / GAMES
        says = [f"At V = {variance:g}, {misled:.0%} of the games settle on a wrong machine."]
        if task.done:
            says = [
                "With too small a V, you get stuck on a wrong machine, as greedy does.",
                "With too big a V, you keep going back to machines that are plainly bad.",
                f"Regret is least near {least_regret_v(CLASSIC):g}: "
                f"for these games, the rule's {RULES_V} is too careful.",
            ]
        picture = partial(_draw_regrets, hall=CLASSIC, slider=self.tame_v)
        return Step(says, picture, task).finding_out(self.shape)

    def _wild_games(self) -> Step:
        task = VisitTask(self.wild_v, "raise V all the way", VARIANCES[-1])
        says = ["Look for the least regret, this time on wild machines."]
        if task.done:
            says = [
                f"Regret is now least near V = {least_regret_v(JACKPOT):g}, "
                f"and not {least_regret_v(CLASSIC):g}.",
                "When payouts swing wildly, a few pulls prove even less: doubt them more.",
                "The size of the swings is the `variance`. Each machine has its own, `V_i`.",
            ]
        picture = partial(_draw_regrets, hall=JACKPOT, slider=self.wild_v)
        return Step(says, picture, task).finding_out(self.size)

    def steps(self) -> list[Step]:
        game, made = self.game, self.game.made
        return [
            Step(
                [
                    f"Turn the {RULES_V} in the bonus into a dial, `V`. At V = 0, UCB is greedy.",
                    "`Regret` is how many more coins you would win by knowing the best machine.",
                    "What happens to the regret as V grows?",
                ],
                partial(_draw_regrets, hall=CLASSIC, slider=Slider("V", VARIANCES)),
                self.shape,
                formula=["ucb = mean + sqrt(V / n_i × ln n)"],
            ),
            self._tame_games(),
            Step(
                [
                    "`Jackpot` machines are wild: even a rich one often pays 0, and then a heap.",
                    f"You have {WILD.pulls} pulls: find the best.",
                ],
                playable(self.levers),
                self.levers,
            ),
            Step(
                [
                    f"Machine {game.first_means.argmax() + 1} was the best, "
                    "though its first two pulls pay nothing.",
                    "What do such wild machines need?",
                ],
                above(cabinets(game, made, turned=True), means_of(game, made), rows=WILD.machines),
                self.size,
            ),
            self._wild_games(),
            Step(
                [
                    f"The rule's {RULES_V} is twice the highest variance of a win-or-lose pull.",
                    "The game takes just V = V_i, so its UCB is `bolder than the 1/n rule`.",
                    "That choice rests on trials like this one, and not on a proof.",
                ],
                _draw_rule_against_game,
                formula=[
                    "ucb = mean + sqrt(V_i / n_i × ln n)",
                    "V_i: a generous estimate of the machine's variance",
                    "win or lose: variance = mean × (1 − mean), 0.25 at most",
                ],
            ),
        ]

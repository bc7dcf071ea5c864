"""Chapter 7: learning is worth only what is left to win, and UCB does not know that."""

from collections.abc import Iterator
from functools import partial

from slotgame.bandit.halls.classic import CLASSIC
from slotgame.features.tour.rules.scenes import CLOCK_RECORDS, advice_on, against_the_clock
from slotgame.features.tour.rules.trials import GAMES, SHORT_GAME, short_games
from slotgame.features.tour.screen.controls import Guess, VisitTask
from slotgame.features.tour.screen.pictures import above, recorded, table, written_sum
from slotgame.features.tour.screen.step import Chapter, Stage, Step
from slotgame.text.formatting import chance
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.palette import hue
from slotgame.ui.parts.bars import Bar, draw_bars, draw_columns
from slotgame.ui.slider import Slider

_LEFT = (2, 5, 10, 15, 30, 45, 60)
_FEW, _MANY = _LEFT[0], _LEFT[-1]
_PLAYERS = {"ucb": ("UCB", "rival"), "gittins": ("a clock-watcher", "good")}
_LONGEST_BAR = 0.65


def _draw_worth(canvas: Canvas, box: Box, left: int) -> None:
    position, bars = against_the_clock(left), []
    for n, (coins, pulls) in enumerate(CLOCK_RECORDS):
        pays, teaches = position.pays[n], round(position.teaches[n], 2)
        figure = written_sum(pays, teaches)
        label = f"machine {n + 1}, {coins} in {pulls}"
        bars.append(Bar(label, pays, teaches, figure, hue(n), n == position.best))
    title = f"A pull's worth, {left} left:  ▇ pays  ░ teaches  ▶ right"
    draw_bars(canvas, box, title, bars, _LONGEST_BAR)


def _shortfall() -> float:
    """Return how much less machine 2 should pay than machine 1."""
    first, second = against_the_clock(_MANY).pays
    return float(first - second)


def _draw_lessons(canvas: Canvas, box: Box, slider: Slider[int]) -> None:
    """Draw the pay to make up, beside what a test teaches wherever the slider has been."""
    bars = [Bar("needed", _shortfall(), 0, f"{_shortfall():.2f}", "bad")]
    for left in _LEFT:
        is_seen = left in slider.seen
        teaches = against_the_clock(left).teaches[1] if is_seen else 0
        figure = f"{teaches:.2f}" if is_seen else "?"
        bars.append(Bar(str(left), teaches, 0, figure, hue(1), left == slider.value))
    box = canvas.heading(box, "What a test of machine 2 teaches, by pulls left")
    draw_columns(canvas, box, bars, against_the_clock(_MANY).teaches[1])


def _draw_short_games(canvas: Canvas, box: Box) -> None:
    bars = []
    for agent, (name, ink) in _PLAYERS.items():
        regret = short_games(CLASSIC, agent).regret
        bars.append(Bar(name, regret, 0, f"{regret:.1f}", ink))
    draw_bars(canvas, box, f"Regret in {GAMES:,} games of {SHORT_GAME} pulls", bars)


class Clock(Chapter):
    def __init__(self, stage: Stage) -> None:
        self.late = Guess.of_machine(2, right=against_the_clock(_FEW).best)
        self.early = Guess.of_machine(2, right=against_the_clock(_MANY).best)
        self.left = Slider("pulls left", _LEFT, _MANY)

    def work_ahead(self) -> Iterator[None]:
        for left in _LEFT:
            against_the_clock(left)
            yield
        for agent in _PLAYERS:
            short_games(CLASSIC, agent)
            yield

    def _running_down(self) -> Step:
        left, advice = self.left.value, advice_on(*CLOCK_RECORDS)
        position = against_the_clock(left)
        verdict = "test machine 2" if position.best == 1 else "stay on machine 1"
        says = [
            "`Test a machine only while what it teaches makes up for its lower pay.`",
            f"With {left} left it teaches {position.teaches[1]:.2f} "
            f"and pays {_shortfall():.2f} less, so {verdict}.",
            f"UCB ignores the clock: its ucbs stay {advice.ucb[0]:.2f} and {advice.ucb[1]:.2f}, "
            f"so it pulls machine {advice.pick + 1}.",
        ]
        task = VisitTask(self.left, "run the clock down", _FEW)
        return Step(says, partial(_draw_lessons, slider=self.left), task)

    def steps(self) -> list[Step]:
        means = table(partial(advice_on, *CLOCK_RECORDS), ["pulls", "mean", "bars"])
        records = above(recorded(*CLOCK_RECORDS), means, rows=3)
        early, (wins, pulls) = against_the_clock(_MANY), CLOCK_RECORDS[1]
        p_best = advice_on(*CLOCK_RECORDS).p_best[1]
        return [
            Step(
                [
                    "Machine 1 is well known; machine 2 looks worse, but is barely tried.",
                    f"The game is almost over: you have `{_FEW} pulls left`.",
                    "Which machine do you pull?",
                ],
                records,
                self.late,
            ),
            Step(
                [
                    "A pull is worth what it should `pay` now, plus what it `teaches` for later.",
                    "It is too late to use a lesson, so the `right pull` is what pays more.",
                ],
                partial(_draw_worth, left=_FEW),
                settles=self.late,
                formula=[
                    f"machine 2 should pay ({wins} + 1) / ({pulls} + 2) = {early.pays[1]:.2f}",
                    "add a win and a loss, as a short record proves little",
                ],
            ),
            Step(
                [
                    f"Here are the very same records, but now you have `{_MANY} pulls left`.",
                    "Which machine do you pull?",
                ],
                records,
                self.early,
            ),
            Step(
                [
                    f"A test of machine 2 should pay {_shortfall():.2f} less, but just once.",
                    f"It has a {chance(p_best)} chance of being the best, "
                    "with many pulls left to cash in.",
                    f"On average, the test adds {early.teaches[1]:.2f} coins later on: "
                    "that is what it `teaches`.",
                ],
                partial(_draw_worth, left=_MANY),
                settles=self.early,
            ),
            self._running_down(),
            Step(
                [
                    "Before a pull, the `advisor` speaks only for UCB: "
                    "the cabinet's sign says UCB.",
                    "After a pull that mattered, a `coach` gives its cost against perfect play.",
                    "They can differ because UCB doesn't know when the game ends.",
                ],
                _draw_short_games,
                formula=[
                    "That is how you can beat UCB: test early, then cash in",
                    "perfect play: always the right pull, the one worth most",
                    "cost: how much less your pull was worth",
                ],
            ),
        ]

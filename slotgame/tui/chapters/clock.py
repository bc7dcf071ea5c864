"""Chapter 6: learning is worth only what is left to win, and UCB does not know that."""

from collections.abc import Iterator
from functools import partial

from slotgame.bandit.halls.classic import CLASSIC
from slotgame.game.tour.scenes import CLOCK_RECORDS, advice_on, against_the_clock
from slotgame.game.tour.trials import GAMES, SHORT_GAME, short_games
from slotgame.render.canvas import Box, Canvas
from slotgame.render.palette import hue
from slotgame.tui.animation import Animation
from slotgame.tui.chapters.controls import Guess
from slotgame.tui.chapters.pictures import above, recorded, table, written_sum
from slotgame.tui.chapters.sliders import Slider, Visit
from slotgame.tui.chapters.step import Chapter, Step
from slotgame.tui.parts.bars import Bar, draw_bars

_LEFT = (2, 5, 10, 15, 30, 45, 60)
_FEW, _MANY = _LEFT[0], _LEFT[-1]
_PLAYERS = {"ucb": ("UCB", "rival"), "gittins": ("a clock-watcher", "good")}
_LONGEST_BAR = 0.65


def _draw_worth(canvas: Canvas, box: Box, left: int) -> None:
    position, bars = against_the_clock(left), []
    for n, (coins, pulls) in enumerate(CLOCK_RECORDS):
        pays, teaches = position.pays[n], position.teaches[n]
        figure = written_sum(pays, teaches)
        label = f"machine {n + 1}, {coins} in {pulls}"
        bars.append(Bar(label, pays, teaches, figure, hue(n), n == position.best))
    title = f"A pull's worth, {left} left:  ▇ pays  ░ teaches  ▶ best"
    draw_bars(canvas, box, title, bars, _LONGEST_BAR)


def _draw_short_games(canvas: Canvas, box: Box) -> None:
    bars = []
    for agent, (name, ink) in _PLAYERS.items():
        regret = short_games(CLASSIC, agent).regret
        bars.append(Bar(name, regret, 0, f"{regret:.1f}", ink))
    draw_bars(canvas, box, f"Coins missed in {SHORT_GAME} pulls: the mean of {GAMES:,} games", bars)


class Clock(Chapter):
    def __init__(self, animation: Animation) -> None:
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
        left = self.left.value
        best, ucbs = against_the_clock(left).best + 1, advice_on(*CLOCK_RECORDS).pick + 1
        ucb = "and UCB agrees" if best == ucbs else f"`but UCB still pulls machine {ucbs}`"
        says = [
            "UCB's formula has the pulls so far in it, but not the pulls that are left.",
            f"With {left} left, the best pull is machine {best}, {ucb}.",
        ]
        task = Visit(self.left, "run the clock down", _FEW)
        return Step(says, partial(_draw_worth, left=left), task)

    def steps(self) -> list[Step]:
        means = table(partial(advice_on, *CLOCK_RECORDS), ["pulls", "mean", "bars"])
        records = above(recorded(*CLOCK_RECORDS), means, rows=3)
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
                    f"Machine 2 should pay {against_the_clock(_FEW).pays[1]:.2f}: "
                    f"{CLOCK_RECORDS[1][1]} pulls are too few to trust its low mean.",
                    "But it is too late to use what it teaches, so take the one that pays more.",
                ],
                partial(_draw_worth, left=_FEW),
                settles=self.late,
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
                    "If machine 2 turns out to be good, you now have many pulls to cash in.",
                    "If not, you go back to machine 1, and have lost very little.",
                    "What it teaches now makes up for what it fails to pay.",
                ],
                partial(_draw_worth, left=_MANY),
                settles=self.early,
            ),
            self._running_down(),
            Step(
                [
                    "UCB plays as if the game would never end, and never stops testing machines.",
                    "In a short game, much of that learning comes too late to pay off.",
                    "So `UCB can be beaten`: test early, and cash in as the clock runs down.",
                ],
                _draw_short_games,
            ),
        ]

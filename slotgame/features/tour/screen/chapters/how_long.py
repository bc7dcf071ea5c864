"""Chapter 4: tries waste pulls and haste risks them, so stop when the KL bound reaches 1/n."""

import math
from collections.abc import Sequence
from functools import partial

from slotgame.features.tour.rules.patience import (
    KL,
    LEADER,
    kl_bound,
    tries_by_the_rule,
    waste_and_risk,
)
from slotgame.features.tour.screen.controls import Guess, VisitTask
from slotgame.features.tour.screen.pictures import recorded
from slotgame.features.tour.screen.step import Chapter, Stage, Step
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.parts.bars import Bar, draw_columns
from slotgame.ui.slider import Slider

# Pulls at stake. At both of these, the 1/n rule does as well as any number of tries.
_N, _HUGE_N = 1_000, 1_000_000
_TRIES = range(6, 17)


def _draw_sums(canvas: Canvas, box: Box, seen: Sequence[int], marked: int) -> None:
    bars = []
    for tries in _TRIES:
        total = waste_and_risk(tries, _N) if tries in seen else 0
        figure = f"{total:.1f}" if total else "?"
        bars.append(Bar(str(tries), total, 0, figure, "rival", tries == marked))
    box = canvas.heading(box, "Waste + risk, in pulls, by the number of tries")
    draw_columns(canvas, box, bars, waste_and_risk(_TRIES[0], _N))


def _draw_tries(canvas: Canvas, box: Box) -> None:
    bars = []
    for n in 100, _N, 10_000, 100_000, _HUGE_N:
        tries = tries_by_the_rule(n)
        bars.append(Bar(f"{n:,}", tries, 0, f"{tries} tries", "good", n == _HUGE_N))
    box = canvas.heading(box, "The 1/n rule's tries, by n")
    draw_columns(canvas, box, bars, tries_by_the_rule(_HUGE_N))


class HowLong(Chapter):
    def __init__(self, stage: Stage) -> None:
        self.first = Guess.of_number(tries_by_the_rule(_N), 3, 10, 100)
        self.tries = Slider("tries", _TRIES)
        self.huge = Guess.of_number(tries_by_the_rule(_HUGE_N), 20, 300, 10_000)

    def _weighing(self) -> Step:
        tries = self.tries.value
        says = [
            "If machine 2 is worse, every try is a pull `wasted`.",
            "If it is better, giving up puts all n pulls on the wrong machine.",
            "That takes bad luck, so the `risk` is n × KL bound. Keep the sum low.",
        ]
        formula = [
            f"{tries} + {_N:,} × 1/{1 / kl_bound(tries):,.0f} = {waste_and_risk(tries, _N):.1f}",
            "waste + risk; each losing try halves the KL bound",
        ]
        picture = partial(_draw_sums, seen=self.tries.seen, marked=tries)
        task = VisitTask(self.tries, "give it more tries", _TRIES[-1])
        return Step(says, picture, task, formula=formula).finding_out(self.first)

    def steps(self) -> list[Step]:
        tries, huge_tries = tries_by_the_rule(_N), tries_by_the_rule(_HUGE_N)
        return [
            Step(
                [
                    "Machine 1 wins half its pulls, and machine 2 loses try after try.",
                    f"Once you give up on machine 2, you stay on 1 for `n = {_N:,} pulls`.",
                    "How many losing tries should it get in all?",
                ],
                recorded(LEADER, (0, 2), results=["", "··"]),
                self.first,
            ),
            self._weighing(),
            Step(
                [
                    "A try wastes 1 pull, so stop once the risk, n × KL bound, is down to 1.",
                    "That is the `1/n rule`: keep trying while the KL bound is above 1/n.",
                    f"It gives {tries} tries for n = {_N:,}. How many for n = {_HUGE_N:,}?",
                ],
                partial(_draw_sums, seen=_TRIES, marked=tries),
                self.huge,
                formula=[
                    "n × KL bound = 1   when   KL bound = 1/n",
                    "the more pulls are at stake, the surer you must be",
                ],
            ),
            Step(
                [
                    f"Each try halves the bound: {_HUGE_N // _N:,} times the pulls "
                    f"takes just {huge_tries - tries} more tries.",
                    "That slow growth is the logarithm, `ln n`: doubling n adds one try.",
                    "If the end is unknown, guess that you are half way: `n = all pulls so far`.",
                ],
                _draw_tries,
                settles=self.huge,
                formula=[
                    "exp(−tries × kl) = 1/n   so   tries = ln n / kl",
                    f"ln undoes exp; here {math.log(_HUGE_N):.1f} / {KL:.2f} ≈ {huge_tries}",
                ],
            ),
        ]

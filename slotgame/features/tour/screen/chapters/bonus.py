"""Chapter 5: the chance of bad luck and the 1/n rule, put together, give UCB's bonus."""

from functools import partial

from slotgame.bandit.advisor import Advice
from slotgame.features.tour.rules.patience import RULES_V, bad_luck
from slotgame.features.tour.rules.scenes import DOUBT_RECORDS, YOUNG, advice_on, played_by
from slotgame.features.tour.screen.controls import Guess, Levers, SliderTask
from slotgame.features.tour.screen.pictures import above, playable, recorded, written_sum
from slotgame.features.tour.screen.step import Chapter, Stage, Step
from slotgame.text.formatting import count
from slotgame.ui.drawing.canvas import Box, Canvas, Spot
from slotgame.ui.drawing.layout import Fill, centred, is_large, stack
from slotgame.ui.drawing.palette import hue
from slotgame.ui.parts.bars import Bar, draw_bars, draw_columns
from slotgame.ui.slider import Slider

_COINS, _PULLS = DOUBT_RECORDS[1]
_MEAN, _N = _COINS / _PULLS, sum(pulls for _, pulls in DOUBT_RECORDS)
_GAPS = (0.15, 0.2, 0.25, 0.3, 0.35, 0.4)
_LONGEST_BAR = 1.6


def _one_in(gap: float) -> int:
    return round(1 / bad_luck(_PULLS, gap))


def _draw_chances(canvas: Canvas, box: Box, slider: Slider[float]) -> None:
    bars = []
    for gap in _GAPS:
        is_seen = gap in slider.seen
        chance, figure = (bad_luck(_PULLS, gap), f"1/{_one_in(gap):,}") if is_seen else (0, "?")
        bars.append(Bar(f"{_MEAN + gap:.2f}", chance, 0, figure, "rival", gap == slider.value))
    box = canvas.heading(box, "The chance of such bad luck, by true mean")
    draw_columns(canvas, box, bars, bad_luck(_PULLS, _GAPS[0]))


def _draw_bonuses(canvas: Canvas, box: Box, now: Advice, top: float | None = None) -> None:
    """Draw each machine's mean and bonus, on a scale up to `top`, and mark the highest sum."""
    bars = []
    for n, (pulls, mean, ucb) in enumerate(zip(now.pulls, now.mean, now.ucb, strict=True)):
        label, bonus = f"machine {n + 1}, {count(pulls, 'pull')}", ucb - mean
        bars.append(Bar(label, mean, bonus, written_sum(mean, bonus), hue(n), n == now.pick))
    draw_bars(canvas, box, "▇ mean  ░ bonus  ▶ the highest ucb", bars, top)


class Bonus(Chapter):
    def __init__(self, stage: Stage) -> None:
        self.advice = advice_on(*DOUBT_RECORDS, variance=RULES_V)
        self.most = Guess.of_number(self.advice.ucb[1], 0.5, 0.7, 0.9)
        self.gap = Slider("gap", _GAPS)
        self.levers = Levers(played_by("ucb", YOUNG, YOUNG.machines), stage.animation)

    def _widening(self) -> Step:
        gap, one_in = self.gap.value, _one_in(self.gap.value)
        if one_in < _N:
            verdict = f"That is above 1/{_N}, so the 1/n rule still allows it."
        elif one_in > _N:
            verdict = f"That is below 1/{_N}, so the 1/n rule rules it out."
        else:
            verdict = "That is 1/n: the widest gap that the rule allows."
        says = [
            f"Say that its true mean is {_MEAN + gap:.2f}: a `gap` of {gap:.2f} above its mean.",
            f"Bad luck would hide such a gap at most 1 time in {one_in:,}.",
            verdict,
        ]
        formula = [f"exp(−2 × n_i × gap²) = exp(−2 × {_PULLS} × {gap:.2f}²) ≈ 1/{one_in:,}"]
        widest = next(each for each in _GAPS if _one_in(each) == _N)
        task = SliderTask(self.gap, f"find where the chance is 1/{_N}", widest)
        picture = partial(_draw_chances, slider=self.gap)
        return Step(says, picture, task, formula=formula).finding_out(self.most)

    def _draw_solution(self, canvas: Canvas, box: Box) -> None:
        bonus = self.advice.ucb[1] - _MEAN
        lines = (
            ("exp(−2 × n_i × gap²) = 1/n", "text!"),
            ("      2 × n_i × gap² = ln n", "text!"),
            (f"         bonus = gap = sqrt({RULES_V} / n_i × ln n)", "gold!"),
            (f"       for machine 2:  sqrt({RULES_V} / {_PULLS} × ln {_N}) = {bonus:.2f}", "dim"),
        )
        margin = 1 if is_large(canvas.box) else 0
        panel, _, bars = stack(box, len(lines) + 2 * margin, 1, Fill())
        canvas.fill(panel, "panel")
        panel = centred(panel.below(margin), max(len(line) for line, _ in lines))
        for y, (line, ink) in enumerate(lines, panel.y):
            canvas.text(panel.x, y, line, ink)
        _draw_bonuses(canvas, bars, self.advice)

    def _draw_live_bonuses(self, canvas: Canvas, box: Box) -> None:
        """Draw a bar a machine. A click on one pulls it, as a small screen has no cabinets."""
        advice = self.levers.game.advice(self.levers.shown, RULES_V)
        _draw_bonuses(canvas, box, advice, _LONGEST_BAR)
        for machine in range(YOUNG.machines):
            canvas.spots.append(Spot(box.below(1 + machine).top(1), f"press({machine})"))

    def steps(self) -> list[Step]:
        return [
            Step(
                [
                    f"After `n = {_N}` pulls in all, machine 2 has a mean of {_MEAN:.2f} "
                    f"from {_PULLS} pulls.",
                    f"The 1/n rule allows for any bad luck with a chance above 1/{_N}.",
                    "How high could machine 2's true mean still be?",
                ],
                recorded(*DOUBT_RECORDS),
                self.most,
            ),
            self._widening(),
            Step(
                [
                    "Solve for that widest gap: it is the `bonus`, the benefit of the doubt.",
                    "Mean + bonus is a machine's `ucb`, short for upper confidence bound.",
                    "It is `the most that the machine could still be worth` under the 1/n rule.",
                ],
                self._draw_solution,
            ),
            Step(
                [
                    "The player `UCB` always pulls the highest ucb, which at first can pass 1.",
                    "Pull one of these new machines: its bonus shrinks, and the other's grows.",
                    "So UCB drops no machine for ever, and escapes greedy's trap.",
                ],
                above(playable(self.levers), self._draw_live_bonuses, rows=3),
                self.levers,
                formula=[
                    f"ucb = mean + sqrt({RULES_V} / n_i × ln n)",
                    "sqrt, from gap²: 4 times the pulls halve the bonus",
                    "ln n, from 1/n: as the game goes on, you must be surer",
                ],
            ),
        ]

"""Chapter 3: how often luck alone makes a good machine look bad."""

from functools import partial

from slotgame.features.tour.rules import reruns
from slotgame.features.tour.rules.reruns import COPIES, LEADER, LEADERS_MEAN, PULLS, PULLS_A_WIN
from slotgame.features.tour.screen.chapters.copies import draw_copies, draw_fading, draw_piles
from slotgame.features.tour.screen.controls import Guess, SliderTask, VisitTask
from slotgame.features.tour.screen.pictures import above, recorded, table
from slotgame.features.tour.screen.step import Chapter, Stage, Step
from slotgame.text.formatting import bound, chance
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.parts.plots import draw_beliefs
from slotgame.ui.slider import Slider

_FEW = PULLS[0]
_MANY = 21  # pulls, at which the KL bound is 0.05
_LABEL = "machine 2's pulls"


def _draw_beliefs(canvas: Canvas, box: Box) -> None:
    draw_beliefs(canvas, box, reruns.advice_after(_MANY), [0, 1])


class BadLuck(Chapter):
    def __init__(self, stage: Stage) -> None:
        self.at_first = Guess.of_number(reruns.unlucky_copies(_FEW), 3, 15, 35)
        self.later = Guess.of_number(reruns.unlucky_copies(_MANY), 35, 15, 2)
        self.piled = Slider(_LABEL, [pulls for pulls in PULLS if pulls <= _MANY])
        self.bounded = Slider(_LABEL, PULLS)
        percent = f"{reruns.kl_bound(_MANY):.0%}"
        self.meaning = Guess(
            f"machine 2 has a {percent} chance of being the best",
            f"the leader does this badly at most {percent} of the time",
            f"machine 2 pays {percent} less than the leader",
            right=1,
        )

    def _adding_pulls(self) -> Step:
        pulls, task = self.piled.value, SliderTask(self.piled, f"go on to {_MANY} pulls", _MANY)
        wins, unlucky = reruns.trailers_wins(pulls), reruns.unlucky_copies(pulls)
        says = [
            f"The copies are now piled up by their means, which close in on {LEADERS_MEAN:.2f}.",
            f"Machine 2 has won {wins} of {pulls}, and `{unlucky} of the copies` did as badly.",
        ]
        if task.done:
            says.append("Luck evens out: the longer a machine trails, the harder to blame luck.")
        return Step(says, partial(draw_piles, pulls=pulls), task).finding_out(self.later)

    def _the_formula(self) -> Step:
        pulls, mean = self.bounded.value, 1 / PULLS_A_WIN
        kl_bound, gap = reruns.kl_bound(pulls), LEADERS_MEAN - mean
        says = [
            "A formula caps the chance of such bad luck: the `KL bound`.",
            "It fades fast with more pulls, or with a wider `gap`.",
            f"Here it is `{bound(kl_bound)}`, "
            f"and luck hit {reruns.unlucky_copies(pulls)} copies in {COPIES}.",
        ]
        formula = [
            "KL bound = exp(−n_i × kl) ≈ exp(−2 × n_i × gap²)",
            f"n_i: its pulls, {pulls}   gap: {LEADERS_MEAN:.2f} − {mean:.2f} = {gap:.2f}",
            "kl (Kullback–Leibler): the evidence in each pull",
        ]
        goal = f"bring the bound down to {bound(reruns.kl_bound(_MANY))}"
        task = VisitTask(self.bounded, goal, _MANY)
        return Step(says, partial(draw_fading, pulls=pulls), task, formula=formula)

    def steps(self) -> list[Step]:
        advice, kl_bound = partial(reruns.advice_after, _MANY), reruns.kl_bound(_MANY)
        first_wins, wins = reruns.trailers_wins(_FEW), reruns.trailers_wins(_MANY)
        columns = ["pulls", "mean", "bars", "kl_bound"]
        return [
            Step(
                [
                    f"Machine 1 is the `leader`, with the highest mean: {LEADERS_MEAN:.2f}.",
                    f"Machine 2 has won only {first_wins} of {_FEW}: is it bad, or just unlucky?",
                    f"Of {COPIES} copies of the leader, how many would do as badly, or worse?",
                ],
                recorded(LEADER, (first_wins, _FEW), results=["", "·●·"]),
                self.at_first,
            ),
            Step(
                [
                    f"Here are the copies: by bad luck alone, "
                    f"the `{reruns.unlucky_copies(_FEW)} that are lit` did as badly.",
                    f"So {_FEW} pulls prove little, but suppose that machine 2 "
                    f"goes on to win {wins} of {_MANY}.",
                    f"After {_MANY} pulls each, how many of the copies will have done as badly?",
                ],
                partial(draw_copies, pulls=_FEW),
                self.later,
                settles=self.at_first,
            ),
            self._adding_pulls(),
            self._the_formula(),
            Step(
                [
                    "The game shows a KL bound for each machine that trails.",
                    "The next chapter explains the *.",
                    f"What does machine 2's KL bound of {bound(kl_bound)} tell you?",
                ],
                above(recorded(LEADER, (wins, _MANY)), table(advice, columns), rows=3),
                self.meaning,
            ),
            Step(
                [
                    "The KL bound says only how rarely luck would do this to the leader.",
                    "The chance that a machine really is the best is another figure: `P(best)`.",
                    "Each curve shows where a true mean may lie: "
                    f"machine 2's P(best) is {chance(advice().p_best[1])}.",
                ],
                above(_draw_beliefs, table(advice, [*columns, "p_best"]), rows=3),
                settles=self.meaning,
            ),
        ]

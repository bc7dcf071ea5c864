"""Chapter 5: tries cost pulls and haste risks them, so stop when the KL bound reaches 1/n."""

import math
from functools import partial

from slotgame.features.tour.rules.patience import LEADER, TRIES, Bill, D, best_tries, stopping_at
from slotgame.features.tour.screen.chapters.bills import (
    draw_bill,
    draw_costs,
    draw_rules,
    draw_tries,
    one_in,
)
from slotgame.features.tour.screen.controls import Guess, SliderTask, VisitTask
from slotgame.features.tour.screen.pictures import recorded
from slotgame.features.tour.screen.step import Chapter, Picture, Step
from slotgame.ui.animation import Animation
from slotgame.ui.slider import Slider

# Pulls locked in. At both of these, the 1/n rule's bill is as low as any.
_STAKE, _HUGE_STAKE = 1_000, 1_000_000
_LOCK_INS = (100, _STAKE, 10_000, 100_000, _HUGE_STAKE)
_FIXED = 100  # the rival rule stops at a KL bound of one in so many
_FIRST_THOUGHT = 5  # tries

_BY_THE_RULE = stopping_at(1 / _STAKE, _STAKE)
_HUGE_BY_THE_RULE = stopping_at(1 / _HUGE_STAKE, _HUGE_STAKE)


class HowLong(Chapter):
    def __init__(self, animation: Animation) -> None:
        self.tries = Slider("tries", TRIES, _FIRST_THOUGHT)
        self.huge = Guess.of_number(_HUGE_BY_THE_RULE.tries, 20, 300, 10_000, unit="tries")
        self.lock_in = Slider("pulls to come, n", _LOCK_INS)

    @property
    def _bill(self) -> Bill:
        return Bill(self.tries.value, _STAKE)

    @property
    def _chart(self) -> Picture:
        return partial(draw_bill, bill=self._bill, seen=self.tries.seen)

    def _first_thought(self) -> Step:
        says = [
            "Machine 1 wins half its pulls, and machine 2 has lost every try so far.",
            f"Once you give up on machine 2, you must stay on machine 1 for {_STAKE:,} pulls.",
            "How many losing tries would you give it first?",
        ]
        tries = self.tries.value
        picture = recorded(LEADER, (0, tries), results=["", "·" * tries])
        return Step(says, picture, SliderTask(self.tries, "choose your number"))

    def _two_costs(self) -> Step:
        bill = self._bill
        says = [
            "If machine 2 is a dud, every try is a pull `wasted`.",
            f"If it is better, and only unlucky, you `risk` {_STAKE:,} pulls on the wrong one.",
            "Every further loss makes such bad luck half as likely, and halves the risk.",
        ]
        formula = [
            f"KL bound = 1/2 for each loss = {one_in(bill)}",
            f"how often a copy of machine 1 would lose {bill.tries} out of {bill.tries}",
            "(a better machine would do so less often)",
        ]
        task = SliderTask(self.tries, "trade waste for risk")
        return Step(says, partial(draw_costs, bill=bill), task, formula=formula)

    def _too_hasty(self) -> Step:
        task = SliderTask(self.tries, "be hasty: give it just 1 try", [TRIES[0]])
        says = [
            "You will pay only one of the two costs, but you can't tell which.",
            "One choice must do for both cases, so keep their sum low: your `bill`.",
        ]
        if task.done:
            says.append("Haste wastes little, but a good machine often loses once: `a huge risk`.")
        return Step(says, self._chart, task)

    def _too_patient(self) -> Step:
        task = SliderTask(self.tries, f"give it {TRIES[-1]} tries", [TRIES[-1]])
        says = ["Now get it wrong the other way: be very patient."]
        if task.done:
            says.append("The risk died out early on, and every try after that was `pure waste`.")
        return Step(says, self._chart, task)

    def _lowest(self) -> Step:
        bill, best = self._bill, best_tries(_STAKE)
        task = SliderTask(self.tries, "find the lowest bill", best)
        says = ["Somewhere between haste and patience, the bill is lowest."]
        if task.done:
            says += [
                f"That's it: {best[0]} or `{best[-1]} tries`, "
                f"for a bill of {bill.total:.0f} pulls.",
                f"At {_BY_THE_RULE.tries} the whole risk is down to 1 pull: "
                "no further try can pay for itself.",
            ]
        elif bill.tries < best[0]:
            saving = bill.saving_of_a_try
            says.append(f"One more try costs 1 pull, and cuts the risk by {saving:,.1f}: worth it.")
        else:
            says.append("Your last try cost a whole pull, and cut the risk by less: not worth it.")
        return Step(says, self._chart, task)

    def _the_rule(self) -> Step:
        says = [
            "With `n` pulls to come, stop when the risk, n × KL bound, is down to 1 pull.",
            "That is the `1/n rule`: keep trying while the KL bound is above 1/n.",
            f"It gives {_BY_THE_RULE.tries} tries for n = {_STAKE:,}: "
            f"how many for n = {_HUGE_STAKE:,}?",
        ]
        formula = ["n × KL bound = 1   when   KL bound = 1/n"]
        picture = partial(draw_bill, bill=_BY_THE_RULE, seen=TRIES)
        return Step(says, picture, self.huge, formula=formula)

    def _slow_growth(self) -> Step:
        says = [
            "Each try halves the risk, so a thousand times the stakes takes just "
            f"{_HUGE_BY_THE_RULE.tries - _BY_THE_RULE.tries} more.",
            "Tries should grow like `ln n`: the ln n in UCB's bonus makes them do so.",
            "In the very long run, no strategy that you can rely on needs fewer.",
        ]
        formula = [
            f"tries ≈ ln n / D = {math.log(_HUGE_STAKE):.1f} / {D:.2f} ≈ {_HUGE_BY_THE_RULE.tries}",
            f"D: the evidence a pull adds; a halving is ln 2 = {D:.2f}",
        ]
        picture = partial(draw_tries, lock_ins=_LOCK_INS, marked=_HUGE_STAKE)
        return Step(says, picture, settles=self.huge, formula=formula)

    def _against_a_fixed_rule(self) -> Step:
        picture = partial(draw_rules, locked_in=self.lock_in.value, fixed=_FIXED)
        task = VisitTask(self.lock_in, "make the game longer", _LOCK_INS[-1])
        if not task.done:
            says = [
                f"Why not simply stop at a KL bound of 1/{_FIXED}, whatever n is?",
                f"At n = {_FIXED} the two rules are the same, but watch them as n grows.",
            ]
            return Step(says, picture, task)
        says = [
            f"A fixed 1/{_FIXED} chance of losing n pulls is a risk that grows with n.",
            "A 1/n chance of losing n pulls is a risk of just one pull, whatever n is.",
            "The more there is at stake, the surer you must be: that is `why 1/n`.",
        ]
        return Step(says, picture, task)

    def _pulls_so_far(self) -> Step:
        says = [
            "UCB and the 1/n rule are never told how many pulls are to come.",
            "They guess that the game is half over, so `n is the pulls made so far`.",
            "A rough guess will do: half or twice the pulls changes the tries by only 1.",
        ]
        lock_ins = (_STAKE // 2, _STAKE, _STAKE * 2)
        return Step(says, partial(draw_tries, lock_ins=lock_ins, marked=_STAKE))

    def steps(self) -> list[Step]:
        return [
            self._first_thought(),
            self._two_costs(),
            self._too_hasty(),
            self._too_patient(),
            self._lowest(),
            self._the_rule(),
            self._slow_growth(),
            self._against_a_fixed_rule(),
            self._pulls_so_far(),
        ]

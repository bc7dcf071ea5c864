"""Chapter 5: tries cost pulls and haste risks them, so stop when the KL bound reaches 1/n."""

from functools import partial

from slotgame.game.tour.patience import LEADER, TRIES, Bill, D, best_tries, lowest_bill, stopping_at
from slotgame.tui.animation import Animation
from slotgame.tui.chapters.bills import (
    draw_bill,
    draw_costs,
    draw_growth,
    draw_rules,
    draw_stops,
    one_in,
)
from slotgame.tui.chapters.controls import Guess
from slotgame.tui.chapters.pictures import recorded
from slotgame.tui.chapters.sliders import Slide, Slider, Visit
from slotgame.tui.chapters.step import Chapter, Picture, Step

_SHORT, _LONGER, _LONGEST = 100, 1_000, 10_000  # pulls locked in
_LOCK_INS = (_SHORT, _LONGER, _LONGEST, 100_000, 1_000_000)
_FIXED = 100  # the rival rule stops at a KL bound of one in so many
_FIRST_THOUGHT = 3  # tries


class HowLong(Chapter):
    def __init__(self, animation: Animation) -> None:
        self.own = Slider("tries", TRIES, _FIRST_THOUGHT)
        self.tries = {
            _SHORT: self.own,
            _LONGER: Slider("tries", TRIES, lowest_bill(_SHORT).tries),
            _LONGEST: Slider("tries", TRIES, lowest_bill(_LONGER).tries),
        }
        self.tenfold = Guess.of_number(lowest_bill(_LONGER).tries, 6, 9, 60, unit="tries")
        self.fixed = Guess.of_number(stopping_at(1 / _FIXED, _LOCK_INS[-1]).total, 20, 100, 8_000)
        self.lock_in = Slider("pulls to come, n", _LOCK_INS)

    def _bill(self, locked_in: int) -> tuple[Bill, Picture]:
        slider = self.tries[locked_in]
        bill = Bill(slider.value, locked_in)
        return bill, partial(draw_bill, bill=bill, seen=slider.seen)

    def _first_thought(self) -> Step:
        says = [
            "Machine 1 wins half its pulls, and machine 2 has lost every try so far.",
            f"Once you give up on machine 2, you are locked in to machine 1 for {_SHORT} pulls.",
            "How many losing tries would you give it first?",
        ]
        tries = self.own.value
        picture = recorded(LEADER, (0, tries), results=["", "·" * tries])
        return Step(says, picture, Slide(self.own, "choose your number"))

    def _two_costs(self) -> Step:
        bill, _ = self._bill(_SHORT)
        says = [
            "If machine 2 is a dud, every try is a pull `wasted`.",
            f"If it is better, and only unlucky, you `risk` all {_SHORT} pulls on the wrong one.",
            "Every further loss makes such bad luck half as likely, and halves the risk.",
        ]
        formula = [
            f"KL bound = 1/2 for each loss = {one_in(bill)}",
            f"how often a copy of machine 1 would lose {bill.tries} out of {bill.tries}",
            "(a better machine would do so less often)",
        ]
        task = Slide(self.own, "trade waste for risk")
        return Step(says, partial(draw_costs, bill=bill), task, formula=formula)

    def _too_hasty(self) -> Step:
        (_, picture), task = self._bill(_SHORT), Slide(self.own, "give it just 1 try", [TRIES[0]])
        says = [
            "You can't know which is true, so your `bill` counts both costs.",
            "Get it wrong on purpose: be hasty.",
        ]
        if task.done:
            says.append("Little waste, but even a good machine often loses once: `a huge risk`.")
        return Step(says, picture, task)

    def _too_patient(self) -> Step:
        _, picture = self._bill(_SHORT)
        task = Slide(self.own, f"give it {TRIES[-1]} tries", [TRIES[-1]])
        says = ["Now get it wrong the other way: be very patient."]
        if task.done:
            says.append("The risk died out early on, and every try after that was `pure waste`.")
        return Step(says, picture, task)

    def _lowest(self, locked_in: int, opening: str, settles: Guess | None = None) -> Step:
        (bill, picture), best = self._bill(locked_in), best_tries(locked_in)
        task = Slide(self.tries[locked_in], "find the lowest bill", best)
        saving = bill.saving_of_a_try
        if bill.tries < best[0]:
            hint = f"One more try costs 1 pull, and cuts the risk by {saving:,.1f}: worth it."
            return Step([opening, hint], picture, task)
        if not task.done:
            hint = "Your last try cost a whole pull, and cut the risk by less: not worth it."
            return Step([opening, hint], picture, task)
        says = [
            opening,
            f"That's it: `{bill.tries} tries`, where the KL bound is down to `{one_in(bill)}`.",
            f"One more try would cost 1 pull, and cut the risk by only {saving:.2f}.",
        ]
        return Step(says, picture, task, settles)

    def _against_a_fixed_rule(self) -> Step:
        picture = partial(draw_rules, locked_in=self.lock_in.value, fixed=_FIXED)
        task = Visit(self.lock_in, "make the game longer", _LOCK_INS[-1])
        if not task.done:
            says = [f"At n = {_FIXED} the two rules are the same, but watch them as n grows."]
            return Step(says, picture, task)
        says = [
            f"A fixed 1/{_FIXED} chance of losing n pulls is a risk that grows with n.",
            "A 1/n chance of losing n pulls is a risk of just one pull, whatever n is.",
            "The more there is at stake, the surer you must be: that is `why 1/n`.",
        ]
        return Step(says, picture, task, self.fixed)

    def steps(self) -> list[Step]:
        best = lowest_bill(_SHORT)
        stops = partial(draw_stops, lock_ins=list(self.tries))
        return [
            self._first_thought(),
            self._two_costs(),
            self._too_hasty(),
            self._too_patient(),
            self._lowest(_SHORT, "Somewhere between haste and patience, the bill is lowest."),
            Step(
                [
                    f"With {_SHORT} pulls to come, {best.tries} tries were best.",
                    f"Now the stakes go up ten times: you will be locked in for {_LONGER:,} pulls.",
                    "How many tries are best now?",
                ],
                partial(draw_bill, bill=best, seen=TRIES),
                self.tenfold,
            ),
            self._lowest(
                _LONGER,
                f"With {_LONGER:,} pulls to come, every risk is ten times as big.",
                self.tenfold,
            ),
            self._lowest(_LONGEST, f"Ten times more again: {_LONGEST:,} pulls to come."),
            Step(
                [
                    "With `n` pulls to come, the best stop was always near a KL bound of `1/n`.",
                    "There the risk is about n × 1/n = 1 pull: too little to spend a try on.",
                    "So the `1/n rule`: keep trying a machine while its KL bound is above 1/n.",
                ],
                stops,
            ),
            Step(
                [
                    f"A simpler rule would be to stop at a KL bound of 1/{_FIXED}, whatever n is.",
                    f"With {_LOCK_INS[-1]:,} pulls to come, the 1/n rule's bill is "
                    f"{stopping_at(1 / _LOCK_INS[-1], _LOCK_INS[-1]).total:.0f} pulls.",
                    "What is the simpler rule's bill?",
                ],
                stops,
                self.fixed,
            ),
            self._against_a_fixed_rule(),
            Step(
                [
                    "Ten times the pulls takes only 3 or 4 more tries: they grow like `ln n`.",
                    "In the very long run no sound rule can do with fewer (Lai and Robbins).",
                    "That is the ln n in UCB's bonus, though its n is the pulls made so far.",
                ],
                partial(draw_growth, lock_ins=_LOCK_INS),
                formula=[
                    "exp(−n_i × D) = 1/n   gives   n_i ≈ ln n / D tries",
                    f"ln: the natural logarithm   D: {D:.2f} here",
                    "(an asymptote: only a rough guide in a short game)",
                ],
            ),
        ]

"""How the figures of a hall with a data counter are typed, shown and explained."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from slotgame.bandit.advisor import Advice
from slotgame.bandit.agents import Agent, Reason
from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.display import CounterDisplay
from slotgame.errors import InputError
from slotgame.game.position import Position
from slotgame.text.formatting import one_in, per_pull, short
from slotgame.text.parsing import read_whole
from slotgame.text.readouts.coins import (
    MAX_RECORD_PULLS,
    Column,
    Count,
    Readout,
    TypedRecord,
    Working,
    as_percentages,
)
from slotgame.text.reasons import advisor_name

_LEAST_WIDTH = 7  # of a column of counts
_READS_COUNTERS = (Reason.PLAN, Reason.POSTERIOR_DRAW)  # the other agents see only coins


class CounterReadout(Readout):
    record_mark = ":"
    fewest_records = 1  # one counter has an answer: its settings' chances
    shows_intervals = False
    metered = "high"

    def __init__(self, hall: Hall) -> None:
        super().__init__(hall)
        self._counter = cast(CounterDisplay, hall.display).counter
        self.counter_lines = len(self._counter.results)

    def read_record(self, text: str) -> TypedRecord:
        hall, counter, typed = self.hall, self._counter, text.split(self.record_mark)
        names = ["spins", *(result.lower() for result in counter.results)]
        if len(typed) not in (len(names) - 1, len(names)):
            form = f"{':'.join(names[:-1])}[:{names[-1]}]".upper()
            raise InputError(f"a {hall.name} record is {form}, such as 3000:11:12, not {text!r}")
        fields = {
            name: read_whole(number, f"in {text!r}, {name}", 0, MAX_RECORD_PULLS)
            for name, number in zip(names, typed, strict=False)
        }
        spins, *hits = fields.values()
        if sum(hits) > spins:
            raise InputError(
                f"{text!r} has more results than its {spins:,} spins: one a spin at most"
            )
        if misfit := counter.misfit(spins, hits):
            result = counter.results[misfit.result]
            cure = (
                f"leave out {result} that you did not count"
                if result == counter.results[-1]
                else ""
            )
            raise InputError(
                f"{text!r} fits no setting: {spins:,} spins give about {misfit.expected:,.0f} "
                f"{result}, not {hits[misfit.result]:,}; "
                f"{cure or 'check the counts and their order'}"
            )
        # With no coins there are no pulls to average them over.
        return TypedRecord(
            (0, *counter.sums(spins, hits)), {name: fields.get(name) for name in names}
        )

    def write_record(self, pulls: float, coins: float) -> str:
        return ""

    def columns_on_screen(
        self, advice: Advice, compact: bool, wide: bool, truth: Floats | None
    ) -> dict[str, Column]:
        columns = self.columns(advice, compact)
        if truth is not None:
            columns["true"] = Column("true", self.true_means(truth.tolist()))
        least = {name: len(">99%") for name in columns if name.startswith("setting_")}
        if not wide:
            columns = {name: column for name, column in columns.items() if name not in least}
        least |= {name: len(columns[name].title) + 1 for name in {"setting_1", "high"} & {*columns}}
        return {
            name: column._replace(least_width=least.get(name, _LEAST_WIDTH))
            for name, column in columns.items()
        }

    def _evidence(self, advice: Advice, compact: bool) -> dict[str, Column]:
        counter = self._counter
        readings = [counter.read(sums) for sums in advice.tally.sums[:, :, 0].T]
        columns = {"spins": Column("spins", [f"{spins:,}" for spins, _ in readings])}
        for n, result in enumerate(counter.results):
            rates = [one_in(hits[n], spins) for spins, hits in readings]
            columns[result.lower()] = Column(result, rates)
        for setting, chances in enumerate(advice.setting_chances.T, 1):
            title = "setting 1" if setting == 1 else str(setting)
            columns[f"setting_{setting}"] = Column(title, as_percentages(chances))
        high = f"{'set' if compact else 'setting'} {counter.first_high_setting}+"
        columns["high"] = Column(high, as_percentages(self.meter(advice)))
        expected = [per_pull(advice.hall, coins) for coins in advice.expected.tolist()]
        return columns | {"expected": Column("expected", expected)}

    def meter(self, advice: Advice) -> Floats:
        return self._counter.chance_of_high(advice.setting_chances)

    def own_fields(self, advice: Advice, machine: int) -> dict[str, object]:
        """A counter's record has no coins, and so no KL bound."""
        return {"kl_bound": None, "settings": advice.setting_chances[machine].tolist()}

    def first_workings(self, advice: Advice, machine: int) -> list[Working]:
        counter = self._counter
        spins, hits = counter.read(advice.tally.sums[:, machine, 0])
        counts = (
            f"{n:,} {result} ({one_in(n, spins)})"
            for result, n in zip(counter.results, hits, strict=True)
        )
        chances, means = advice.setting_chances[machine].round(3), counter.setting_means.round(1)
        terms = " + ".join(f"{p:.3f} × {mean}" for p, mean in zip(chances, means, strict=True))
        return [
            Working("counter", f"{spins:,} spins: {', '.join(counts)}"),
            Working(
                "expected",
                f"{terms} = {chances @ means:z.1f}",
                "The chance of each setting, by the counter, times its mean payout. "
                "The advice rests on this. The figures below see only the coins.",
            ),
        ]

    def why_advised(self, advice: Advice, position: Position | None = None) -> str:
        pick, safest = advice.pick, int(advice.expected.argmax())
        name = advisor_name(self.hall)
        mine, theirs = (per_pull(advice.hall, advice.expected[m]) for m in (pick, safest))
        if mine == theirs:
            return f"{name} would play {pick + 1}: by the counters, none should pay more."
        return (
            f"{name} would explore {pick + 1}: {safest + 1} should pay more, {theirs} to {mine}, "
            f"but {pick + 1} has more to teach."
        )

    def footnotes(self, advice: Advice, machine: int) -> list[str]:
        return [
            f"1/N: once in N spins. Settings {self._counter.first_high_setting}+ win over time.",
            f"expected: coins a {self.hall.display.pull_word}.",
        ]

    def evidence_of(self, agent: Agent) -> str:
        return "the counters" if agent.reason in _READS_COUNTERS else ""

    def true_means(self, means: Sequence[float]) -> list[str]:
        return [f"{self._counter.setting_of(mean)}({mean:+.0f})" for mean in means]

    def cabinet(self, record: Sequence[float]) -> tuple[tuple[str, ...], tuple[Count, ...]]:
        spins, hits = self._counter.read(np.array(record[1:]))
        display = f"{spins:,} spins", f"{spins} spins", f"{spins} sp", short(float(f"{spins:.3g}"))
        counts = zip(self._counter.results, hits, strict=True)
        return display, tuple(Count(result, str(n), one_in(n, spins)) for result, n in counts)

    def turned_over(self, mean: float, label: str) -> tuple[str, tuple[str, ...]]:
        pays, word = per_pull(self.hall, mean), self.hall.display.pull_word
        return f"SET {self._counter.setting_of(mean)}", (f"{pays} a {word}", f"pays {pays}", pays)

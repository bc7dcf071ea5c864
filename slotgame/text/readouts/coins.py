"""How the figures of a hall are typed, shown and explained, where coins are all the evidence."""

from collections.abc import Sequence
from typing import NamedTuple

from slotgame.bandit.advisor import Advice, decimals_for_two_digits, decimals_to_differ
from slotgame.bandit.agents import Agent
from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls import Hall
from slotgame.errors import InputError
from slotgame.game.position import Position
from slotgame.text.formatting import (
    _NEXT_TO_NOTHING,
    bound,
    chance,
    coins_paid,
    per_pull,
    score,
    short,
)
from slotgame.text.parsing import read_number, read_whole
from slotgame.text.reasons import footnotes, why_advised


class Column(NamedTuple):
    title: str
    cells: list[str]  # one a machine
    least_width: int = 0  # so that a table on screen holds still as its figures change


MAX_RECORD_PULLS = 10**9


class TypedRecord(NamedTuple):
    """One machine's history, as typed after `slotgame advise`."""

    column: tuple[float, ...]  # the pulls, then the sums, as a tally holds them
    fields: dict[str, float | None]  # what was typed, by name


class Count(NamedTuple):
    """One line of a data counter."""

    label: str
    hits: str
    rate: str


class Working(NamedTuple):
    name: str
    working: str
    meaning: str = ""


def as_percentages(chances: Floats) -> list[str]:
    return [chance(p) for p in chances.tolist()]


class Readout:
    """A hall that is read in another way has a subclass."""

    record_mark = "/"  # between the numbers of a typed record
    fewest_records = 2  # that `advise` can say something about
    counter_lines = 0  # on a cabinet
    shows_intervals = True  # as bars in the advisor's table
    metered = "p_best"  # the column that a meter pictures

    def __init__(self, hall: Hall) -> None:
        self.hall = hall

    def read_record(self, text: str) -> TypedRecord:
        hall, typed = self.hall, text.split(self.record_mark)
        if len(typed) != 2:
            raise InputError(f"a {hall.name} record is COINS/PULLS, such as 3/10, not {text!r}")
        pulls = read_whole(typed[1], f"in {text!r}, the pulls", 0, MAX_RECORD_PULLS)
        least, most = hall.display.payout_limits
        read = read_number if hall.display.coin_decimals else read_whole
        coins = read(typed[0], f"in {text!r}, the coins", pulls * least, pulls * most)
        return TypedRecord((pulls, coins), {"coins": coins, "pulls": pulls})

    def write_record(self, pulls: float, coins: float) -> str:
        """Write a record as it would be typed, or nothing if a cabinet says it better."""
        return f"{score(self.hall, coins).replace(',', '')}/{pulls:.0f}"

    def columns(self, advice: Advice, compact: bool = False) -> dict[str, Column]:
        """Return the advisor's columns by name, in their order. Compact ones have shorter words."""
        p_best = Column("P(best)", as_percentages(advice.p_best))
        return self._evidence(advice, compact) | {"p_best": p_best}

    def columns_on_screen(
        self, advice: Advice, compact: bool, wide: bool, truth: Floats | None
    ) -> dict[str, Column]:
        return self.columns(advice, compact)

    def _evidence(self, advice: Advice, compact: bool) -> dict[str, Column]:
        def figures(values: Floats) -> list[str]:
            return [per_pull(advice.hall, value, advice.decimals) for value in values.tolist()]

        def kl_bound(machine: int) -> str:
            if machine == advice.leader:
                return "top " if compact else "leader"
            return bound(advice.kl_bound[machine]) + ("*" if advice.in_doubt(machine) else " ")

        pulls = advice.pulls.tolist()
        ends = zip(figures(advice.low), figures(advice.high), pulls, strict=True)
        intervals = [f"{low} to {high}" if played else "–" for low, high, played in ends]
        return {
            "pulls": Column("pulls", [f"{n:.0f}" for n in pulls]),
            "mean": Column("mean", figures(advice.mean), 4 if compact else 5),
            "ucb": Column("ucb", figures(advice.ucb), 4 if compact else 5),
            "interval": Column(
                "95%" if compact else "95% interval", intervals, 0 if compact else 13
            ),
            "kl_bound": Column(
                "KL " if compact else "KL bound", [*map(kl_bound, range(len(pulls)))], 5
            ),
        }

    def meter(self, advice: Advice) -> Floats:
        return advice.p_best

    def own_fields(self, advice: Advice, machine: int) -> dict[str, object]:
        """Return what this hall adds to a machine's row of CSV or JSON, or changes there."""
        return {}

    def first_workings(self, advice: Advice, machine: int) -> list[Working]:
        """Return what the maths screen shows before the mean."""
        return []

    def why_advised(self, advice: Advice, position: Position | None = None) -> str:
        return why_advised(advice)

    def footnotes(self, advice: Advice, machine: int) -> list[str]:
        return footnotes(advice, machine)

    def evidence_of(self, agent: Agent) -> str:
        """Name what an agent goes by, if that is more than coins."""
        return ""

    def true_means(self, means: Sequence[float]) -> list[str]:
        """Show a game's true means, with the digits that tell them apart."""
        hall = self.hall
        largest = max(map(abs, means))
        needed = decimals_for_two_digits(largest) if largest > _NEXT_TO_NOTHING else 0
        decimals = decimals_to_differ(list(means), max(hall.display.mean_decimals, needed))
        return [per_pull(hall, mean, decimals) for mean in means]

    def cabinet(self, record: Sequence[float]) -> tuple[tuple[str, ...], tuple[Count, ...]]:
        """Return a cabinet's display, from its longest wording down, and its counter's lines."""
        pulls, coins = record
        if not pulls:
            return ("not played", "new"), ()
        won = score(self.hall, coins).replace(",", "")
        return (
            f"{coins_paid(self.hall, coins)} in {pulls:,.0f}",
            f"{won} in {pulls:.0f}",
            f"{won}/{pulls:.0f}",
            short(float(f"{coins:.2g}")),
        ), ()

    def turned_over(self, mean: float, label: str) -> tuple[str, tuple[str, ...]]:
        """Return what a cabinet shows in place of its reels once it is revealed, and under that."""
        word = self.hall.display.pull_word
        return label, (f"coins a {word}", f"a {word}", "true")

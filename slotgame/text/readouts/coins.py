"""How the figures of a hall are typed, shown and explained, where coins are all the evidence."""

from collections.abc import Sequence
from typing import NamedTuple

from slotgame.bandit.advisor import Advice, decimals_for_two_digits, decimals_to_differ
from slotgame.bandit.agents import Agent
from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls import Hall
from slotgame.errors import InputError
from slotgame.game.reels import Symbol, win_size
from slotgame.text.formatting import bound, chance, coins_paid, per_pull, score, short
from slotgame.text.parsing import read_number, read_whole

MAX_RECORD_PULLS = 10**9
_NEXT_TO_NOTHING = 1e-9  # coins


class Column(NamedTuple):
    title: str
    cells: list[str]  # one a machine
    least_width: int = 0  # so that a table on screen holds still as its figures change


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

    def why_advised(self, advice: Advice) -> str:
        pick, leader = advice.pick, advice.leader
        if leader is None or not advice.pulls[pick]:
            return f"UCB would pull {pick + 1}: it tries every machine once."
        if advice.mean[pick] < advice.mean[leader]:
            return f"UCB would explore {pick + 1}: it trails {leader + 1}, but has the top ucb."
        return f"UCB would pull {pick + 1}: it is top by mean, and by ucb too."

    def footnotes(self, advice: Advice, machine: int) -> list[str]:
        """Return what a newcomer needs in order to read the advisor's table."""
        hall, display = advice.hall, advice.hall.display
        if advice.pulls[machine]:
            mean = per_pull(hall, advice.mean[machine], advice.decimals)
            ucb = per_pull(hall, advice.ucb[machine], advice.decimals)
            v, pulls = advice.v[machine], advice.pulls[machine]
            variance = f"{v:.3g}" if v < 100 else f"{v:,.0f}"
            note = f"ucb = {mean} + sqrt({variance} / {pulls:,.0f} × ln {advice.total:,}) = {ucb}"
        elif advice.total == 1:  # where ln n is 0
            note = "ucb is the mean, plus a bonus from the second pull on."
        else:
            note = "ucb is the mean so far, plus a bonus for doubt."
        if display.scale_holds_every_mean and (advice.ucb > display.scale[1]).any():
            note = f"{note.removesuffix('.')}. It can pass {display.scale[1]:g}."
        if any(map(advice.in_doubt, range(len(advice.pulls)))):
            return [note, "* marks a gap that luck may explain: KL bound over 1/n."]
        return [note]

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

    def latest(self, payouts: Sequence[float]) -> str:
        """Write a cabinet's latest results. Digits are kept apart, or 8 and 2 would be 82."""
        lists = self.hall.display.lists_payouts
        marks = {coins: f"{coins:.0f}" if lists else "●" for coins in set(payouts) if coins > 0}
        marks |= {coins: "★" for coins in marks if win_size(self.hall, coins) == len(Symbol)}
        return (" " if lists else "").join([marks.get(coins, "·") for coins in payouts])

    def at_rest(self, record: tuple[str, ...], payouts: Sequence[float]) -> tuple[str, ...]:
        """Return what a cabinet displays between its pulls, given the wordings of its `record`."""
        return record

    def turned_over(self, mean: float, label: str) -> tuple[str, tuple[str, ...]]:
        """Return what a cabinet shows in place of its reels once it is revealed, and under that."""
        word = self.hall.display.pull_word
        return label, (f"coins a {word}", f"a {word}", "true")

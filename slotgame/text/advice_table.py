"""The columns of the advisor's table, for the screen and the command alike."""

from typing import NamedTuple

from slotgame.bandit.advisor import Advice
from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls.counter import DataCounter
from slotgame.text.formatting import bound, chance, one_in, per_pull


class Column(NamedTuple):
    title: str
    cells: list[str]  # one a machine


def _chances(chances: Floats) -> list[str]:
    return [chance(p) for p in chances.tolist()]


def _coin_columns(advice: Advice, compact: bool) -> dict[str, Column]:
    def figures(values: Floats) -> list[str]:
        return [per_pull(advice.hall, value, advice.decimals) for value in values.tolist()]

    def kl_bound(machine: int) -> str:
        if machine == advice.leader:
            return "lead " if compact else "leader"
        return bound(advice.kl_bound[machine]) + ("*" if advice.in_doubt(machine) else " ")

    pulls = advice.pulls.tolist()
    ends = zip(figures(advice.low), figures(advice.high), pulls, strict=True)
    intervals = [f"{low} to {high}" if played else "–" for low, high, played in ends]
    return {
        "pulls": Column("n_i" if compact else "pulls", [f"{n:.0f}" for n in pulls]),
        "mean": Column("mean", figures(advice.mean)),
        "ucb": Column("ucb", figures(advice.ucb)),
        "interval": Column("95%" if compact else "95% interval", intervals),
        "kl_bound": Column("KL " if compact else "KL bound", [*map(kl_bound, range(len(pulls)))]),
    }


def _counter_columns(advice: Advice, counter: DataCounter, compact: bool) -> dict[str, Column]:
    readings = [counter.read(sums) for sums in advice.tally.sums[:, :, 0].T]
    columns = {"spins": Column("spins", [f"{spins:,}" for spins, _ in readings])}
    for n, result in enumerate(counter.results):
        rates = [one_in(hits[n], spins) for spins, hits in readings]
        columns[result.lower()] = Column(result, rates)
    for setting, chances in enumerate(advice.setting_chances.T, 1):
        title = "setting 1" if setting == 1 else str(setting)
        columns[f"setting_{setting}"] = Column(title, _chances(chances))
    high = f"{'set' if compact else 'setting'} {counter.first_high_setting}+"
    columns["high"] = Column(high, _chances(counter.chance_of_high(advice.setting_chances)))
    expected = [per_pull(advice.hall, coins) for coins in advice.expected.tolist()]
    return columns | {"expected": Column("expected", expected)}


def advice_columns(advice: Advice, compact: bool = False) -> dict[str, Column]:
    """Return the hall's columns by name, in their order. Compact ones have shorter words."""
    if counter := advice.hall.display.counter:
        columns = _counter_columns(advice, counter, compact)
    else:
        columns = _coin_columns(advice, compact)
    return columns | {"p_best": Column("best" if compact else "P(best)", _chances(advice.p_best))}

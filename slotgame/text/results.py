"""A simulation's results as a table, for the command line and a notebook alike."""

import math
from collections.abc import Mapping
from typing import Any

from slotgame.lab.results import Simulation
from slotgame.text.formatting import count
from slotgame.text.table import Table, lay_out

_MOST_DIGITS = 4
_TITLES = ("<agent", "regret", "± SE", "median", "95th", "on best", "<behind first (95% interval)")


def heading(simulation: Simulation) -> str:
    return f"{simulation.deal}; {count(simulation.runs, 'run')}, seed {simulation.deal.seed}"


def results_table(simulation: Simulation, labels: Mapping[str, str]) -> Table:
    """Give each agent a line, under its label if it has one, with the least regret first."""
    errors = [result.regret_se for result in simulation.results if result.regret_se > 0]
    digits_of_error = math.ceil(-math.log10(min(errors))) if errors else 1
    digits = min(max(digits_of_error, 1), _MOST_DIGITS)

    def shown(row: dict[str, Any], *names: str) -> list[str]:
        return ["–" if math.isnan(row[name]) else f"{row[name]:z,.{digits}f}" for name in names]

    lines: list[list[str]] = []
    for row in sorted(simulation.by_agent(), key=lambda row: row["regret"]):
        behind = "{} ({} to {})".format(*shown(row, "behind_best", "behind_low", "behind_high"))
        spread = shown(row, "regret", "regret_se", "regret_median", "regret_p95")
        label, on_best = labels.get(row["agent"], row["agent"]), f"{row['best_share']:.0%}"
        lines.append([label, *spread, on_best, behind if lines else "first"])
    return Table(_TITLES, lines)


def as_text(simulation: Simulation) -> str:
    return "\n".join([heading(simulation), "", *lay_out(results_table(simulation, {}))])

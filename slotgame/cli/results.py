"""A simulation's progress and results, in the terminal."""

import math
import shlex
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from functools import cache

import numpy as np

from slotgame.bandit.deal import WATCH
from slotgame.cli import output
from slotgame.cli.output import finite
from slotgame.lab.simulator import Result, Simulation
from slotgame.text.formatting import count
from slotgame.text.table import Table

_PATIENCE = 0.7  # seconds before a progress bar is worth showing
_ANSI = ("red", "blue", "magenta", "green", "yellow", "cyan")


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    """On standard error, which also takes whatever a user's agent prints."""
    due = time.monotonic() + _PATIENCE

    @cache
    def bar() -> Callable[[float], None]:
        from rich.console import Console
        from rich.progress import Progress

        shown = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
        task = shown.add_task("Simulating", total=1)
        return lambda share: shown.update(task, completed=share)

    def hear(share: float) -> None:
        if time.monotonic() > due and sys.stderr.isatty():
            bar()(share)

    with redirect_stdout(sys.stderr), ExitStack() as stack:
        yield hear


def _figures(result: Result, best: Result) -> dict[str, object]:
    median, p95 = np.percentile(result.regrets, [50, 95]).tolist()
    behind = result.minus(best)
    return {
        "agent": result.agent,
        "regret": result.regret,
        "regret_se": finite(result.regret_se),
        "regret_median": median,
        "regret_p95": p95,
        "coins": result.coins,
        "best_share": result.best_share,
        "behind_best": behind.mean,
        "behind_low": finite(behind.low),
        "behind_high": finite(behind.high),
        "worst_seed": result.worst_seed,
    }


def report(simulation: Simulation, form: str) -> None:
    deal, best = simulation.deal, simulation.best
    rows = [_figures(result, best) for result in simulation.results]
    if form == "table":
        _print_table(simulation, rows)
    elif form == "csv":
        about = {"seed": deal.seed, "runs": simulation.runs}
        output.print_csv([*rows[0], *about], [row | about for row in rows])
    else:
        for row, result in zip(rows, simulation.results, strict=True):
            row |= {"curve": result.curve.tolist(), "curve_se": [*map(finite, result.curve_se)]}
        output.print_json(
            {
                "seed": deal.seed,
                "runs": simulation.runs,
                "hall": deal.hall.name,
                "machines": deal.machines,
                "pulls": deal.pulls,
                "means": deal.means,
                "best": best.agent,
                "checkpoints": simulation.checkpoints.tolist(),
                "results": rows,
            }
        )


def _print_table(simulation: Simulation, rows: list[dict[str, object]]) -> None:
    deal, best = simulation.deal, simulation.best
    errors = [result.regret_se for result in simulation.results if result.regret_se > 0]
    digits = min(max(math.ceil(-math.log10(min(errors, default=0.1))), 1), 4)

    def shown(row: dict[str, object], *names: str) -> list[str]:
        return ["–" if row[name] is None else f"{row[name]:z,.{digits}f}" for name in names]

    lines = []
    for result, row in sorted(
        zip(simulation.results, rows, strict=True), key=lambda r: r[0].regret
    ):
        behind = "{} ({} to {})".format(*shown(row, "behind_best", "behind_low", "behind_high"))
        spread = shown(row, "regret", "regret_se", "regret_median", "regret_p95")
        on_best = f"{result.best_share:.0%}"
        lines.append([result.agent, *spread, on_best, "best" if result is best else behind])
    titles = ("<agent", "regret", "± SE", "median", "95th", "on best", "<behind the best (95% CI)")
    output.say(f"{deal}; {count(simulation.runs, 'run')}, seed {deal.seed}")
    output.say("")
    output.print_table(Table(titles, lines))
    _print_chart(simulation)
    worst = max(simulation.results, key=lambda result: result.regrets.max())
    output.say(
        f"Regret is coins missed. {worst.agent} missed the most in one game: "
        f"{worst.regrets.max():,.1f}, on seed {worst.worst_seed}. An agent that samples pulls "
        "afresh when its game is opened alone."
    )
    if deal.machines <= WATCH.machines and deal.pulls <= WATCH.pulls:
        means = ",".join(f"{mean:.15g}" for mean in deal.means or ())
        output.print_line(
            f"slotgame watch --agent {shlex.quote(worst.agent)} --hall {deal.hall.name} "
            f"{f'--means {means}' if means else f'--machines {deal.machines}'} "
            f"--pulls {deal.pulls} --seed {worst.worst_seed}"
        )


def _print_chart(simulation: Simulation) -> None:
    from slotgame.render.canvas import Canvas
    from slotgame.render.chart import Axis, Curve, chart

    curves = [
        Curve(result.agent, _ANSI[n % len(_ANSI)], simulation.checkpoints, result.curve)
        for n, result in enumerate(simulation.results)
    ]
    canvas = Canvas(min(shutil.get_terminal_size().columns, 100), max(14, len(curves) + 2))
    x, y = Axis(0, simulation.deal.pulls), Axis.covering(*(curve.y for curve in curves))
    chart(
        canvas,
        canvas.box,
        f"Mean regret, by {simulation.deal.hall.display.pull_word}",
        curves,
        x,
        y,
    )
    for row in range(canvas.box.height):
        output.print_inked(
            (text, ink if ink in _ANSI else None) for text, ink, _ in canvas.runs(row)
        )
    output.say("")

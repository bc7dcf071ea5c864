"""A simulation's progress and results, in the terminal."""

import re
import shlex
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import replace
from functools import cache

lazy from rich.console import Console
lazy from rich.progress import Progress

from slotgame.bandit.deal import WATCH, Deal
from slotgame.cli import output
from slotgame.cli.curves import COLOURS, CurveKind, colours_of
from slotgame.cli.output import finite
from slotgame.lab.results import Result, Simulation
from slotgame.text.results import heading, results_table
lazy from slotgame.ui.drawing.canvas import Canvas
lazy from slotgame.ui.drawing.chart import Axis, Curve, chart
lazy from slotgame.ui.terminal import prepare_to_print

_PATIENCE = 0.7  # seconds before a progress bar is worth showing
_CHART_WIDTH, _CHART_HEIGHT = 100, 14
_LEAST_SPAN = 0.01  # of the chart's y axis


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    """Show progress on standard error, which also takes whatever a user's agent prints."""
    due = time.monotonic() + _PATIENCE

    @cache
    def bar() -> Callable[[float], None]:
        shown = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
        task = shown.add_task("Simulating", total=1)
        return lambda share: shown.update(task, completed=share)

    def hear(share: float) -> None:
        if time.monotonic() > due and sys.stderr.isatty():
            bar()(share)

    with redirect_stdout(sys.stderr), ExitStack() as stack:
        yield hear


def _curves(result: Result) -> dict[str, object]:
    names = [f"{kind}curve{se}" for kind in ("", "payout_", "best_") for se in ("", "_se")]
    return {name: [*map(finite, getattr(result, name))] for name in names}


def rows(simulation: Simulation, with_curves: bool = False) -> list[dict[str, object]]:
    """List each agent's figures, under the names that CSV and JSON give them."""
    return [
        {name: finite(value) if isinstance(value, float) else value for name, value in row.items()}
        | (_curves(result) if with_curves else {})
        for row, result in zip(simulation.by_agent(), simulation.results, strict=True)
    ]


def about(simulation: Simulation) -> dict[str, object]:
    """Say what was played, for the head of a JSON document."""
    deal = simulation.deal
    changes = deal.changes.listed() if deal.changes else []
    return {
        "seed": deal.seed,
        "runs": simulation.runs,
        "hall": deal.hall.name,
        "machines": deal.machines,
        "pulls": deal.pulls,
        "means": deal.means,
        "drift": deal.drift,
        "changes": [{"pull": pull, "means": means} for pull, means in changes],
        "best": simulation.best.agent,
        "checkpoints": simulation.checkpoints.tolist(),
    }


def dealt(simulation: Simulation) -> dict[str, object]:
    """Say what was played, for each row of a CSV file."""
    changes = simulation.deal.changes
    said = about(simulation)
    del said["best"], said["checkpoints"]
    listed = changes.listed() if changes else []
    return said | {"changes": "; ".join(f"{pull}:{means}" for pull, means in listed)}


def report(simulation: Simulation, form: str, kind: CurveKind, log: bool) -> None:
    if form == "json":
        output.print_json(about(simulation) | {"results": rows(simulation, with_curves=True)})
    elif form == "csv":
        deal = dealt(simulation)
        table = [row | deal for row in rows(simulation)]
        output.print_csv(list(table[0]), table)
    else:
        output.say(heading(simulation))
        output.say("")
        output.print_table(results_table(simulation))
        _print_chart(simulation, kind, log)
        _print_worst_game(simulation)


def quoted(word: str) -> str:
    """Quote a word for the shell. Double quotes are the only kind that cmd understands."""
    if re.fullmatch(r"[\w.:/=+-]+", word):
        return word
    if sys.platform != "win32" and re.search(r'[$`"\\!]', word):
        return shlex.quote(word)
    return f'"{word}"'


def _print_worst_game(simulation: Simulation) -> None:
    worst = max(simulation.results, key=lambda result: result.regrets.max())
    caveat = " It may draw other random numbers when that game is opened alone."
    output.say(
        "Regret is how much more the best machine would have paid, on average. "
        f"{worst.agent} had the most in one game: "
        f"{worst.regrets.max():,.1f}, on seed {worst.worst_seed}.{caveat if worst.samples else ''}"
    )
    if command := watch_command(replace(simulation.deal, seed=worst.worst_seed), worst.agent):
        output.print_line(command)


def watch_command(deal: Deal, agent: str) -> str:
    """Write the command that shows an agent playing this very game, if it is not too large."""
    if deal.machines > WATCH.machines or deal.pulls > WATCH.pulls:
        return ""

    def listed(means: Iterable[float]) -> str:
        return ",".join(repr(mean).removesuffix(".0") for mean in means)

    words = ["slotgame watch --agent", quoted(agent), "--hall", deal.hall.name]
    words += (
        ["--means", quoted(listed(deal.means))] if deal.means else [f"--machines {deal.machines}"]
    )
    if deal.drift:
        words += ["--drift", listed([deal.drift])]
    for pull, means in deal.changes.listed() if deal.changes else ():
        words += ["--change", quoted(f"{pull}:{listed(means)}")]
    return " ".join([*words, f"--pulls {deal.pulls} --seed {deal.seed}"])


def _print_chart(simulation: Simulation, kind: CurveKind, log: bool) -> None:
    deal, colours = simulation.deal, colours_of([result.agent for result in simulation.results])
    curves = [
        Curve(result.agent, colours[result.agent], simulation.checkpoints, kind.values(result)[0])
        for result in simulation.results
    ]
    width = min(shutil.get_terminal_size().columns, _CHART_WIDTH)
    canvas = Canvas(width, max(_CHART_HEIGHT, len(curves) + 2))
    x = Axis(1, deal.pulls, log=True) if log else Axis(0, deal.pulls)
    y = Axis.covering(*(curve.y for curve in curves), least=_LEAST_SPAN)
    chart(canvas, canvas.box, f"{kind.title}, by {deal.hall.display.pull_word}", curves, x, y)
    prepare_to_print(canvas)
    for row in range(canvas.box.height):
        output.print_inked(
            (text, ink if ink in COLOURS else None) for text, ink, _ in canvas.runs(row)
        )
    output.say("")

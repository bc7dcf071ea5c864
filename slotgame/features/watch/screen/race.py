"""The summary and the table of a race, and its charts of the long run."""

import math
from collections.abc import Sequence

import numpy as np

from slotgame.bandit.asymptote import lai_robbins
from slotgame.game.pull_log import PullLog
from slotgame.text.formatting import chance, coins_paid, count, in_all, score
from slotgame.text.names import short_names
from slotgame.text.readouts import readout
from slotgame.text.width import clip, first_to_fit
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.chart import Axis, Curve, chart
from slotgame.ui.drawing.palette import body, hue
from slotgame.ui.parts.plots import Inked, chart_moments

_PLACE, _NAMES, _FIGURE = 3, 16, 10  # columns


def race_summary(players: Sequence[PullLog]) -> str:
    """Sum up a race whose agents have all finished, or failed."""
    player = min(players, key=lambda player: (not player.finished, player.regret(player.made)))
    hall, end = player.deal.hall, player.made
    on_best = f"{player.best_pulls(end):,} of its {count(end, 'pull')}"
    least = ", the least here" if len(players) > 1 else ""
    return (
        f"{player.name} won {coins_paid(hall, player.coins(end))} with a regret of "
        f"{in_all(hall, player.regret(end))}{least}. It made {on_best} on a best "
        f"machine. That was seed {player.deal.seed}. Press p for new machines."
    )


def _draw_shares(canvas: Canvas, box: Box, pulls: list[float]) -> None:
    total = max(sum(pulls), 1)
    edges = np.rint(np.cumsum([0, *pulls]) / total * box.width).astype(int).tolist()
    for machine, made in enumerate(pulls):
        part = Box(box.x + edges[machine], box.y, edges[machine + 1] - edges[machine], 1)
        canvas.fill(part, body(machine))
        labels = (f"{machine + 1}: {chance(made / total)}", str(machine + 1), "")
        canvas.centre(part, first_to_fit(labels, part.width - 1), "white")


def draw_standings(canvas: Canvas, box: Box, players: Inked, at: int, revealed: bool) -> Box:
    """Draw the players, with the least regret first. Return the space that is left."""
    first = players[0][0]
    hall, shares = first.deal.hall, box.split(_PLACE + _NAMES + 2 * _FIGURE, 2)[1]
    canvas.fill(box.top(1), "panel")
    titles = f"{'agent':{_NAMES}}{'coins':>{_FIGURE}}{'regret':>{_FIGURE}}"
    canvas.text(box.x + _PLACE, box.y, titles, "dim")
    canvas.text(shares.x, box.y, clip("share of pulls, by machine", shares.width), "dim")
    names = short_names([player.name for player, _ in players], _NAMES)
    rows = [
        (player, ink, min(at, player.made), name)
        for (player, ink), name in zip(players, names, strict=True)
    ]
    rows.sort(key=lambda row: (row[2] < at, round(row[0].regret(row[2]), 9)))
    for place, (player, ink, made, name) in enumerate(rows, 1):
        y = box.y + place
        coins, regret = score(hall, player.coins(made)), in_all(hall, player.regret(made))
        canvas.text(box.x, y, f"{place:2} {name}", f"{ink}!")
        canvas.text(box.x + _PLACE + _NAMES, y, f"{coins:>{_FIGURE}}{regret:>{_FIGURE}}")
        if player.error and made == player.made:
            failure = f"failed at pull {player.error.pull:,}"
            canvas.text(shares.x, y, clip(failure, shares.width), "bad!")
        else:
            _draw_shares(canvas, shares._replace(y=y), player.own(made)[0].tolist())
    box = box.below(len(players) + 1)
    if not revealed:
        return box
    x = start = canvas.text(box.x, box.y, "true means  ", "dim")
    means = first.true_means(at).tolist()
    for machine, label in enumerate(readout(hall).true_means(means)):
        text = f"{machine + 1} = {label}{' ★' if means[machine] == max(means) else ''}"
        if x + len(text) > box.right:
            x, box = start, box.below(1)
        x = canvas.text(x, box.y, text, hue(machine)) + 2
    return box.below(1)


def draw_long_run(canvas: Canvas, box: Box, players: Inked, at: int) -> None:
    """Chart the pulls on worse machines against log n, and their recent rate."""
    first = players[0][0]
    end, slope = (
        max(first.deal.pulls, 2),
        lai_robbins(first.deal.hall, first.first_means).worse_pulls,
    )
    totals, rates = [], []
    for player, ink in players:
        moments = chart_moments(min(at, player.made), box, log=True)
        worse = moments - player.best_curve(moments)
        recent = worse - (moments // 3 - player.best_curve(moments // 3))
        totals.append(Curve(player.name, ink, moments, worse))
        rates.append(Curve(player.name, ink, moments, recent / (moments - moments // 3).clip(1)))

    # The scale suits the limit, and the players that have learnt. A stuck one runs off the top.
    reached = [float(np.asarray(curve.y).max()) for curve in totals]
    learnt = max([min(reached), *(worse for worse in reached if worse < at / 4)])
    x, y = Axis(1, end, True), Axis.covering(min(max(1.5 * slope * math.log(end), learnt), end))
    ends = np.array([1.0, end])
    totals.insert(0, Curve("Lai–Robbins", "dim", ends, slope * np.log(ends)))
    rates.insert(0, Curve("1/n", "dim", ends, 1 / ends))
    one, other = box.top(box.height - 1).split(box.width * 5 // 9)
    chart(canvas, one, "Pulls on worse machines, by log n", totals, x, y)
    chart(canvas, other, "Their recent rate", rates, x, Axis(1 / end, 1, True))
    note = "Lai–Robbins is an asymptote, not a floor. The rate is of pulls n/3 to n."
    canvas.paragraph(box.below(box.height - 1), note, "dim")

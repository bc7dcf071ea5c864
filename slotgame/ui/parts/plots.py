"""The charts that the screens share."""

from collections.abc import Sequence

import numpy as np

from slotgame.bandit.advisor import Advice
from slotgame.bandit.arrays import Floats, Ints
from slotgame.game.pull_log import PullLog
from slotgame.text.width import first_to_fit
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.chart import Axis, Curve, chart, nice_step, plot, x_axis
from slotgame.ui.drawing.palette import hue
from slotgame.ui.parts.scales import belief_scale

type Inked = Sequence[tuple[PullLog, str]]  # players, each with the ink of their line

_LEAST_BELIEF_ROWS = 5
_WIDEST_BAR = 5  # columns


def chart_moments(at: int, box: Box, log: bool = False) -> Ints:
    """Choose as many moments as the chart has room for, however long the game."""
    spaced = np.geomspace(1, at, box.width) if log and at else np.linspace(0, at, 2 * box.width)
    moments = spaced.round().astype(np.intp)
    return moments[np.diff(moments, prepend=-1) > 0]  # np.unique would slow the first frame


def draw_regret(
    canvas: Canvas, box: Box, players: Inked, at: int, log: bool = False, ahead: bool = False
) -> None:
    """Chart each player's regret. With `ahead`, the rest of the game shows faintly."""

    def curve(player: PullLog, name: str, ink: str, end: int) -> Curve:
        moments = chart_moments(min(end, player.made), box, log)
        return Curve(name, ink, moments, player.regret_curve(moments))

    deal = players[0][0].deal
    curves = [curve(player, "", "line", deal.pulls) for player, _ in players if ahead]
    curves += [curve(player, player.name, ink, at) for player, ink in players]
    # A long game's axis grows with it, or its start would be a sliver.
    end = deal.pulls if log or ahead else min(deal.pulls, Axis.covering(at, least=200).high)
    title = f"Regret, by {deal.hall.display.pull_word}"
    # Where the machines differ by very little, a whole coin would flatten every line.
    most_regret = 1 if deal.means_move else float(players[0][0].gaps.max()) * end
    least = most_regret if 1e-9 < most_regret < 1 else 1
    x = Axis(1 if log else 0, end, log)
    y = Axis.covering(*(curve.y for curve in curves), least=least)
    chart(canvas, box, f"{title} (log scale)" if log else title, curves, x, y)


def draw_lead(canvas: Canvas, box: Box, you: PullLog, rival: PullLog, at: int) -> None:
    """Chart the lead in coins, which gives nothing of a running game away."""
    at = min(at, rival.made)
    moments = chart_moments(at, box)
    lead = you.running_coins(at)[moments] - rival.running_coins(rival.made)[moments]
    end = you.deal.pulls
    curves = [Curve(rival.name, "rival", [0, end], [0, 0]), Curve("you", "gold", moments, lead)]
    reach = nice_step(max(float(np.abs(lead).max()), 5))
    chart(canvas, box, "Your lead, in coins", curves, Axis(0, end), Axis(-reach, reach))


def _draw_chances(canvas: Canvas, box: Box, chances: Floats, machines: Sequence[int]) -> None:
    """Draw a group of bars for each setting. If not every machine fits, keep the last ones."""
    box, settings = canvas.heading(box, "The chance of each setting"), chances.shape[1]
    group = box.width // settings
    shown = sorted(machines[-(group - 1) :])
    width, top = min((group - 1) // len(shown), _WIDEST_BAR), chances[shown].max()
    for setting in range(settings):
        x = box.x + setting * group + (group - width * len(shown)) // 2
        for place, n in enumerate(shown):
            bar = Box(x + place * width, box.y, width, box.height - 2)
            canvas.column(bar, chances[n, setting] / top, hue(n))
            label = str(n + 1)[-width:] if width < _WIDEST_BAR else f"#{n + 1}"
            canvas.centre(bar.below(bar.height), label, hue(n))
        foot = Box(box.x + setting * group, box.bottom - 1, group, 1)
        canvas.centre(
            foot, first_to_fit((f"setting {setting + 1}", f"set {setting + 1}"), group - 1), "dim"
        )


def draw_beliefs(canvas: Canvas, box: Box, advice: Advice, machines: Sequence[int]) -> None:
    """Draw the posteriors of `machines`, the last on top, each numbered at its peak."""
    hall = advice.hall
    if box.height < _LEAST_BELIEF_ROWS:
        return
    if advice.chances is not None:
        _draw_chances(canvas, box, advice.chances, machines)
        return
    x = belief_scale(advice, machines)
    area = canvas.heading(box, "Where the true means may lie").top(box.height - 2)
    means = np.linspace(x.low, x.high, 2 * area.width)
    heights = hall.curves(advice.tally, means)
    curves = [Curve("", hue(n), means, heights[n]) for n in machines]
    plot(canvas, area.below(1), curves, x, Axis(0, 1))
    x_axis(canvas, area, x)
    free = area.x
    played = [n for n in machines if advice.pulls[n]]
    for place, (peak, n) in enumerate(sorted((int(heights[n].argmax()) // 2, n) for n in played)):
        latest = area.right - 3 * (len(played) - place) + 1
        free = canvas.text(max(min(area.x + peak, latest), free), area.y, f"{n + 1} ", f"{hue(n)}!")

"""The span of means that the interval bars and the chart of beliefs show."""

from collections.abc import Sequence

import numpy as np

from slotgame.bandit.advisor import Advice
from slotgame.bandit.arrays import Floats
from slotgame.ui.drawing.chart import Axis

_PAST_LIMIT = 1.13  # a ucb may pass the highest possible mean, so the scale runs on a little
_CROWDED = 0.2  # figures within this share of the hall's usual scale get a scale of their own
_SDS_SHOWN = 2.5  # of a posterior on the hall's usual scale
_SDS_SHOWN_CLOSE_UP = 3.5


def _is_crowded(advice: Advice, low: float, high: float) -> bool:
    least, most = advice.hall.display.scale
    return high - low < _CROWDED * (most - least)


def interval_scale(advice: Advice, truth: Floats | None) -> Axis:
    """Return the hall's usual span of means, unless the figures need more or far less."""
    display, played = advice.hall.display, advice.pulls > 0
    figures = [advice.low[played], advice.ucb[played]]
    if truth is not None:
        figures.append(truth)
    if played.all():
        every = np.concatenate([*figures, advice.high]).tolist()
        if _is_crowded(advice, min(every), max(every)):
            return Axis.around(min(every), max(every))
    if display.scale_holds_every_mean:
        return Axis(display.scale[0], display.scale[1] * _PAST_LIMIT)
    return Axis.covering(display.scale, *figures)


def belief_scale(advice: Advice, machines: Sequence[int]) -> Axis:
    """Return the hall's usual span of means, unless these posteriors need more or far less."""
    hall, belief = advice.hall, advice.hall.belief(advice.tally)
    means, spreads = belief.mean[:, 0].tolist(), belief.sd[:, 0].tolist()
    least, most = hall.mean_limits or (-np.inf, np.inf)

    def span(sds: float) -> tuple[float, float]:
        low = min(means[n] - sds * spreads[n] for n in machines)
        high = max(means[n] + sds * spreads[n] for n in machines)
        return max(low, least), min(high, most)

    low, high = span(_SDS_SHOWN_CLOSE_UP)
    if low < high and _is_crowded(advice, low, high):
        return Axis.around(low, high)
    if hall.display.scale_holds_every_mean:
        return Axis(*hall.display.scale)
    return Axis.covering(hall.display.scale, span(_SDS_SHOWN))

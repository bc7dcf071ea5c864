"""Chapter 5's pictures of the bill for tries and risk."""

from collections.abc import Sequence

from slotgame.features.tour.rules.patience import TRIES, Bill, stopping_at
from slotgame.ui.drawing.canvas import Box, Canvas
from slotgame.ui.drawing.chart import Axis, Curve, plot, x_axis
from slotgame.ui.drawing.layout import Fill, is_large, stack
from slotgame.ui.parts.bars import Bar, draw_bars, draw_columns

_WASTE_INK, _RISK_INK, _BILL_INK = "rival", "bad", "gold"
_TOP = 40  # pulls, at the top of the chart
_ACROSS, _UP = Axis(0, TRIES[-1]), Axis(0, _TOP)
_LEDGER_ROWS, _LEAST_CHART = 3, 4  # rows
_LEDGER_WORDS, _LEDGER_FIGURE = 42, 7  # columns
_LEAST_RULES_TOP = 100  # pulls: the scale of the two rules' bars, until one outgrows it
_Y_LABELS = 3  # columns


def one_in(bill: Bill) -> str:
    return f"1/{1 / bill.kl_bound:,.0f}"


def _gap(canvas: Canvas) -> int:
    return 1 if is_large(canvas.box) else 0


def _draw_ledger(canvas: Canvas, box: Box, bill: Bill) -> None:
    lines = (
        ("waste", "one pull for each try", bill.tries, _WASTE_INK),
        ("risk", f"{bill.locked_in:,} pulls × KL bound {one_in(bill)}", bill.risk, _RISK_INK),
        ("bill", "waste + risk, in pulls", bill.total, _BILL_INK),
    )
    figures = box.x + _LEDGER_WORDS + _LEDGER_FIGURE
    room = box.right - figures - 2
    for y, (name, working, pulls, ink) in enumerate(lines, box.y):
        canvas.text(canvas.text(box.x, y, f"{name:<6}", f"{ink}!"), y, working)
        canvas.right(figures, y, f"{pulls:,.1f}", f"{ink}!")
        length = round(min(pulls / _TOP, 1) * room)
        canvas.text(figures + 1, y, "▇" * length + ("»" if pulls > _TOP else ""), ink)


def _draw_chart(canvas: Canvas, box: Box, curve: Curve) -> Box:
    """Chart pulls against tries, and return the area within the axes."""
    area = canvas.heading(box, "The bill, by tries").top(box.height - 2).split(_Y_LABELS, 0)[1]
    plot(canvas, area, [curve], _ACROSS, _UP)
    x_axis(canvas, area, _ACROSS)
    for y in range(area.y, area.bottom):
        canvas.text(area.x - 1, y, "│", "line")
    canvas.right(area.x - 1, area.y, str(_TOP), "dim")
    canvas.right(area.x - 1, area.bottom - 1, "0", "dim")
    return area


def _cell(area: Box, tries: float, pulls: float) -> tuple[int, int]:
    """Return the column and the row of a point of the chart."""
    across, down = float(_ACROSS.share(tries)), max(1 - float(_UP.share(pulls)), 0)
    row = min(int(down * area.height), area.height - 1)
    return area.x + round(across * (area.width - 1)), area.y + row


def _draw_curve(canvas: Canvas, box: Box, bill: Bill, seen: Sequence[int]) -> None:
    """Chart the bill, over the tries that the player has been to."""
    totals = [Bill(tries, bill.locked_in).total for tries in seen]
    area = _draw_chart(canvas, box, Curve("bill", _BILL_INK, seen, totals))
    x, y = _cell(area, bill.tries, bill.total)
    canvas.text(x, y, "●" if bill.total <= _TOP else "↑", "text!")
    label = f" bill {bill.total:,.1f} "
    x, y = (x - 1, max(y - 2, area.y)) if y > area.y else (x + 2, y)
    canvas.text(min(x, area.right - len(label)), y, label, "black!", "lamp")


def draw_costs(canvas: Canvas, box: Box, bill: Bill) -> None:
    """Draw the two costs alone."""
    risk = f"risk: {bill.locked_in:,} × {one_in(bill)}".ljust(len("risk: 1,000 × 1/33,554,432"))
    bars = [
        Bar("waste: 1 for each try", bill.tries, 0, f"{bill.tries:.1f} pulls", _WASTE_INK),
        Bar(risk, bill.risk, 0, f"{bill.risk:.1f} pulls", _RISK_INK),
    ]
    draw_bars(canvas, box, "Two ways to spend pulls on the wrong machine", bars, _TOP)


def draw_bill(canvas: Canvas, box: Box, bill: Bill, seen: Sequence[int]) -> None:
    ledger, _, chart = stack(box, _LEDGER_ROWS, _gap(canvas), Fill(_LEAST_CHART))
    _draw_ledger(canvas, ledger, bill)
    if chart.height:
        _draw_curve(canvas, chart, bill, seen)


def draw_rules(canvas: Canvas, box: Box, locked_in: int, fixed: int) -> None:
    """Draw the bills for stopping at a KL bound of 1/`fixed`, and at one of 1/n."""
    bars = []
    for name, one_in_so_many, ink in (fixed, fixed, _RISK_INK), ("n", locked_in, "good"):
        bill = stopping_at(1 / one_in_so_many, locked_in)
        figure = f"{bill.tries} + {bill.risk:,.0f} = {bill.total:,.0f}"
        bars.append(Bar(f"stop at 1/{name}", bill.tries, bill.risk, figure, ink))
    draw_bars(canvas, box, "The bill, in pulls:  ▇ waste + ░ risk", bars, _LEAST_RULES_TOP)


def draw_tries(canvas: Canvas, box: Box, lock_ins: Sequence[int], marked: int) -> None:
    """Draw the tries that the 1/n rule gives, for each number of pulls to come."""
    tries = {n: stopping_at(1 / n, n).tries for n in lock_ins}
    bars = [
        Bar(f"{n:,}", each, 0, f"{each} tries", "good", n == marked) for n, each in tries.items()
    ]
    box = canvas.heading(box, "The 1/n rule's tries, by the pulls to come")
    draw_columns(canvas, box, bars, max(tries.values()))

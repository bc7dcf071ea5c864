"""Chapter 5's pictures of the bill for tries and risk."""

from collections.abc import Sequence

from slotgame.game.tour.patience import TRIES, Bill, lowest_bill, stopping_at
from slotgame.render.canvas import Box, Canvas
from slotgame.render.chart import Axis, Curve, plot, x_axis
from slotgame.render.layout import Fill, is_large, stack
from slotgame.text.table import Table, lay_out
from slotgame.tui.parts.bars import Bar, draw_bars, draw_columns, middle

_WASTE_INK, _RISK_INK, _BILL_INK = "rival", "bad", "gold"
_TOP = 30  # pulls, at the top of the chart
_LEDGER_ROWS, _LEAST_CHART = 3, 4
_LEDGER_WORDS, _LEDGER_FIGURE = 42, 7  # columns
_Y_LABELS = 3  # columns


def one_in(bill: Bill) -> str:
    return f"1/{1 / bill.kl_bound:,.0f}"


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


def _draw_curves(canvas: Canvas, box: Box, bill: Bill, seen: Sequence[int]) -> None:
    """Chart both costs and their sum, over the tries that the player has been to."""
    area = canvas.heading(box, "The bill, by tries").top(box.height - 2).split(_Y_LABELS, 0)[1]
    across, up = Axis(0, TRIES[-1]), Axis(0, _TOP)
    bills = [Bill(tries, bill.locked_in) for tries in seen]
    curves = [
        Curve("waste", _WASTE_INK, seen, seen),
        Curve("risk", _RISK_INK, seen, [each.risk for each in bills]),
        Curve("bill", _BILL_INK, seen, [each.total for each in bills]),
    ]
    plot(canvas, area, curves, across, up)
    x_axis(canvas, area, across)
    for y in range(area.y, area.bottom):
        canvas.text(area.x - 1, y, "│", "line")
    canvas.right(area.x - 1, area.y, str(_TOP), "dim")
    canvas.right(area.x - 1, area.bottom - 1, "0", "dim")

    def place(tries: float, pulls: float) -> tuple[int, int]:
        down = int(max(1 - float(up.share(pulls)), 0) * area.height)
        x = area.x + round(float(across.share(tries)) * (area.width - 1))
        return x, area.y + min(down, area.height - 1)

    # The names stand at the ends where these two curves lie clear of the bill's.
    x, y = place(seen[0], seen[0])
    if x - area.x > len("waste"):
        canvas.right(x, y, "waste ", _WASTE_INK)
    else:
        canvas.text(area.x, y - 1, "waste", _WASTE_INK)
    x, y = place(seen[-1], bills[-1].risk)
    canvas.text(min(x + 1, area.right - len(" risk")), y, " risk", _RISK_INK)

    x, y = place(bill.tries, bill.total)
    canvas.text(x, y, "●" if bill.total <= _TOP else "↑", "text!")
    label = f" bill {bill.total:,.1f} "
    x, y = (x - 1, y - 1) if y > area.y else (x + 2, y)
    canvas.text(min(x, area.right - len(label)), y, label, "black!", "lamp")


def draw_costs(canvas: Canvas, box: Box, bill: Bill) -> None:
    """Draw the two costs alone."""
    risk = f"risk: {bill.locked_in} × {one_in(bill)}".ljust(len("risk: 100 × 1/33,554,432"))
    bars = [
        Bar("waste: 1 for each try", bill.tries, 0, f"{bill.tries:4.1f}", _WASTE_INK),
        Bar(risk, bill.risk, 0, f"{bill.risk:4.1f}", _RISK_INK),
    ]
    top = Bill(TRIES[0], bill.locked_in).risk
    draw_bars(canvas, box, "Two ways to spend pulls on the wrong machine", bars, top)


def draw_bill(canvas: Canvas, box: Box, bill: Bill, seen: Sequence[int]) -> None:
    gap = 1 if is_large(canvas.box) else 0
    ledger, _, chart = stack(box, _LEDGER_ROWS, gap, Fill(_LEAST_CHART))
    _draw_ledger(canvas, ledger, bill)
    if chart.height:
        _draw_curves(canvas, chart, bill, seen)


def draw_stops(canvas: Canvas, box: Box, lock_ins: Sequence[int]) -> None:
    """Tabulate where the bill is lowest, for each number of pulls to come."""
    bills = [lowest_bill(locked_in) for locked_in in lock_ins]
    rows = [(f"{b.locked_in:,}", str(b.tries), one_in(b), f"{b.risk:.1f} pulls") for b in bills]
    table = Table(("pulls to come, n", "best tries", "KL bound there", "risk there"), rows)
    titles, *lines = lay_out(table)
    pitch = 2 if box.height > 2 * len(lines) else 1
    box = middle(box, 1 + pitch * len(lines))
    canvas.centre(box, f" {titles} ", "dim", "panel")
    for row, line in enumerate(lines, 1):
        canvas.centre(box.below(row * pitch), line, "text!")


def draw_rules(canvas: Canvas, box: Box, locked_in: int, fixed: int) -> None:
    """Draw the bills for stopping at a KL bound of 1/`fixed`, and at one of 1/n."""
    bars = []
    for name, one_in_so_many, ink in (fixed, fixed, _RISK_INK), ("n", locked_in, "good"):
        bill = stopping_at(1 / one_in_so_many, locked_in)
        figure = f"{bill.tries} + {bill.risk:,.0f} = {bill.total:,.0f}".rjust(
            len("7 + 7,812 = 7,819")
        )
        bars.append(Bar(f"stop at 1/{name}", bill.tries, bill.risk, figure, ink))
    draw_bars(canvas, box, "The bill, in pulls:  ▇ waste + ░ risk", bars, top=100)


def draw_growth(canvas: Canvas, box: Box, lock_ins: Sequence[int]) -> None:
    """Draw the tries that the 1/n rule gives, for each number of pulls to come."""
    tries = {n: stopping_at(1 / n, n).tries for n in lock_ins}
    bars = [Bar(f"{n:,}", each, 0, f"{each} tries", "good") for n, each in tries.items()]
    box = canvas.heading(box, "The 1/n rule's tries, by the pulls to come")
    draw_columns(canvas, box, bars, max(tries.values()))

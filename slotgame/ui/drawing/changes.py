"""The escape codes that turn one frame into the next, by sending only the cells that differ."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from slotgame.ui.drawing.canvas import Row

_JUMP = 5  # columns: to rewrite fewer unchanged cells than this is cheaper than to jump them


class Pen(NamedTuple):
    """The parameters of the escape code that sets a cell's look."""

    ink: str
    paper: str
    weight: str


def _differing(old: Sequence[str], new: Sequence[str]) -> Iterable[int]:
    return () if old == new else compress(count(), map(ne, old, new, strict=True))


def _changed_spans(old: Row, new: Row) -> Iterator[range]:
    if "" in old[0] or "" in new[0]:  # to overwrite half of a wide character erases all of it
        yield range(len(new[0]))
        return
    (was, old_inks, old_papers), (cells, inks, papers) = old, new
    changed = set(_differing(was, cells)).union(_differing(old_papers, papers))
    columns = sorted(changed.union(x for x in _differing(old_inks, inks) if cells[x] != " "))
    start = 0
    for n, x in enumerate(columns, 1):
        if n == len(columns) or columns[n] - x > _JUMP:
            yield range(columns[start], x + 1)
            start = n


def changes(old: Sequence[Row], new: Sequence[Row], pen_for: Callable[[str, str], Pen]) -> str:
    """Return what to send to a terminal that shows `old`, so that it shows `new`."""
    sent: list[str] = []
    held = Pen("", "", "")
    for y, (before, row) in enumerate(zip(old, new, strict=True)):
        if row == before:
            continue
        cells, inks, papers = row
        for span in _changed_spans(before, row):
            sent.append(f"\x1b[{y + 1};{span.start + 1}H")
            for x in span:
                pen = pen_for(inks[x], papers[x])
                if pen is not held and (cells[x] != " " or pen.paper != held.paper):
                    if cells[x] == " ":  # which shows no ink
                        pen = Pen(held.ink, pen.paper, held.weight)
                    if codes := [now for now, was in zip(pen, held, strict=True) if now != was]:
                        sent.append(f"\x1b[{';'.join(codes)}m")
                    held = pen
                sent.append(cells[x])
    return "".join(sent) + "\x1b[0m" if sent else ""

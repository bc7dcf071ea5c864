"""What each cabinet shows: in a game, from a plain record, or turned over."""

from collections.abc import Sequence
from functools import lru_cache

from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls import Hall
from slotgame.game.pull_log import PullLog
from slotgame.game.reels import Line, Symbol, line_for, lines, win_size
from slotgame.text.formatting import score
from slotgame.text.readouts import readout
from slotgame.text.readouts.coins import Count
from slotgame.text.reasons import advisor_name
from slotgame.ui.cabinets.cabinet import SIZES, Face

_MOST_MARKS = SIZES[0].inner
_LINE_STRIDE = 38  # steps through the losing lines, so that neighbours look unlike each other


def _mark(hall: Hall, coins: float) -> str:
    if coins <= 0:
        return "·"
    if win_size(hall, coins) == len(Symbol):
        return "★"
    return f"{coins:.0f}" if hall.display.lists_payouts else "●"


def _payout_wordings(hall: Hall, coins: float) -> tuple[str, ...]:
    paid = score(hall, abs(coins))
    if coins > 0:
        return f"★ WIN +{paid} ★", f"WIN +{paid}", f"+{paid}"
    return (f"LOST {paid}", f"-{paid}") if coins else ("no win", "–")


@lru_cache(maxsize=64)  # a pull changes one machine's record
def _wordings(hall: Hall, record: tuple[float, ...]) -> tuple[tuple[str, ...], tuple[Count, ...]]:
    return readout(hall).cabinet(record)


def faces_of_records(
    hall: Hall,
    table: Floats,
    selected: int | None = None,
    advised: int | None = None,
    reels: Sequence[Line] = (),
    results: Sequence[str] = (),
) -> list[Face]:
    """Return cabinets at rest, from a (1 + parts, machines) table: the pulls, then the sums."""
    faces = []
    for n, record in enumerate(table.T.tolist()):
        display, counts = _wordings(hall, tuple(record))
        line = reels[n] if reels else line_for(hall, 0, n * _LINE_STRIDE)
        marks = results[n] if results else ""
        sign = advisor_name(hall) if n == advised else ""
        faces.append(Face(n, line, display, marks, counts, n == selected, sign))
    return faces


def faces_in_game(
    player: PullLog,
    at: int,
    selected: int | None = None,
    advised: int | None = None,
    shows_payout: bool = True,
) -> list[Face]:
    """Return the cabinets after `at` pulls. The one last pulled may show what it paid."""
    hall, recent = player.deal.hall, player.recent(at, _MOST_MARKS)
    table = player.counts(at).copy()
    table[:2] = player.own(at)  # a counter includes earlier customers, but coins are one's own
    marks = {coins: _mark(hall, coins) for coins in set().union(*recent)}
    gap = " " if hall.display.lists_payouts else ""  # or 8 and 2 would read as 82
    results = [gap.join([marks[coins] for coins in payouts]) for payouts in recent]
    faces = faces_of_records(hall, table, selected, advised, lines(player, at, recent), results)
    if at and shows_payout:
        last = int(player.machines[at - 1])
        paid = recent[last][-1]
        faces[last] = faces[last]._replace(display=_payout_wordings(hall, paid), lit=paid > 0)
    return faces


def turned_over(hall: Hall, faces: Sequence[Face], means: Sequence[float]) -> list[Face]:
    """Return the cabinets with their true means in place of their reels, and the best lit."""
    turned, reading = [], readout(hall)
    for face, mean, label in zip(faces, means, reading.true_means(means), strict=True):
        truth, display = reading.turned_over(mean, label)
        is_best = mean == max(means)
        if is_best:
            display = ("★ THE BEST ★", "★ BEST ★", "BEST")
        turned.append(face._replace(truth=truth, display=display, lit=is_best, advised=""))
    return turned

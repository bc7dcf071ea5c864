"""What each cabinet shows: in a game, from a plain record, or turned over."""

from collections.abc import Sequence
from functools import lru_cache

from slotgame.bandit.arrays import Floats
from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.counter import DataCounter
from slotgame.game.pull_log import PullLog
from slotgame.game.reels import Line, Symbol, line_for, lines, win_size
from slotgame.render.chart import short
from slotgame.text.formatting import coins_paid, one_in, per_pull, score, setting_labels
from slotgame.tui.parts.cabinet import SIZES, Count, Face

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
def _record_wordings(hall: Hall, coins: float, pulls: float) -> tuple[str, ...]:
    if not pulls:
        return "not played", "new"
    won = score(hall, coins).replace(",", "")
    return (
        f"{coins_paid(hall, coins)} in {pulls:,.0f}",
        f"{won} in {pulls:.0f}",
        f"{won}/{pulls:.0f}",
        short(float(f"{coins:.2g}")),
    )


@lru_cache(maxsize=64)
def _counter_wordings(
    counter: DataCounter, spins: int, hits: tuple[int, ...]
) -> tuple[tuple[str, ...], tuple[Count, ...]]:
    display = (f"{spins:,} spins", f"{spins} spins", f"{spins} sp", short(float(f"{spins:.3g}")))
    counts = zip(counter.results, hits, strict=True)
    return display, tuple(Count(result, str(n), one_in(n, spins)) for result, n in counts)


def faces_of_records(
    hall: Hall,
    table: Floats,
    selected: int | None = None,
    advised: int | None = None,
    reels: Sequence[Line] = (),
    results: Sequence[str] = (),
) -> list[Face]:
    """Return cabinets at rest, from a (1 + parts, machines) table: the pulls, then the sums."""
    faces, counter = [], hall.display.counter
    for n, (pulls, coins) in enumerate(table[:2].T.tolist()):
        if counter:
            display, counts = _counter_wordings(counter, *counter.read(table[1:, n]))
        else:
            display, counts = _record_wordings(hall, coins, pulls), ()
        line = reels[n] if reels else line_for(hall, 0, n * _LINE_STRIDE)
        marks = results[n] if results else ""
        faces.append(Face(n, line, display, marks, counts, n == selected, n == advised))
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
    results = ["".join([marks[coins] for coins in payouts]) for payouts in recent]
    faces = faces_of_records(hall, table, selected, advised, lines(player, at, recent), results)
    if at and shows_payout:
        last = int(player.machines[at - 1])
        paid = recent[last][-1]
        faces[last] = faces[last]._replace(display=_payout_wordings(hall, paid), lit=paid > 0)
    return faces


def turned_over(hall: Hall, faces: Sequence[Face], means: Sequence[float]) -> list[Face]:
    """Return the cabinets with their true means in place of their reels, and the best lit."""
    turned, counter, word = [], hall.display.counter, hall.display.pull_word
    for face, mean, label in zip(faces, means, setting_labels(hall, means), strict=True):
        is_best = mean == max(means)
        if counter:
            truth, pays = f"SET {counter.setting_of(mean)}", per_pull(hall, mean)
            display: tuple[str, ...] = (f"{pays} a {word}", f"pays {pays}", pays)
        else:
            truth, display = label, (f"coins a {word}", f"a {word}", "true")
        if is_best:
            display = ("★ THE BEST ★", "★ BEST ★", "BEST")
        turned.append(face._replace(truth=truth, display=display, lit=is_best, advised=False))
    return turned

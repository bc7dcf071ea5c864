"""Finds puzzles by playing games from a seed, and keeping the moments that have a theme.

The games use only hashed randomness and exactly rounded arithmetic, so they are the same
everywhere. Prices can differ in their last digits, so they only let a position in or keep it out,
and never put positions in order. The daily puzzles depend on every constant here and in `themes`.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from itertools import count, cycle
from typing import NamedTuple

import numpy as np

from slotgame.bandit.arrays import Ints
from slotgame.bandit.hashing import Stream, run_seeds, splitmix, uniform
from slotgame.bandit.prices import price
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape, Ties
from slotgame.features.puzzles.rules.puzzle import Puzzle
from slotgame.features.puzzles.rules.themes import (
    EXPLORING,
    HALL,
    MARGIN,
    MOST_LEFT,
    Theme,
    leads,
    sort_by_theme,
)
from slotgame.game.position import Position

LEAST_LEAD = 0.05 + MARGIN  # coins


class Difficulty(NamedTuple):
    """A puzzle is harder with more machines, and with a smaller lead for the right pull."""

    machines: int
    least_lead: float
    most_lead: float


DIFFICULTIES = {
    1: Difficulty(2, 0.10 + MARGIN, 0.25 + MARGIN),
    2: Difficulty(3, 0.10 + MARGIN, 0.20 + MARGIN),
    3: Difficulty(4, 0.09 + MARGIN, 0.15 + MARGIN),
    4: Difficulty(5, 0.07 + MARGIN, 0.12 + MARGIN),
    5: Difficulty(5, LEAST_LEAD, 0.07 + MARGIN),
}
DAILY_PUZZLES = len(DIFFICULTIES)
LONGEST_QUIZ = 2_000  # two machines have only so many positions of each theme

# The themes of every 21 puzzles. With this mix, no simple rule solves much more than half.
_ROUND = Counter(
    {
        Theme.EXPLORE: 6,
        Theme.UNTRIED: 4,
        Theme.TOO_LATE: 3,
        Theme.THIN_RECORD: 3,
        Theme.UCB_WRONG: 3,
        Theme.PLAIN: 2,
    }
)
_GAMES = 300  # in a batch
_FEWEST_MADE, _MOST_MADE = 6, 40  # pulls: with `MOST_LEFT` more, prices need no approximation
_LEFTS = np.array([1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 35, 40, 50, 60, 70, MOST_LEFT])
_MOST_WHIM = 0.7  # coins
_MOST_OF_A_THEME = 20  # in a batch

type Found = dict[Theme, list[Puzzle]]


def _play(seeds: Ints, machines: int) -> tuple[Tally, Ints]:
    """Return the moments of a game for each seed, and a number of pulls left for each moment.

    A player pulls the machine that should pay most, give or take a whim, whose size is their own.
    They ignore the clock, so they reach the same records however many pulls are left.
    """
    tape = Tape(HALL, machines, seeds)
    tally, ties, players = tape.opening_tally(), Ties(tape.ranks), splitmix(seeds, Stream.AGENT)
    temper, clock, *whims = splitmix(players, np.arange(2 + machines)[:, None])
    whim_size = _MOST_WHIM * uniform(temper, 0)
    moments = []
    for made in range(1, _MOST_MADE + 1):
        cells = ties.pick(HALL.belief(tally).mean + whim_size * uniform(whims, made))
        tally.add(cells, tape.outcomes(cells, tally.pulls.ravel()[cells]))
        if made >= _FEWEST_MADE:
            left = _LEFTS[splitmix(clock, made) % len(_LEFTS)]
            moments.append((tally.pulls.copy(), tally.sums.copy(), left))
    pulls, sums, lefts = (np.concatenate(part, axis=-1) for part in zip(*moments, strict=True))
    return Tally(pulls, sums), lefts


@lru_cache(maxsize=32)
def _search(seed: int, difficulty: int, batch: int) -> Found:
    """Find the puzzles in one batch of games. A game gives at most one of each theme."""
    machines, least_lead, most_lead = DIFFICULTIES[difficulty]
    key = splitmix(splitmix(splitmix(seed, Stream.RUNS), difficulty), batch)
    played, lefts = _play(run_seeds(int(key[0]), range(_GAMES)), machines)

    # Most moments have a runaway leader, and are not worth pricing.
    second, first = np.sort(HALL.belief(played).mean, axis=0)[-2:]
    is_close = first - second < 2 * most_lead
    is_short = played.pulls.max(axis=0) + lefts <= HALL.exact_pulls  # and so has exact indices
    moments = splitmix(key, np.arange(len(lefts))).argsort(kind="stable")
    moments = moments[(is_close & is_short)[moments]]
    prices = price(HALL, played.of_games(moments), lefts[moments])

    lead = leads(prices)
    kept = (lead > LEAST_LEAD) & (lead < most_lead)
    prices = prices.of_games(kept)
    moments, lead = moments[kept], lead[kept]
    tally, left = played.of_games(moments), lefts[moments]

    def puzzle(at: int, theme: Theme) -> Puzzle:
        table = np.array([tally.pulls[:, at], tally.coins[:, at]])
        pays, teaches = prices.pays[:, at].copy(), prices.teaches[:, at].copy()
        position = Position(HALL, table[0], int(left[at]), pays, teaches, approximate=False)
        return Puzzle(table, position, MOST_LEFT, theme, difficulty)

    found: Found = {}
    for theme, has_it in sort_by_theme(tally, left, prices).items():
        places = np.flatnonzero(has_it if theme in EXPLORING else has_it & (lead > least_lead))
        _, firsts = np.unique(moments[places] % _GAMES, return_index=True)
        chosen = places[np.sort(firsts)[:_MOST_OF_A_THEME]]
        found[theme] = [puzzle(at, theme) for at in chosen.tolist()]
    return found


def _fill_cache(seed: int, difficulty: int, batch: int, wanted: set[Theme]) -> Iterator[None]:
    while wanted:
        found = _search(seed, difficulty, batch)
        wanted, batch = {theme for theme in wanted if not found[theme]}, batch + 1
        yield None


class Stock:
    """Hands out a seed's puzzles by difficulty and theme, and never the same one twice."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._batches: Counter[int] = Counter()  # searched so far, by difficulty
        self._shelves: defaultdict[tuple[int, Theme], deque[Puzzle]] = defaultdict(deque)
        self._taken: set[object] = set()

    def take(self, difficulty: int, theme: Theme) -> Puzzle:
        shelf = self._shelves[difficulty, theme]
        while True:
            while not shelf:
                self._restock(difficulty)
            puzzle = shelf.popleft()
            in_any_order = (puzzle.position.left, *sorted(map(tuple, puzzle.table.T.tolist())))
            if in_any_order not in self._taken:
                self._taken.add(in_any_order)
                return puzzle

    def _restock(self, difficulty: int) -> None:
        for theme, puzzles in _search(self._seed, difficulty, self._batches[difficulty]).items():
            self._shelves[difficulty, theme].extend(puzzles)
        self._batches[difficulty] += 1

    def search_ahead(self, difficulty: int) -> Iterator[None]:
        """Return steps that make the next such `take` quick. Any thread may run them."""
        wanted = {theme for theme in Theme if not self._shelves[difficulty, theme]}
        return _fill_cache(self._seed, difficulty, self._batches[difficulty], wanted)


def themes_in_turn(seed: int) -> Iterator[Theme]:
    """Yield round after round of themes, each round in an order of its own."""
    themes = list(_ROUND.elements())
    for number in count():
        key = splitmix(splitmix(seed, Stream.TIES), number)
        yield from (themes[n] for n in splitmix(key, np.arange(len(themes))).argsort(kind="stable"))


def quiz(seed: int) -> Iterator[Puzzle]:
    """Yield a seed's puzzles without end. Each five go from the easiest to the hardest."""
    return map(Stock(seed).take, cycle(DIFFICULTIES), themes_in_turn(seed))


def daily_seed(day: date) -> int:
    """The day's puzzles are the first of this seed's quiz."""
    return int(splitmix(splitmix(day.toordinal(), Stream.DAILY), 1)[0])

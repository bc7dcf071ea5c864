"""Long games, made quick: a good agent stays on one machine for thousands of pulls.

The tape knows what those pulls would pay. So the next moments of "every game stays" are laid side
by side as one wide batch, which the agent's own rule scores at once. All the pulls before its
first change of machine are then made in one jump. They are those that it would have made anyway.
"""

from copy import copy

import numpy as np

from slotgame.bandit.agents import Agent, Situation
from slotgame.bandit.arrays import Floats, Ints
from slotgame.bandit.tally import Tally
from slotgame.bandit.tape import Tape, Ties

# A look ahead has moments × machines × games cells.
_FIRST_CELLS = 4_000  # so few take less time than the calls to NumPy do
_MOST_CELLS = 40_000  # any more would not stay in the cache
_LEAST_MOMENTS = 16
_WORTH_A_JUMP = 8  # steps that take as long as a short look ahead
WIDEST_BATCH = _MOST_CELLS // _LEAST_MOMENTS  # in cells


class Streak:
    """Counts the pulls since any game changed machine, to say when a jump is worth trying."""

    def __init__(self, cells: int) -> None:
        self._first, self._most = max(_FIRST_CELLS // cells, _LEAST_MOMENTS), _MOST_CELLS // cells
        self._pulled, self._length, self._patience = b"", 0, _WORTH_A_JUMP

    def reach(self, cells: Ints, most: int) -> int:
        """Count a step, and say how many moments to look ahead: none, or up to `most`."""
        pulled = cells.tobytes()
        self._length = self._length + 1 if pulled == self._pulled else 1
        self._pulled = pulled
        if self._length < self._patience or most < _LEAST_MOMENTS:
            return 0
        return min(max(self._first, 4 * self._length), self._most, most)

    def jumped(self, pulls: int) -> None:
        """Wait for a longer streak next time if this jump was too short to pay, else a shorter."""
        self._length += pulls
        self._patience = max(self._patience + (1 if pulls < _WORTH_A_JUMP else -1), 1)


def jump(agent: Agent, now: Situation, tape: Tape, ties: Ties, cells: Ints, most: int) -> int:
    """Pull `cells` for as long as the agent would in every game, up to `most` times. Count them."""
    tally, games = now.tally, len(cells)
    pulls = tally.pulls.take(cells)[:, None] + np.arange(most + 1.0)
    outcomes = tape.outcomes(cells.repeat(most), pulls[:, :-1].ravel()).reshape(-1, games, most)
    # The running sums start from the tally's, so that they round just as they would pull by pull.
    so_far = tally.sums.reshape(len(outcomes), -1, 1)[:, cells]
    sums = np.concatenate([so_far, outcomes], axis=2).cumsum(axis=2)

    def scores(moments: int) -> Floats:
        """Return (machines, moments, games) scores."""
        ahead = copy(now)
        ahead.tally = tally.staying(cells, pulls[:, :moments], sums[:, :, :moments])
        if agent.samples:
            ahead.tally = _as_more_machines(ahead.tally, games)
            return agent.scores(ahead).reshape(moments, -1, games).swapaxes(0, 1)
        ahead.left = now.left - (ahead.tally.total - tally.total).astype(np.intp)
        return agent.scores(ahead).reshape(-1, games, moments).swapaxes(1, 2)

    unspent = now.rng.bit_generator.state if agent.samples else None
    changes = np.flatnonzero(ties.pick(scores(most)) != cells)
    made = int(changes[0]) // games if len(changes) else most
    if unspent and made < most:  # spend only the draws of the pulls that are made
        now.rng.bit_generator.state = unspent
        if made:
            scores(made)
    tally.put(cells, pulls[:, made], sums[:, :, made])
    tally.total = tally.total + made
    return made


def _as_more_machines(ahead: Tally, games: int) -> Tally:
    """Stack the moments under each other. A generator then fills them in the order of play."""
    parts, machines, _ = ahead.sums.shape
    pulls = ahead.pulls.reshape(machines * games, -1).T
    sums = ahead.sums.reshape(parts, machines * games, -1).mT
    return Tally(pulls.reshape(-1, games), sums.reshape(parts, -1, games))

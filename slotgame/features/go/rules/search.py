"""Plain UCT (Kocsis and Szepesvári 2006): the slot machines' ucb, at every node of a game tree.

Each move of a board is a machine, and a pull is a random game that pays 1 if the mover wins it.
Many pulls are in flight at once. Until one lands it counts in n_i but not in the mean: counting it
as a loss would stop the pulls from gathering on the best moves.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from slotgame.bandit.agents import ucb_index
from slotgame.bandit.arrays import Floats, Ints
from slotgame.features.go.rules.board import Board, Colour
from slotgame.features.go.rules.playouts import Playouts
from slotgame.features.go.rules.points import PASS, POINTS
from slotgame.features.go.rules.scoring import is_behind, score
from slotgame.features.go.rules.snapshot import VARIANCE, Snapshot

MOST_MACHINES = 200_000  # in the whole tree; past this it stops growing, and the pulls go on
PULLS_TO_GROW = 32  # a move gets a node of its own once it has about enough pulls to fill one
FEW_MOVES = 12  # with no more than this many, a player who is not behind may pass
TRIES_A_STEP = 32
# More pulls in flight are faster, but each is chosen on older news.
LEAST_IN_FLIGHT, MOST_IN_FLIGHT, SHARE_IN_FLIGHT = 32, 2048, 1 / 24
_NO_PARENT = -1


def candidate_moves(board: Board) -> list[int]:
    """A board's machines: its legal moves that fill no own eye and, near the end, pass."""
    if board.is_over:
        return []
    moves, answers_a_pass = board.sensible_moves(), board.last_move == PASS
    if (len(moves) > FEW_MOVES and not answers_a_pass) or is_behind(board):
        return moves or [PASS]
    if answers_a_pass:  # the game is won, and only borders and captures are left to play
        neutral = score(board).neutral
        return [move for move in moves if neutral >> move & 1] or [PASS]
    return [*moves, PASS]


def share_out(pulls: Floats, mean: Floats, count: int) -> Ints:
    """How many of `count` more pulls each machine gets, when each goes to the highest ucb.

    Each pull lowers its machine's ucb, by raising n_i. So the pulls that would be chosen one by
    one are simply the highest entries in a table of every machine's ucb after 0, 1, 2, ... more.
    """
    later_pulls = np.maximum(pulls[:, None] + np.arange(count), 1)
    total = np.array(max(float(pulls.sum()), len(pulls)))  # n, at the least after the opening
    table = ucb_index(mean[:, None], 1 / np.sqrt(later_pulls), total, VARIANCE)
    table[pulls == 0, 0] = np.inf
    # Ties go to the earliest. np.argpartition would break them differently on each kind of CPU.
    ucbs = table.ravel()
    least = np.partition(ucbs, -count)[-count]
    chosen = np.append(np.flatnonzero(ucbs > least), np.flatnonzero(ucbs == least))[:count]
    return np.bincount(chosen // count, minlength=len(pulls))


def _black_payout(lead: Floats | float) -> Floats:
    """1 for a win, 0 for a loss, and a half for the draw that a whole komi allows."""
    payout: Floats = (np.sign(np.asarray(lead)) + 1) / 2
    return payout


@dataclass
class _Node:
    board: Board
    moves: tuple[int, ...]
    machines: slice  # where its moves' figures are in the search's arrays
    children: dict[int, _Node] = field(default_factory=dict)  # by move


class Search:
    """A search for the next move of `board`, or the best of `moves`. `step` it until it is `done`.

    The same board, playouts and seed always give the same result.
    """

    def __init__(self, board: Board, playouts: int, seed: int, moves: Sequence[int] = ()) -> None:
        self.board, self.playouts = board, playouts
        self.finished = 0  # playouts so far
        self._width = int(np.clip(playouts * SHARE_IN_FLIGHT, LEAST_IN_FLIGHT, MOST_IN_FLIGHT))
        self._rng = np.random.default_rng(seed)
        self._in_flight = Playouts(self._rng)
        # An entry for each machine in the tree. `_begun` includes the pulls in flight.
        self._begun, self._pulls, self._wins = np.zeros((3, MOST_MACHINES))
        self._parents = np.zeros(MOST_MACHINES, np.int64)  # the machine that leads to its node
        self._is_black = np.zeros(MOST_MACHINES, np.bool_)
        self._machine_count = 0
        self._root = self._add_node(board, _NO_PARENT, moves)

    @property
    def done(self) -> bool:
        return self.finished >= self.playouts

    def step(self) -> None:
        """Search for a few milliseconds."""
        self._launch(min(self._width, self.playouts - self.finished) - len(self._in_flight))
        for _ in range(TRIES_A_STEP):
            self._in_flight.try_a_move()
        machines, leads = self._in_flight.collect()
        self._record(machines, _black_payout(leads - self.board.komi))

    def run(self) -> Snapshot:
        while not self.done:
            self.step()
        return self.snapshot()

    def snapshot(self, *path: int) -> Snapshot:
        """The moves of the board that `path` leads to. Beyond the tree, none has any pulls."""
        node = self._root
        for depth, move in enumerate(path):
            if move not in node.children:
                board = node.board.after(path[depth:])
                moves = candidate_moves(board)
                return Snapshot.of(board, moves, [0] * len(moves), [0] * len(moves))
            node = node.children[move]
        pulls, wins = self._pulls[node.machines], self._wins[node.machines]
        return Snapshot.of(node.board, node.moves, pulls.tolist(), wins.tolist())

    def _add_node(self, board: Board, parent: int, only: Sequence[int] = ()) -> _Node:
        moves = list(only) or candidate_moves(board)
        self._rng.shuffle(moves)  # so that ties favour no corner of the board
        machines = slice(self._machine_count, self._machine_count + len(moves))
        self._machine_count = machines.stop
        self._parents[machines] = parent
        self._is_black[machines] = board.turn is Colour.BLACK
        return _Node(board, tuple(moves), machines)

    def _launch(self, count: int) -> None:
        """Send `count` pulls down the tree, and start a random game where each leaves it."""
        boards, counts, first_moves, machines = [], [], [], []
        arrivals = [(self._root, count)] if count else []
        while arrivals:
            node, arriving = arrivals.pop()
            shares = share_out(self._begun[node.machines], self._means(node), arriving)
            self._begun[node.machines] += shares
            leaving = 0
            for index in shares.nonzero()[0].tolist():
                move, share = node.moves[index], int(shares[index])
                machine = node.machines.start + index
                if move == PASS == node.board.last_move:  # which ends the game
                    payout = _black_payout(score(node.board).lead)
                    self._record(np.full(share, machine), np.full(share, payout))
                elif child := self._child(node, move, machine):
                    arrivals.append((child, share))
                else:
                    leaving += share
                    first_moves += [move] * share
                    machines += [machine] * share
            boards.append(node.board)
            counts.append(leaving)
        if machines:
            self._in_flight.start(
                boards, np.array(counts), np.array(first_moves), np.array(machines)
            )

    def _means(self, node: _Node) -> Floats:
        """Each move's mean payout, or a half while none of its pulls has landed."""
        pulls, wins = self._pulls[node.machines], self._wins[node.machines]
        means: Floats = np.where(pulls > 0, wins / np.maximum(pulls, 1), 0.5)
        return means

    def _child(self, node: _Node, move: int, machine: int) -> _Node | None:
        """The node that a move leads to, which is made once the move has earned it."""
        if move not in node.children and self._pulls[machine] >= PULLS_TO_GROW:
            has_room = self._machine_count + len(POINTS) < MOST_MACHINES
            if has_room:
                node.children[move] = self._add_node(node.board.play(move), machine)
        return node.children.get(move)

    def _record(self, machines: Ints, black_payouts: Floats) -> None:
        """Credit each finished pull to its last machine, and to every one on the way there."""
        self.finished += len(machines)
        while len(machines):
            payouts = np.where(self._is_black[machines], black_payouts, 1 - black_payouts)
            np.add.at(self._pulls, machines, 1.0)
            np.add.at(self._wins, machines, payouts)
            parents = self._parents[machines]
            below_root = parents != _NO_PARENT
            machines, black_payouts = parents[below_root], black_payouts[below_root]

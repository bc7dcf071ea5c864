"""The background work of the Go screen, slowed to a pace that the eye can follow."""

import time
from collections.abc import Iterator
from threading import Event

from slotgame.features.go.rules.board import Board
from slotgame.features.go.rules.game import move_after
from slotgame.features.go.rules.playouts import random_game
from slotgame.features.go.rules.search import Search
from slotgame.features.go.rules.view import RandomGame, SearchSoFar

# In seconds.
THINKING = 1.8  # at the least
LINGERING = 0.8  # on the finished table, before the computer's stone goes down
_FRAME = 0.1
_RANDOM_MOVE = 0.08


def think(search: Search, hurry: Event, linger: float = 0) -> Iterator[SearchSoFar | None]:
    """Yield the search as it grows, and last with its move. Once `hurry` is set, only the last."""
    began = shown = time.monotonic()
    while not search.done:
        search.step()
        hurry.wait(began + THINKING * search.finished / search.playouts - time.monotonic())
        is_due = search.done or time.monotonic() > shown + _FRAME
        if is_due and search.finished and not hurry.is_set():
            shown = time.monotonic()
            yield SearchSoFar(search.snapshot(), search.playouts)
        else:
            yield None
    found = search.snapshot()
    move = move_after(found)
    hurry.wait(linger)
    yield SearchSoFar(found, search.playouts, move)


def play_out(start: Board, move: int, seed: int, hurry: Event) -> Iterator[RandomGame]:
    """Yield one random game that begins with `move`, a move at a time."""
    board = start.play(move)
    ending = random_game(board, seed)
    for next_move in ending.moves[len(board.moves) :]:
        if hurry.is_set():
            break
        yield RandomGame(start, move, board)
        hurry.wait(_RANDOM_MOVE)
        board = board.play(next_move)
    yield RandomGame(start, move, ending)

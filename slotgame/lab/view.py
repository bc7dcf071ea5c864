"""What a user's agent is shown, and how it asks to be shown many games at once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps
from typing import Any, cast

import numpy as np

from slotgame.bandit.arrays import Floats

_MARK = "_slotgame_batched"


@dataclass(slots=True)
class View:
    """What your agent may know of one game.

    The arrays are read-only, with an entry a machine. Under `batched`, they are (games, machines).
    """

    mean: Floats  # m_i, which is 0 for a machine that has not been played
    pulls: Floats  # n_i
    coins: Floats
    total: int  # n, the pulls of all machines
    left: int  # pulls left, this one included
    hall: str
    rng: np.random.Generator


def batched[C: Callable[..., Any]](code: C) -> C:
    """Have a function or a class play many games at once, which is far quicker.

    Its view's arrays are then (games, machines). It returns scores of that shape, or one machine's
    index for each game, and a class's `observe` gets arrays with an entry for each game.
    """
    if isinstance(code, type):
        setattr(code, _MARK, True)
        return code

    @wraps(code)
    def marked(*arguments: Any, **keywords: Any) -> Any:
        return code(*arguments, **keywords)

    setattr(marked, _MARK, True)
    return cast(C, marked)


def _layers(code: object) -> list[object]:
    """List `code`, and whatever it wraps as a `partial` or through a decorator."""
    inner = code.func if isinstance(code, partial) else getattr(code, "__wrapped__", None)
    return [code] if inner is None else [code, *_layers(inner)]


def class_of(code: object) -> type | None:
    """Return the class that `code` is or wraps, if it is an agent with a memory."""
    return next((layer for layer in _layers(code) if isinstance(layer, type)), None)


def is_batched(code: object) -> bool:
    method = getattr(class_of(code), "choose", None)
    return any(hasattr(layer, _MARK) for layer in [*_layers(code), method])

"""Checks what a user's agent answered, and says what went wrong in its code."""

import math
import traceback
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from slotgame.bandit.arrays import Floats, Ints
from slotgame.errors import ScoreError

type Answer = NDArray[Any]

_REAL_KINDS = "biuf"  # NumPy's letters for booleans, integers and floats
_WHOLE_KINDS = "iu"


def describe(error: BaseException) -> str:
    """Say in one line what a user's code raised, and on which line of it."""
    text = " ".join(f"{type(error).__name__}: {error}".removesuffix(": ").split())
    frames = [
        (frame.f_globals.get("__name__", "").partition(".")[0], frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    frames = [frame for frame in frames if frame[0] not in ("slotgame", "importlib")]
    lines = {file: line for package, file, line in frames if package == frames[0][0]}
    places = [
        f"line {line} of {Path(file).name}" if place else f"line {line}"
        for place, (file, line) in enumerate(lines.items())
    ]
    return f"{text:.300} ({', then '.join(places)})" if places else f"{text:.300}"


def _shown(answer: Answer) -> str:
    if answer.ndim:
        return f"{answer.dtype} of shape {answer.shape}"
    return " ".join(f"{answer.item()!r:.40}".split())


def _no_such_machine(game: int, index: int, machines: int) -> ScoreError:
    return ScoreError(game, f"it returned {index}, but an index is from 0 to {machines - 1}")


def refuse_nan(scores: Floats, as_typed: Ints | None) -> None:
    if math.isnan(scores.item(scores.argmax())):  # the highest is NaN if any score is
        game, place = np.argwhere(np.isnan(scores.T))[0].tolist()
        machine = place if as_typed is None else as_typed[place, game] // scores.shape[1]
        raise ScoreError(game, f"it returned NaN for machine {machine + 1}")


@lru_cache(maxsize=1_000)
def _choice_of(index: int, machines: int) -> bytes:
    return np.eye(1, machines, index).tobytes()


def read_answers(answers: Iterable[Answer], machines: int) -> tuple[Floats, bool]:
    """Turn each game's answer into (machines, games) scores, and say if none was an index.

    Each is copied before the next is asked for, in case the agent uses the same array again.
    Bytes are the quickest copy.
    """
    rows, all_scored, shape = [], True, (machines,)
    for game, answer in enumerate(answers):
        if answer.shape == shape and answer.dtype.kind in _REAL_KINDS:
            rows.append(np.asarray(answer, np.float64).tobytes())
        elif answer.ndim == 0 and answer.dtype.kind in _WHOLE_KINDS:
            index, all_scored = answer.item(), False
            if not 0 <= index < machines:
                raise _no_such_machine(game, index, machines)
            rows.append(_choice_of(index, machines))
        else:
            wanted = f"{machines} numbers, one a machine, or one machine's index"
            raise ScoreError(game, f"it must return {wanted}, not {_shown(answer)}")
    return np.frombuffer(b"".join(rows)).reshape(-1, machines).T.copy(), all_scored


def read_batched_answer(answer: Answer, machines: int, games: int) -> tuple[Floats, bool]:
    """Do as `read_answers` does, for one answer that covers every game."""
    if answer.shape == (games, machines) and answer.dtype.kind in _REAL_KINDS:
        return np.ascontiguousarray(answer.T, np.float64), True
    if answer.shape == (games,) and answer.dtype.kind in _WHOLE_KINDS:
        wrong = np.flatnonzero((answer < 0) | (answer >= machines))
        if len(wrong):
            raise _no_such_machine(int(wrong[0]), answer[wrong[0]], machines)
        scores = np.zeros((machines, games))
        scores[answer, np.arange(games)] = 1
        return scores, False
    wanted = f"scores of shape {(games, machines)}, or a machine's index for each game"
    raise ScoreError(0, f"it is batched, so it must return {wanted}, not {_shown(answer)}")

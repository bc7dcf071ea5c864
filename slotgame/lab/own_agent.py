"""A user's own function as an agent."""

from __future__ import annotations

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from slotgame.bandit.agents import Agent, Situation
from slotgame.bandit.arrays import Floats
from slotgame.errors import ScoreError


@dataclass(frozen=True, slots=True)
class View:
    """What your agent may know of one game. The arrays are read-only, with an entry a machine."""

    mean: Floats  # m_i. Every machine has been played before you are asked
    pulls: Floats  # n_i
    coins: Floats
    total: int  # n, the pulls of all machines
    left: int  # pulls left, this one included
    hall: str
    rng: np.random.Generator


Choose = Callable[[View], ArrayLike]


def describe(error: BaseException) -> str:
    """What a user's code raised, and on which line."""
    text = " ".join(f"{type(error).__name__}: {error}".removesuffix(": ").split())
    frames = [
        traceback.FrameSummary(frame.f_code.co_filename, line, "", lookup_line=False)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in ("slotgame", "runpy")
    ]
    lines = [frame.lineno for frame in frames if frame.filename == frames[0].filename]
    return f"{text} (line {lines[-1]})" if lines else text


def _scores(choose: Choose, now: Situation) -> Floats:
    tally = now.tally
    machines, games = tally.mean.shape
    known = np.array([tally.mean.T, tally.pulls.T, tally.coins.T])  # a copy: theirs to keep
    known.flags.writeable = False
    total, left, hall, rng = int(tally.total), int(now.left), now.hall.name, now.rng
    scores = np.empty((games, machines))
    for game, (mean, pulls, coins) in enumerate(zip(*known, strict=True)):
        try:
            result = choose(View(mean, pulls, coins, total, left, hall, rng))
            array = np.asarray(result)
        except (Exception, SystemExit) as error:
            raise ScoreError(game, f"it raised {describe(error)}") from error
        if array.shape != (machines,) or array.dtype.kind not in "biuf":
            got = f"{array.dtype} of shape {array.shape}" if array.ndim else f"{result!r:.40}"
            raise ScoreError(game, f"it must return {machines} numbers, one a machine, not {got}")
        scores[game] = array
    if np.isnan(scores).any():
        game, machine = np.argwhere(np.isnan(scores))[0]
        raise ScoreError(game, f"it returned NaN for machine {machine + 1}")
    return scores.T


def own_agent(name: str, choose: Choose) -> Agent:
    reason = "your function scored it highest"
    return Agent(name, partial(_scores, choose), "your own agent", reason, samples=True)

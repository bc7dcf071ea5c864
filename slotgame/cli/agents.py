"""Agents by name. This is the only place that runs a user's file."""

import runpy
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from slotgame.bandit.agents import Agent
from slotgame.errors import InputError
from slotgame.lab.own_agent import View, describe, own_agent
from slotgame.text.agents import find_agent


@cache
def _names_in(path: Path) -> dict[str, Any]:
    sys.path.append(str(path.parent))  # so that it can import its neighbours
    with redirect_stdout(sys.stderr):
        return runpy.run_path(str(path), run_name=f"agent_{path.stem}")


class _FromFile:
    """The user's function. Another process gets the path, and loads the file for itself."""

    def __init__(self, path: Path, function: str) -> None:
        self._place = (path, function)
        self._choose = _names_in(path)[function]

    def __call__(self, view: View) -> ArrayLike:
        scores: ArrayLike = self._choose(view)
        return scores

    def __reduce__(self) -> tuple[type["_FromFile"], tuple[Path, str]]:
        return _FromFile, self._place


def load_agent(typed: str) -> Agent:
    file, _, function = typed.strip().rpartition(":")
    if typed.strip().lower().endswith(".py"):
        raise InputError(f"name the function too, as in {typed.strip()}:choose")
    if not file.lower().endswith(".py"):
        return find_agent(typed)
    path = Path(file).expanduser().resolve()
    if not path.is_file():
        raise InputError(f"there is no file {file}")
    try:
        names = _names_in(path)
    except (Exception, SystemExit) as error:
        raise InputError(f"cannot load {file}: {describe(error)}") from None
    if not callable(names.get(function)):
        raise InputError(f"{file} has no function {function!r}")
    return own_agent(f"{file}:{function}", _FromFile(path, function))


def load_agents(typed: Sequence[str]) -> list[Agent]:
    """Each once. Several may be given in one option, with commas between."""
    names = [part for text in typed for part in ([text] if ".py" in text else text.split(","))]
    return list({agent.name: agent for agent in map(load_agent, names)}.values())

"""Agents as they are given on the command line, which alone may name a user's file."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from slotgame.bandit.agents import Agent
from slotgame.errors import InputError
from slotgame.text.agents import find_agent
lazy from slotgame.lab.agent_file import agent_from_file

_COMMA = "[,;\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}]"
_FILE_AGENT = re.compile(rf"(.*?\.py):\w+\s*(?={_COMMA}|$)", re.IGNORECASE)
# A comma with only a number after it, as in ucb:0,5, is part of that number.
_BETWEEN_AGENTS = re.compile(rf"{_COMMA}(?!\d+\s*(?:{_COMMA}|:|$))|$")


def _existing_file(typed: str) -> Path | None:
    try:
        path = Path(typed).expanduser()
    except RuntimeError:  # there is no such ~user, but a folder may be called that
        path = Path(typed)
    return path.resolve() if path.is_file() else None


def load_agent(typed: str) -> Agent:
    """Find a built-in agent, or run FILE.py and take the function or class after the colon."""
    typed = typed.strip()
    file, _, name = typed.rpartition(":")
    if typed.lower().endswith(".py"):
        raise InputError(f"name the function too, as in {typed}:choose")
    if not file.lower().endswith(".py"):
        return find_agent(typed)
    path = _existing_file(file)
    if path is None:
        raise InputError(f"there is no file {file}")
    return agent_from_file(typed, path, name, file)


def _split(text: str) -> Iterator[str]:
    """Split a list of agents at its commas, but not at one within a number or a file's name."""
    while text := text.strip():
        in_file = _FILE_AGENT.match(text)
        separator = _BETWEEN_AGENTS.search(text)
        assert separator
        end = in_file.end() if in_file and _existing_file(in_file[1]) else separator.start()
        yield text[:end].strip()
        text = text[end + 1 :]


def load_agents(typed: Sequence[str]) -> list[Agent]:
    """Load each agent once. Several may be given in one option, with commas between."""
    names = dict.fromkeys(name for text in typed for name in [*_split(text)] or [text])
    return list({agent.name: agent for agent in map(load_agent, names)}.values())

"""Reads the names of the built-in agents as people type them."""

from dataclasses import replace
from functools import partial

from slotgame.bandit.agents import AGENTS, DEFAULT_EPSILON, Agent, epsilon_greedy, ucb_agent
from slotgame.bandit.deal import SIMULATE
from slotgame.bandit.forgetting import Discounted, Windowed, forgetting
from slotgame.bandit.textbook import (
    TEXTBOOK_AGENTS,
    explore_then_commit_agent,
    gradient_agent,
    with_estimates,
)
from slotgame.errors import InputError
from slotgame.text.parsing import read_name, read_number, read_variance, read_whole, tidy

_BY_NAME = AGENTS | TEXTBOOK_AGENTS
_FORMS = {
    "ucb": "ucb:V[:window=W or :discount=G]",
    "greedy": "greedy:start=Q:step=A",
    "epsilon-greedy": "epsilon-greedy:E:start=Q:step=A",
    "gradient": "gradient:A",
    "explore-then-commit": "explore-then-commit:M",
}
_OPTION_LIMITS = {"start": (-1_000_000, 1_000_000), "step": (0, 1)}
_MAX_GRADIENT_STEP = 1_000


def find_agent(text: str) -> Agent:
    """Find a built-in agent, such as `kl-ucb`, `ucb:0.5` or `greedy:start=5`. No code is loaded.

    The agent's name is the tidy form of what was typed, and finds the same agent again.
    """
    typed_name, *parts = tidy(text).split(":")
    name = read_name(typed_name, _BY_NAME, "agent")
    if not parts:
        return _BY_NAME[name]
    if name not in _FORMS:
        raise InputError(
            f"{text!r}: {name} takes no number. These do: {', '.join(_FORMS.values())}"
        )
    wrong_form = InputError(f"{text!r}: the form is {_FORMS[name]}")
    if name in ("greedy", "epsilon-greedy"):
        return _greedy_agent(name, parts, wrong_form)
    if name == "ucb":
        return _ucb_agent(parts, wrong_form)
    if len(parts) > 1:
        raise wrong_form
    if name == "gradient":
        step = read_number(parts[0].removeprefix("step="), "the step", 0, _MAX_GRADIENT_STEP)
        return replace(gradient_agent(step), name=f"{name}:{step:.15g}")
    tries = read_whole(parts[0], "the pulls of each machine", 1, SIMULATE.pulls)
    return replace(explore_then_commit_agent(tries), name=f"{name}:{tries}")


def _ucb_agent(parts: list[str], wrong_form: InputError) -> Agent:
    agent, variance = AGENTS["ucb"], None
    if "=" not in parts[0]:
        variance, parts = read_variance(parts[0]), parts[1:]
        agent = ucb_agent(variance)
    if not parts:
        return agent
    key, _, value = map(str.strip, parts[0].partition("="))
    if len(parts) > 1 or key not in ("window", "discount"):
        raise wrong_form
    number: float
    if key == "window":
        number = window = read_whole(value, "the window", 1, SIMULATE.pulls)
        agent = forgetting(agent, partial(Windowed, variance=variance, window=window))
    else:
        number = read_number(value, "the discount", 0, 1)
        agent = forgetting(agent, partial(Discounted, variance=variance, discount=number))
    return replace(agent, name=f"{agent.name}:{key}={number:.15g}")


def _greedy_agent(name: str, parts: list[str], wrong_form: InputError) -> Agent:
    agent, epsilon = AGENTS[name], 0.0
    if name == "epsilon-greedy":
        epsilon = DEFAULT_EPSILON
        if "=" not in parts[0]:
            epsilon, parts = read_number(parts[0], "epsilon", 0, 1), parts[1:]
            agent = replace(agent, score=partial(epsilon_greedy, epsilon=epsilon))
            name += f":{epsilon:.15g}"

    options: dict[str, float] = {}
    for part in parts:
        key, _, value = map(str.strip, part.partition("="))
        if key not in _OPTION_LIMITS or key in options:
            raise wrong_form
        options[key] = read_number(value, f"the {key}", *_OPTION_LIMITS[key])
    if options:
        agent = with_estimates(agent, epsilon, options.get("start"), options.get("step"))
        name += "".join(f":{key}={value:.15g}" for key, value in sorted(options.items()))
    return replace(agent, name=name)

"""Reads the names of the built-in agents as people type them."""

from dataclasses import replace
from functools import partial

from slotgame.bandit.agents import AGENTS, Agent, epsilon_greedy, ucb, ucb_agent
from slotgame.errors import InputError
from slotgame.text.parsing import read_name, read_number, read_variance, tidy


def find_agent(text: str) -> Agent:
    """A built-in agent, such as `kl-ucb`, `ucb:0.5` or `epsilon-greedy:0.05`. Loads no code."""
    name, colon, value = tidy(text).partition(":")
    agent = AGENTS[read_name(name, AGENTS, "agent")]
    if not colon:
        return agent
    if agent.score is ucb:
        return ucb_agent(read_variance(value))
    if agent.score is epsilon_greedy:
        epsilon = read_number(value, "epsilon", 0, 1)
        score = partial(epsilon_greedy, epsilon=epsilon)
        return replace(agent, name=f"{agent.name}:{epsilon:.15g}", score=score)
    raise InputError(f"{text!r}: only ucb:V and epsilon-greedy:E take a number")

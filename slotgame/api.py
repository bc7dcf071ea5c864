"""`simulate` and `advise`, for notebooks and scripts. Bad input raises a one-line `InputError`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from slotgame.bandit.advisor import Advice, advise_on_records
from slotgame.bandit.agents import Agent
from slotgame.bandit.deal import SIMULATE
from slotgame.bandit.halls import DEFAULT_HALL, Hall
from slotgame.errors import InputError
from slotgame.lab.view import View, batched
from slotgame.text.deals import Means, TypedChanges, find_hall, read_deal
from slotgame.text.parsing import read_left, read_variance, read_whole
from slotgame.text.readouts import readout
from slotgame.text.records import read_records
lazy from slotgame.lab import simulator
lazy from slotgame.lab.own_agent import Code, own_agent
lazy from slotgame.lab.results import Result, Simulation
lazy from slotgame.lab.simulator import DEFAULT_AGENTS, default_runs
lazy from slotgame.text.agents import find_agent
lazy from slotgame.text.results import as_text

__all__ = ["InputError", "Result", "Simulation", "View", "advise", "batched", "simulate"]

type Agents = Mapping[Any, str | Code] | Iterable[str | Code | Agent] | str | Code


def _listed(given: object) -> list[Any]:
    """A text or a number stands for a list of one."""
    if isinstance(given, Iterable) and not isinstance(given, str):
        return list(given)
    return [given]


def _agent(given: object, name: str) -> Agent:
    if isinstance(given, str):
        return replace(find_agent(given), name=name)
    if hasattr(given, "choose") and not callable(given):
        kind = type(given).__name__
        raise InputError(f"give the class {kind} and not an object of it: each game makes its own")
    if not callable(given):
        raise InputError(f"an agent is a name, a function of a View or a class, not {given!r}")
    return own_agent(name, given)


def _agents(given: Agents) -> list[Agent]:
    """A dict names its agents. In a list, code takes its own name, numbered if that is taken."""
    if isinstance(given, Mapping):
        return [_agent(each, str(name)) for name, each in given.items()]
    wanted = [find_agent(each) if isinstance(each, str) else each for each in _listed(given)]
    taken = {each.name for each in wanted if isinstance(each, Agent)}
    agents = []
    for place, each in enumerate(wanted):
        if isinstance(each, Agent):
            agents.append(each)
        elif each not in wanted[:place]:
            name = own = getattr(each, "__name__", type(each).__name__)
            number = 1
            while name in taken:
                number += 1
                name = f"{own} {number}"
            taken.add(name)
            agents.append(_agent(each, name))
    return agents


def simulate(
    agents: Agents | None = None,
    *,
    hall: str | None = None,
    machines: int | None = None,
    pulls: int | None = None,
    seed: int | None = None,
    means: Means | Iterable[Iterable[float]] | None = None,
    preset: str | None = None,
    drift: float | None = None,
    change: TypedChanges | None = None,
    runs: int | None = None,
    cores: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> Simulation:
    """Play each agent on the same `runs` games.

    An agent is a name, a function of a `View`, or a class. A dict gives each a name of your own.
    The options and their defaults are those of `slotgame simulate`. A long job uses `cores`
    processes, by default one a core, which changes no figure. `progress` hears the share done.

    `change` is a dict of new means by pull. `means` may also be an array of pulls by machines.
    """
    deal = read_deal(SIMULATE, hall, machines, pulls, seed, means, preset, drift, change)
    simulation = simulator.simulate(
        deal,
        _agents(DEFAULT_AGENTS if agents is None else agents),
        default_runs(deal) if runs is None else read_whole(runs, "runs", 1, simulator.MAX_RUNS),
        None if cores is None else read_whole(cores, "cores", 1, simulator.MAX_CORES),
        progress or (lambda share: None),
    )
    return replace(simulation, as_text=as_text)


def _as_typed(hall: Hall, record: object) -> str:
    text = readout(hall).record_mark.join(map(str, _listed(record)))
    if not text.strip():  # to pass over it would renumber the machines after it
        raise InputError(f"the record {record!r} is empty")
    return text


def advise(
    records: Iterable[str | Iterable[float]] | str,
    *,
    hall: str | None = None,
    variance: float | None = None,
    left: int | None = None,
) -> Advice:
    """Work out the advisor's figures from one record a machine: "3/10" or (coins, pulls).

    A `pachislot` record is "3000:11:12" or (spins, big, reg), and may end with the grapes.
    Given the pulls that are `left`, the advice also has the cost of a pull of each machine.

    Machines count from 0 here, where the screen and the command line count from 1: `pick` and
    `leader` are indices into `records` and into every array of the advice.
    """
    rules = DEFAULT_HALL if hall is None else find_hall(hall)
    texts = [_as_typed(rules, record) for record in _listed(records)]
    table = np.array([record.column for record in read_records(rules, texts)], np.float64).T
    constant_v = None if variance is None else read_variance(variance)
    return advise_on_records(rules, table, constant_v, None if left is None else read_left(left))

"""A slot-machine game about the multi-armed bandit problem, and its maths for notebooks."""

lazy from slotgame.api import advise, simulate
lazy from slotgame.errors import InputError
lazy from slotgame.lab.results import Result, Simulation
lazy from slotgame.lab.view import View, batched

__all__ = ["InputError", "Result", "Simulation", "View", "advise", "batched", "simulate"]

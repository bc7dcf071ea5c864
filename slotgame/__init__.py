"""A slot-machine game about the multi-armed bandit problem, and its maths for notebooks."""

lazy from slotgame.api import InputError, View, advise, batched, simulate

__all__ = ["InputError", "View", "advise", "batched", "simulate"]

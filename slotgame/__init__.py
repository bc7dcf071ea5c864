"""A slot-machine game about the multi-armed bandit problem, and its maths for notebooks."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slotgame.api import InputError, View, advise, batched, simulate

__all__ = ["InputError", "View", "advise", "batched", "simulate"]


def __getattr__(name: str) -> object:
    """Load the API on first use, so that `slotgame --help` does not wait for NumPy."""
    if name not in __all__:
        raise AttributeError(f"module 'slotgame' has no attribute {name!r}")
    return getattr(import_module("slotgame.api"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

"""The one list of features, in the order of the menu."""

from importlib import import_module

from slotgame.features import Feature

_NAMES = (
    "match",
    "puzzles",
    "tour",
    "go",
    "watch",
    "history",
    "classroom",
)
FEATURES: list[Feature] = [import_module(f"slotgame.features.{name}").FEATURE for name in _NAMES]
OFFERS = {**feature.offers for feature in FEATURES}

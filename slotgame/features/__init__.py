"""A folder for each feature, whose `__init__.py` declares it. None imports another."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import click


class MenuItem(NamedTuple):
    title: str
    blurb: str
    action: str  # the app's, such as "ask('go')"


class Feature(NamedTuple):
    """A declaration is read at every start, so it imports all but its commands lazily."""

    commands: Sequence[click.Command]
    # What the rest of the program may `ask` the app for, by name. Each takes the app first.
    offers: Mapping[str, Callable[..., object]]
    menu: MenuItem | None = None

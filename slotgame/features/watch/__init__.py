"""Watching agents play: one that thinks aloud, or several that race."""

from slotgame.features import Feature, MenuItem
from slotgame.features.watch.command import watch
lazy from slotgame.features.watch.screen import watch_advisor

FEATURE = Feature(
    commands=[watch],
    offers={"watch": lambda app: watch_advisor(app)},
    menu=MenuItem("Watch", "agents think aloud, or race", "ask('watch')"),
)

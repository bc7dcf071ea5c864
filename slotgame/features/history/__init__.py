"""Past games, the record against each rival, and the player's level."""

from slotgame.features import Feature, MenuItem
from slotgame.features.history.command import history
lazy from slotgame.features.history.screen import HistoryScreen

FEATURE = Feature(
    commands=[history],
    offers={"history": lambda app: app.push_screen(HistoryScreen())},
    menu=MenuItem("Your games", "your record and level, and replays", "ask('history')"),
)

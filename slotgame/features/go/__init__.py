"""A small game of Go, against a tree search that uses the slot machines' ucb."""

from slotgame.features import Feature, MenuItem
from slotgame.features.go.command import go
lazy from slotgame.features.go.screen import play_go

FEATURE = Feature(
    commands=[go],
    offers={"go": lambda app: play_go(app)},
    menu=MenuItem("Go", "the same ucb plays a board game", "ask('go')"),
)

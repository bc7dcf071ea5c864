"""A small game of Go, against a tree search that uses the slot machines' ucb."""

from slotgame.features import Feature, MenuItem
from slotgame.features.go.command import go
lazy from slotgame.features.go.screen import play_go, resume_go
lazy from slotgame.features.go.store import go_files

FEATURE = Feature(
    commands=[go],
    offers={
        "go": lambda app: play_go(app),
        "go_files": lambda app: go_files(),
        "resume_go": lambda app, path: resume_go(app, path),
    },
    menu=MenuItem("Go", "the same ucb plays a board game", "ask('go')"),
)

"""Puzzles: one position, one pull, and the reason."""

from slotgame.features import Feature, MenuItem
from slotgame.features.puzzles.command import puzzles
lazy from slotgame.features.puzzles.screen import from_review, practise

FEATURE = Feature(
    commands=[puzzles],
    offers={
        "puzzles": lambda app: practise(app),
        "own_puzzles": lambda app, grades: from_review(app, grades),
    },
    menu=MenuItem("Puzzles", "one position, one pull, and why", "ask('puzzles')"),
)

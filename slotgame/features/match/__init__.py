"""A match: ten halls against one rival."""

from slotgame.features import Feature, MenuItem
from slotgame.features.match.command import match
lazy from slotgame.features.match.screen import open_match, resume_in_match

FEATURE = Feature(
    commands=[match],
    offers={
        "match": lambda app: open_match(app),
        "resume_hall": lambda app, file: resume_in_match(app, file),
    },
    menu=MenuItem("Match", "ten halls against a rival", "ask('match')"),
)

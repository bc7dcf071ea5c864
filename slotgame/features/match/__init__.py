"""A match: ten rounds against one rival."""

from slotgame.features import Feature, MenuItem
from slotgame.features.match.command import match
lazy from slotgame.features.match.screen import open_match, resume_in_match, resume_match
lazy from slotgame.features.match.store import match_files

FEATURE = Feature(
    commands=[match],
    offers={
        "match": lambda app: open_match(app),
        "match_files": lambda app: match_files(),
        "resume_match": lambda app, path: resume_match(app, path),
        "resume_round": lambda app, file: resume_in_match(app, file),
    },
    menu=MenuItem("Match", "ten rounds against a rival", "ask('match')"),
)

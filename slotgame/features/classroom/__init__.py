"""For a teacher: challenges, games handed in, and marking a folder of agents."""

from slotgame.features import Feature
from slotgame.features.classroom.command.games import challenge, compare, export
from slotgame.features.classroom.command.tournament import tournament
lazy from slotgame.features.classroom.screen import ask_to_hand_in

FEATURE = Feature(
    commands=[challenge, compare, export, tournament],
    offers={"hand_in": lambda app, game: ask_to_hand_in(app, game)},
)

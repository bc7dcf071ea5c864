"""The tour: how UCB works, in chapters that are played."""

from slotgame.features import Feature, MenuItem
from slotgame.features.tour.command import tour
lazy from slotgame.features.tour.screen import take_tour, visit_chapter
lazy from slotgame.features.tour.store import is_newcomer
lazy from slotgame.features.tour.words import CHAPTER_OF, CONTENTS, WELCOME

FEATURE = Feature(
    commands=[tour],
    offers={
        "tour": lambda app: take_tour(app),
        "chapter": lambda app, number: visit_chapter(app, number),
        "chapters": lambda app: {topic: heading.explains for topic, heading in CONTENTS.items()},
        "chapter_of": lambda app, figure: CHAPTER_OF.get(figure),
        "welcome": lambda app: WELCOME if is_newcomer() else "",
    },
    menu=MenuItem("The tour", "how UCB works, in ten minutes", "ask('tour')"),
)

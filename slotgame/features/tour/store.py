"""The player's place in the tour."""

from slotgame.errors import InputError
from slotgame.features.tour.words import Topic
from slotgame.storage.folder import game_files, recall, remember

_PLACE = "tour"
# The number that the file has for each chapter in turn. A chapter keeps its own if it moves.
_SAVED_AS = dict(zip(Topic, "12453768", strict=True))


def kept_place() -> Topic:
    """Return the chapter at which the tour was left, or else the first."""
    saved = recall(_PLACE)
    return next((chapter for chapter in Topic if _SAVED_AS[chapter] == saved), Topic.MEAN)


def keep_place(chapter: Topic) -> None:
    remember(_PLACE, _SAVED_AS[chapter])


def is_newcomer() -> bool:
    """Say whether nobody has yet made a pull or opened the tour on this computer."""
    try:
        return not (recall(_PLACE) or game_files())
    except InputError:  # the folder cannot be read, which the game has its own notice for
        return False

"""The halls, by name."""

from slotgame.bandit.halls.classic import CLASSIC
from slotgame.bandit.halls.drift import DRIFT
from slotgame.bandit.halls.hall import Hall
from slotgame.bandit.halls.jackpot import JACKPOT
from slotgame.bandit.halls.normal import NORMAL
from slotgame.bandit.halls.pachislot import PACHISLOT

__all__ = ["DEFAULT_HALL", "HALLS", "Hall"]

# A challenge code holds a hall's place in this list: add new halls at the end.
HALLS: dict[str, Hall] = {hall.name: hall for hall in (CLASSIC, JACKPOT, PACHISLOT, NORMAL, DRIFT)}
DEFAULT_HALL: Hall = CLASSIC

"""How each hall's figures are typed, shown and explained. Its display chooses the readout."""

from functools import cache

from slotgame.bandit.halls import Hall
from slotgame.bandit.halls.display import CounterDisplay, Display, DriftDisplay
from slotgame.text.readouts.coins import Readout
from slotgame.text.readouts.counter import CounterReadout
from slotgame.text.readouts.drift import DriftReadout

_READOUTS = {Display: Readout, CounterDisplay: CounterReadout, DriftDisplay: DriftReadout}


@cache
def readout(hall: Hall) -> Readout:
    return _READOUTS[type(hall.display)](hall)

"""How the agents fare under the review's thresholds."""

import numpy as np

from slotgame.bandit.agents import AGENTS
from slotgame.bandit.halls import HALLS
from slotgame.game.grades import Grade, grade
from tests.support import played


def marks(games=300):
    print(f"Slips + blunders in each hall's default game: the mean of {games} games")
    print(f"| Plays as | {' | '.join(f'`{hall}`' for hall in HALLS)} |")
    for name in AGENTS:
        cells = []
        for hall in HALLS:
            plays = (played(name, hall=hall, seed=seed) for seed in range(games))
            grades = np.concatenate([grade(game.you, game.advisor).grades for game in plays])
            slips, blunders = ((grades == g).sum() / games for g in (Grade.SLIP, Grade.BLUNDER))
            cells.append(f"{slips:.1f} + {blunders:.1f}")
        print(f"| `{name}` | {' | '.join(cells)} |")


PARTS = (marks,)
